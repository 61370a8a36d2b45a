"""stories, facts, why and brief."""

import json

import pytest

from byline.collect.seeds import requested_item
from tests.collect.newsroom import CHEESE, GEARBOX
from tests.conftest import NOW


@pytest.fixture
def ask(room, byline):
    room.chosen_url, room.dropped_url = (
        room.publish("Torvik", GEARBOX),
        room.publish("Dairy", CHEESE),
    )
    desk = room.open()
    room.collect()
    return lambda *words: byline("--desk", desk.path, "--as-of", NOW.isoformat(), *words)


def rows(out):
    return [json.loads(line) for line in out.splitlines()]


def test_stories_lists_the_chosen_and_the_dropped_with_their_reasons(room, ask):
    chosen, dropped = rows(ask("stories", "--json")[1])
    assert (chosen["urls"], chosen["decision"], len(chosen["scores"])) == (
        [room.chosen_url],
        "chosen",
        8,
    )
    assert chosen["composite"] > dropped["composite"]
    assert dropped["reason"] in ask("stories")[1]


def test_facts_are_listed_and_searched(room, ask):
    found = rows(ask("facts", "--json")[1])
    assert {(row["url"], row["publisher"]) for row in found} == {(room.chosen_url, "Torvik")}
    assert [row["id"] for row in found] == list(room.story(room.chosen_url).facts)
    searched = ask("facts", "winter", "roads")[1]
    assert GEARBOX.paragraphs[2] in searched
    assert GEARBOX.paragraphs[1] not in searched


def test_why_explains_by_link_story_id_or_fact_id(room, ask):
    assert "too far from your interests" in ask("why", room.dropped_url + "?utm_medium=x")[1]
    story = room.story(room.chosen_url)
    by_story = ask("why", story.id[:6].upper())[1]
    assert all(word in by_story for word in (*story.scores, GEARBOX.paragraphs[0]))
    assert ask("why", story.facts[0])[1] == by_story


@pytest.mark.parametrize(
    ("subject", "advice"), [("https://unseen.test/a", "byline draft"), ("zzz", "byline stories")]
)
def test_why_says_what_to_do_about_something_unknown(ask, subject, advice):
    code, _, err = ask("why", subject)
    assert code == 1
    assert advice in err


def test_why_knows_a_page_that_was_asked_for_in_vain(room, ask):
    url = room.site("Torvik").origin + "/missing"
    requested_item(room.desk, url)
    assert "gave no post" in ask("why", url)[2]


def test_brief_gives_todays_stories_with_their_key_facts(ask):
    out = ask("brief")[1]
    assert out.startswith(GEARBOX.title)
    assert GEARBOX.paragraphs[0] in out
