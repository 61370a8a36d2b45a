"""How a run ends: what happened, and what to do next."""

from collections.abc import Iterator, Sequence

from byline import sending
from byline.desk import states
from byline.desk.desk import Desk
from byline.errors import BylineError
from byline.fit.plain import draft_text
from byline.gate import queue
from byline.gate.standing import PENDING, standing
from byline.records.chosen import Story
from byline.records.published import Receipt
from byline.records.runs import Pass
from byline.records.written import Draft
from byline.run import Station, run_stations
from byline.schedule.attempts import failing_outlets
from byline.terminal import plural, say

NEAREST_MISSES = 3
_NOUNS = {
    "items": ("new item", "new items"),
    "stories": ("story", "stories"),
    "chosen": ("chosen", "chosen"),
    "facts": ("fact", "facts"),
    "drafts": ("draft", "drafts"),
    "tokens": ("token", "tokens"),
    "published": ("post sent", "posts sent"),
    "crossposts": ("cross-post", "cross-posts"),
    "unknown": ("outcome unknown", "outcomes unknown"),
}


class StationFailed(BylineError):
    """The run went on to its end, where the failure was recorded and told."""


def run_and_tell(desk: Desk, stations: dict[str, Station], *, terse: bool = False) -> None:
    """A terse run that did nothing says nothing."""
    began, tick, appended = desk.now(), desk.index.tick(), desk.appended
    passes = run_stations(desk, stations)
    if terse and desk.appended == appended:
        raise_failures(passes)
        return
    drafts = [draft for draft in desk.find(Draft, since=began) if draft.tick > tick]
    if drafts and not terse:
        say(f"\n{drafts[0].headline.text}\n\n{draft_text(drafts[0])}\n")
    say_passes(passes)
    for receipt in desk.find(Receipt, since=began):
        if receipt.tick > tick:
            say(f"Published on {receipt.outlet}: {receipt.delivery.url}")
    if any(one.counts.get("items") and not one.counts.get("chosen") for one in passes):
        say_lines(nearest_misses(desk))
    raise_failures(passes)
    say_lines(next_steps(desk))


def raise_failures(passes: Sequence[Pass]) -> None:
    if failures := [f"{one.station} failed: {one.error}" for one in passes if one.error]:
        raise StationFailed("\nerror: ".join(failures))


def say_passes(passes: Sequence[Pass]) -> None:
    say_lines(f"{one.station:8} {_describe(one)}" for one in passes)


def _describe(one: Pass) -> str:
    parts = [plural(one.counts[key], *_NOUNS[key]) for key in _NOUNS if key in one.counts]
    if one.failures:
        parts.append(plural(len(one.failures), "failure"))
    if one.error:
        parts.append("failed")
    return f"{', '.join(parts) or 'nothing new'} ({one.seconds:.1f} s)"


def next_steps(desk: Desk, *, broken: bool = False) -> Iterator[str]:
    if unknown := {intent.rendition.draft for intent in states.unknown(desk)}:
        yield f"{plural(len(unknown), 'post')} may or may not have gone out. Next: byline resolve"
    flagged = states.flagged_posts(desk)
    for id_ in (id_[:8] for id_ in flagged):
        yield (
            f"Post {id_} is flagged. Next: byline show {id_}, "
            f"then byline retract {id_} or byline keep {id_}"
        )
    failing = failing_outlets(desk)
    for failure in failing:
        yield f"Posts are not reaching {failure.subject}: {failure.message}"
    if waiting := queue.waiting(desk):
        yield f"{plural(len(waiting), 'draft waits', 'drafts wait')} for you. Next: byline review"
    if queue.is_paused(desk):
        yield "Publishing is paused. To go on: byline resume"
    elif departure := sending.next_departure(desk):
        moment = "with the next run" if departure <= desk.now() else sending.when(desk, departure)
        yield f"The next post leaves {moment}."
    elif not (unknown or flagged or waiting or failing or broken):
        yield "Nothing needs you."
    if broken:
        yield "To find what is wrong: byline doctor"


def other_tellings(desk: Desk, draft: Draft) -> Iterator[str]:
    """Where else the story of a draft that was rejected is up, or is about to be."""
    shapes = ("post", "digest") if draft.shape == "post" else draft.shape
    for other in desk.find(Draft, story=draft.stories, shape=shapes):
        if other.id == draft.id:
            continue
        now, id_ = standing(desk, other), other.id[:8]
        if up := ", ".join(place.outlet for place in now.places("published", "unknown")):
            yield f"Its story is also in {other.shape} {id_}, on {up}: byline retract {id_}"
        elif now.places(*PENDING):
            yield f"Its story is also in {other.shape} {id_}, now {now.state}: byline show {id_}"


def say_lines(lines: Iterator[str]) -> None:
    for line in lines:
        say(line)


def nearest_misses(desk: Desk) -> Iterator[str]:
    stories = desk.find(Story, since=desk.day_of(desk.now())[0])
    if stories and not any(story.decision == "chosen" for story in stories):
        yield "No story was worth a post. The nearest misses (byline why ID says more):"
        for story in sorted(stories, key=lambda story: -story.composite)[:NEAREST_MISSES]:
            yield f"  {story.id[:8]}  {story.composite:.2f}  {story.title}: {story.reason}"
