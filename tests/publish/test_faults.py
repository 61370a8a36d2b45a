"""No schedule of mishaps doubles a post or loses one. BYLINE_TEST_SCHEDULES sets how many run."""

import os
import shutil
from collections import Counter
from itertools import count

import pytest

from tests.fakes.bluesky import FakeBluesky
from tests.fakes.linkedin import FakeLinkedIn
from tests.fakes.mastodon import FakeMastodon
from tests.publish.schedule import Schedule, Steps

SCHEDULES = int(os.environ.get("BYLINE_TEST_SCHEDULES", "12"))


@pytest.fixture
def start(tmp_path, monkeypatch):
    steps = Steps(monkeypatch)
    monkeypatch.setenv("BYLINE_HOME", str(tmp_path / "world" / "home"))

    def start(seed, kinds=None):
        shutil.rmtree(tmp_path / "world", ignore_errors=True)
        return Schedule(seed, tmp_path / "world", fakes, steps, kinds)

    with FakeMastodon() as mastodon, FakeBluesky() as bluesky, FakeLinkedIn() as linkedin:
        fakes = {"mastodon": mastodon, "bluesky": bluesky, "linkedin": linkedin}
        yield start


@pytest.mark.timeout(0)
def test_no_seeded_schedule_doubles_or_loses_a_post(start):
    happened = Counter()
    for seed in range(SCHEDULES):
        schedule = start(seed)
        try:
            schedule.play()
        except Exception as error:
            error.add_note(f"seed {seed}, on {schedule.kinds}")
            raise
        happened += schedule.happened
    print(dict(happened))
    assert happened["a run was killed"] and happened["the desk was recovered"]


@pytest.mark.parametrize("kind", ["jekyll", "text", "linkedin", "mastodon", "bluesky"])
def test_a_run_killed_at_each_step_posts_once(start, kind):
    for step in count(1):
        schedule = start(step, [kind])
        if not schedule.kill(step, tears=True):
            break
        schedule.run()
        schedule.heal()
    assert step > 10
