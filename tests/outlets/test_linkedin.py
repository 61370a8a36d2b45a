from datetime import UTC, datetime, timedelta

import pytest

from byline.publish.outlets.base import NotSent


@pytest.fixture
def place(make_place):
    return make_place("linkedin")


def test_a_duplicate_reply_is_the_receipt(place):
    intent = place.intent()
    assert place.outlet.send(intent) == place.outlet.send(intent)
    assert len(place.texts) == 1


@pytest.mark.parametrize("year, month", [(2027, 1), (2027, 2), (2040, 12)])
def test_the_default_version_follows_the_calendar(place, year, month):
    place.desk.clock = datetime(year, month, 1, tzinfo=UTC)
    place.outlet.send(place.intent())
    assert len(place.texts) == 1


def test_a_month_with_no_version_is_passed_over(place):
    place.server.skipped_versions = {"203101", "203012"}
    place.outlet.send(place.intent())
    assert place.server.requests[-1].headers["LinkedIn-Version"] == "203011"


@pytest.mark.parametrize("version", ['"202610"', "202610"])
def test_a_pinned_version_that_has_ended_names_the_fix(make_place, version):
    place = make_place("linkedin", f"version = {version}")
    with pytest.raises(NotSent, match="202610; remove `version`"):
        place.outlet.send(place.intent())


def test_the_warning_begins_two_weeks_ahead_and_changes_only_twice(place):
    start, heard = place.desk.clock, {}
    for day in range(70):
        place.desk.clock = start + timedelta(day)
        for warning in place.outlet.warnings():
            heard.setdefault(warning, day)
    assert list(heard.values()) == [46, 57, 61]
    assert all("2031-05-03; run `byline login out`" in warning for warning in heard)


def test_the_settings_can_say_when_a_token_ends(place, make_desk):
    assert place.outlet.warnings() == []
    place.desk = make_desk(place.server.toml() + "token_ends = 2031-03-10")
    assert "on 2031-03-10" in place.outlet.warnings()[0]
