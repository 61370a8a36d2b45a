"""Grouping a week of items, and the eight signals of its stories."""

from datetime import timedelta

import pytest

from byline.collect.articles import publisher_of, read_articles
from byline.collect.group import Group, regroup, same_topic
from byline.collect.interests import Interests, Phrase
from byline.collect.signals import Scorer, actionability, composite
from byline.config.choosing import EmbeddingSettings, WeightSettings
from byline.errors import SettingsError
from byline.models.embedder import open_embedder
from byline.records.gathered import Duplicate, Item
from byline.terms import terms
from tests import parts
from tests.collect.newsroom import BRIDGE, CHEESE, GEARBOX, GEARBOX_RETOLD, RACE, Piece
from tests.conftest import NOW


def item(site, piece, hours_ago=1, feed=""):
    url = f"https://{site}/{'-'.join(terms(piece.title))}"
    feed, when = f"https://{feed or site}/feed", NOW - timedelta(hours=hours_ago)
    return Item(url, url, url, piece.title, site, feed, piece.paragraphs[0], when, at=NOW)


class Week:
    def __init__(self, desk, items, duplicates=(), engine="words"):
        embedder = open_embedder(EmbeddingSettings(engine=engine), desk.cache)
        articles = read_articles(items, duplicates, embedder)
        self.groups = regroup([], [Group([article]) for article in articles])
        interests = Interests(desk.settings.interests, articles, embedder)
        self._scorer = Scorer(desk.settings, self.groups, self.groups, interests, NOW)

    def of(self, item):
        return next(g for g in self.groups if item in [a.item for a in g.articles])

    def scores(self, item, covered=()):
        return self._scorer.scores(self.of(item), [self.of(other) for other in covered])


@pytest.fixture
def desk(make_desk):
    return make_desk('interests = ["cycling"]')


def test_two_reports_of_one_event_are_one_story_with_more_signal_and_velocity(desk):
    items = [item("a.test", GEARBOX), item("b.test", GEARBOX_RETOLD), item("c.test", BRIDGE)]
    week = Week(desk, items)
    assert week.of(items[0]) is week.of(items[1]) is not week.of(items[2])
    both, alone = week.scores(items[0]), week.scores(items[2])
    assert (both["signal"], alone["signal"], alone["velocity"]) == (0.5, 0, 0)
    assert both["velocity"] > 0.5
    assert len(both) == 8
    assert all(0 <= value <= 1 for value in both.values())


def test_a_syndicated_copy_a_second_feed_and_a_second_host_count_once(desk):
    first = item("www.torvik.co.uk", GEARBOX, hours_ago=3)
    others = [item("wire.test", GEARBOX), item("blog.torvik.co.uk", GEARBOX_RETOLD)]
    listed = Duplicate(first.url, first.clean_url, first.id, "https://links.test/feed")
    week = Week(desk, [first, *others], [listed])
    assert len(week.groups) == 1
    assert week.scores(first)["signal"] == 0


def test_a_round_up_joins_no_story(desk):
    round_up = GEARBOX_RETOLD._replace(title=f"Weekly round-up: {GEARBOX_RETOLD.title}")
    assert len(Week(desk, [item("a.test", GEARBOX), item("b.test", round_up)]).groups) == 2


@pytest.mark.parametrize(
    ("alike", "days", "publishers", "is_held"),
    [(0.42, 1, 1, True), (0.42, 4, 1, False), (0.52, 4, 1, True), (0.52, 4, 2, False)],
)
def test_a_prompt_follow_up_is_held_back_and_a_new_turn_is_not(
    desk, monkeypatch, alike, days, publishers, is_held
):
    told = item("torvik.test", GEARBOX, hours_ago=24 * days + 1)
    later = [item(f"s{n}.test", BRIDGE) for n in range(publishers)]
    week = Week(desk, [told, *later])
    monkeypatch.setattr("byline.collect.group.likeness", lambda *groups: alike)
    assert same_topic(week.of(later[0]), week.of(told)) == is_held


def test_one_stray_article_does_not_put_a_story_on_topic(desk):
    stray = CHEESE._replace(paragraphs=("Cycling fans eat cheddar too.",))
    pieces = (CHEESE, CHEESE, stray)
    items = [item(f"s{n}.test", piece, feed="links.test") for n, piece in enumerate(pieces)]
    week = Week(desk, items)
    assert len(week.groups) == 1
    assert week.scores(items[2])["relevance"] < 0.2


def test_a_general_publisher_has_no_beat_and_a_specialist_has(desk):
    crops = ("Barley", "Plums", "Oysters", "Timber", "Wool", "Cider")
    general = [item("daily.test", Piece(f"{crop} prices", (crop,))) for crop in crops]
    specialist = [item("spoke.test", piece) for piece in (GEARBOX, BRIDGE, RACE, CHEESE)]
    week = Week(desk, [*general, item("daily.test", GEARBOX_RETOLD), *specialist])
    assert week.scores(general[0])["relevance"] == 0
    assert week.scores(specialist[-1])["relevance"] > 0.7


