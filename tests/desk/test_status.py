from datetime import timedelta

from msgspec.structs import replace

from byline.records.chosen import Story
from byline.status import Funnel, day_report
from tests.fakes.drafts import add_draft, item


def story(number, decision, **changes):
    return Story(str(number), "", (str(number),), (), (), {}, 0.5, decision, "", **changes)


def test_the_funnel_counts_the_day_s_own_stories_and_a_waiting_one_is_not_dropped(make_desk):
    desk = make_desk()
    desk.append(item(0), story(0, "waiting"))
    draft = add_draft(desk)
    desk.clock += timedelta(days=1)
    desk.append(
        *map(item, range(1, 5)),
        story(0, "dropped"),
        story(1, "chosen", chosen_at=desk.now()),
        story(2, "waiting"),
        story(3, "dropped"),
        story(4, "dropped", joined="1"),
        replace(draft, sentences=draft.sentences[:2], replaces=draft.id),
    )
    expected = Funnel(read=4, stories=3, dropped=1, chosen=1, drafted=0, published=0)
    assert day_report(desk).funnel == expected
