"""Whether each outlet would take a post now, and how long its token has left."""

from collections.abc import Iterator

from byline.desk import states
from byline.desk.desk import Desk
from byline.doctor import Check
from byline.errors import BylineError, explained
from byline.publish.outlets.table import open_outlet
from byline.publish.publisher import barrier


def check_outlets(desk: Desk) -> Iterator[Check]:
    if not desk.holds("publish"):
        return
    if not desk.settings.outlets:
        yield Check("warn", "outlets", "there are none; add one with `byline login OUTLET`")
    for name, settings in desk.settings.outlets.items():
        if reason := barrier(desk, settings):
            yield Check("warn" if desk.is_replay else "fail", name, reason)
            continue
        try:
            outlet = open_outlet(desk, name, settings)
            outlet.check()
            yield Check("ok", name, f"ready to post, under the {settings.gate} gate")
            yield from (Check("warn", name, warning) for warning in outlet.warnings())
        except (BylineError, OSError) as error:
            yield Check("fail", name, explained(error))
    if states.pauses(desk):
        yield Check("warn", "outbox", "publishing is paused; `byline resume` lets posts out")
    for intent in states.unknown(desk):
        id_ = intent.rendition.draft[:8]
        fix = f"look there, then run `byline resolve {id_}`"
        yield Check("fail", intent.outlet, f"draft {id_} may or may not have arrived; {fix}")