def test_recency_halves_in_a_day_and_a_half(desk):
    old = item("a.test", GEARBOX, hours_ago=36)
    assert Week(desk, [old]).scores(old)["recency"] == pytest.approx(0.5)


def test_novelty_falls_near_what_was_covered(desk):
    new, like, unlike = (
        item("a.test", GEARBOX),
        item("a.test", GEARBOX_RETOLD, 160),
        item("c.test", CHEESE),
    )
    week = Week(desk, [new, like, unlike])
    assert week.scores(new, [like])["novelty"] < 0.5 < week.scores(new, [unlike])["novelty"]


def test_authority_is_the_owners_figure_else_higher_for_a_followed_publisher(make_desk):
    desk = make_desk('[[sources]]\nurl = "https://a.test/feed"\nauthority = 0.1\n')
    items = [
        item("a.test", GEARBOX),
        item("b.test", BRIDGE),
        item("c.test", RACE, feed="links.test"),
    ]
    given, followed, stranger = (Week(desk, items).scores(one)["authority"] for one in items)
    assert given == 0.1 < stranger < followed


def test_each_of_a_publishers_sources_keeps_its_own_authority(make_desk):
    figures = {"news.a.test": 0.9, "forum.a.test": 0.1}
    table = '[[sources]]\nurl = "https://{}/feed"\nauthority = {}\n'
    desk = make_desk("".join(table.format(*pair) for pair in figures.items()))
    items = [item("news.a.test", GEARBOX), item("forum.a.test", BRIDGE), item("a.test", RACE)]
    news, forum, unset = (Week(desk, items).scores(one)["authority"] for one in items)
    assert (news, forum) == (0.9, 0.1)
    assert forum < unset < news


def test_something_to_use_is_actionable():
    assert actionability("Torvik releases open-source firmware with an API") > 0.8
    assert actionability("Torvik had a pleasant summer") == 0


def test_weights_count_only_by_their_proportions(make_desk):
    scores = dict.fromkeys(WeightSettings.__struct_fields__, 0.0) | {"signal": 1.0}
    none = dict.fromkeys(scores, 0.0)
    assert composite(scores, WeightSettings(**none | {"signal": 6, "recency": 2})) == 0.75
    with pytest.raises(SettingsError, match="at least one"):
        make_desk("[scoring.weights]\n" + "".join(f"{name} = 0\n" for name in scores))


@pytest.mark.parametrize(
    ("interest", "text", "is_named"),
    [
        ("electric vehicles", "An electric vehicle for farms", True),
        ("electric vehicles", "Two cheap EVs arrive", True),
        ("electric vehicles", "Every evening", False),
        ("C++", "Modules come to C++ at last", True),
        ("C++", "Vitamin C helps", False),
        (" ", "Gears - a guide", False),
        ("Vélo", "Un velo pour tous", True),
    ],
)
def test_an_interest_is_known_by_its_words_or_its_initials(interest, text, is_named):
    assert bool(Phrase(interest).mentions(text, terms(text))) == is_named


def test_hosts_of_one_publisher_share_a_name_and_neighbours_on_a_platform_do_not():
    hosts = ("blog.torvik.com", "ada.github.io", "news.elwin.gov.uk", "127.0.0.1:81")
    names = [publisher_of(f"https://{host}/page") for host in hosts]
    assert names == ["torvik.com", "ada.github.io", "elwin.gov.uk", "127.0.0.1:81"]


@pytest.mark.real
def test_the_encoder_tells_five_events_with_one_name_apart_and_knows_a_topic_unnamed(make_desk):
    parts.hub_models()
    desk = make_desk('interests = ["cycling"]')
    events = {
        "Torvik recalls 4,000 forks over cracks": "Owners should stop riding at once.",
        "Torvik appoints a new finance chief": "Ada Brook joins from a shipping insurer.",
        "Torvik opens a factory in Portugal": "The plant near Porto will employ 300 people.",
        "Torvik ends its racing team sponsorship": "The squad is looking for another backer.",
        GEARBOX.title: GEARBOX.paragraphs[0],
    }
    items = [item(f"s{n}.test", Piece(t, (s,))) for n, (t, s) in enumerate(events.items())]
    stage = Piece("Sprinter takes the yellow jersey", ("The peloton raced bikes over two climbs.",))
    rest = [item("b.test", GEARBOX_RETOLD), item("c.test", stage), item("d.test", CHEESE)]
    week = Week(desk, items + rest, engine="embedded")
    assert len({week.of(one) for one in items}) == 5
    assert week.of(rest[0]) is week.of(items[-1])
    assert week.scores(rest[1])["semantic"] > 0.6 > 0.2 > week.scores(rest[2])["semantic"]
