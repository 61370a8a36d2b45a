"""Where one draft stands at each outlet, judged from the journal and the settings as they are."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Literal, get_args

from byline.config.blogs import BlogSettings
from byline.config.publishing import OutletSettings
from byline.config.settings import Settings
from byline.desk import repeats, states
from byline.desk.desk import Desk
from byline.errors import OutletError
from byline.gate import policy
from byline.records.chosen import Fact, Story
from byline.records.published import (
    Destination,
    Doubt,
    Flag,
    Intent,
    Offer,
    Receipt,
    Recovery,
    Rendition,
    Retraction,
    Unsent,
    Verdict,
)
from byline.records.written import Audit, Draft

State = Literal[
    "unknown",
    "published",
    "retracted",
    "rejected",
    "replaced",
    "expired",
    "approved",
    "cleared",  # the auto gate would pass it now
    "queued",
    "held",  # no verdict can release it: its evidence has not synced, or a clock is wrong
    "skipped",  # a repeat, or too long for the outlet
]
# A draft's state is the first of these that any of its outlets has.
_PRECEDENCE: tuple[State, ...] = get_args(State)
PENDING: tuple[State, ...] = ("approved", "cleared", "queued", "held")
CLOCK_SKEW = timedelta(hours=1)


@dataclass(frozen=True)
class Place:
    """One draft at one outlet."""

    outlet: str
    state: State
    reason: str = ""
    rendition: Rendition | None = None
    intent: Intent | None = None
    receipt: Receipt | None = None
    approved_at: datetime | None = None


@dataclass(frozen=True)
class Standing:
    draft: Draft
    state: State
    reason: str
    outlets: tuple[Place, ...]
    audit: Audit | None
    verdicts: tuple[Verdict, ...]
    flags: tuple[Flag, ...]

    def places(self, *wanted: State) -> list[Place]:
        return [place for place in self.outlets if place.state in wanted]

    @property
    def unanswered_flags(self) -> list[Flag]:
        approved = max((verdict.tick for verdict in self.verdicts if verdict.renditions), default=0)
        return [flag for flag in self.flags if flag.tick > approved]

    def answer_to(self, flag: Flag) -> Verdict | None:
        """The approval, or the choice to keep the post up, that was given in spite of it."""
        return next((one for one in self.verdicts if one.answers(flag)), None)


def standing(desk: Desk, draft: Draft) -> Standing:
    return _Case(desk, draft).standing()


def takers(settings: Settings, draft: Draft) -> dict[str, OutletSettings]:
    """The outlets that take a draft of this shape. A discussion goes to blogs."""
    return {
        name: outlet
        for name, outlet in settings.outlets.items()
        if outlet.shape == draft.shape
        or (draft.shape == "discussion" and isinstance(outlet, BlogSettings))
    }


def is_told_everywhere(desk: Desk, draft: Draft) -> bool:
    """Whether the guard against repeats would refuse any edit of it at every outlet."""
    told, settings = repeats.tellings(desk, draft), desk.settings
    outlets = takers(settings, draft).values()
    return bool(told) and all(
        repeats.refusal(settings, draft, o.destination, told) for o in outlets
    )


class _Case:
    """Asks the desk each question about a draft once, and only if the answer is needed."""

    def __init__(self, desk: Desk, draft: Draft) -> None:
        self.desk, self.draft, self.id = desk, draft, draft.id
        self.audit = desk.get(Audit, self.id)
        self.verdicts = desk.find(Verdict, draft=self.id)
        self.intents = desk.find(Intent, draft=self.id)

    def standing(self) -> Standing:
        sent = states.counted(self.desk, self.intents)
        outlets = takers(self.desk.settings, self.draft)
        names = {outlet.destination: name for name, outlet in outlets.items()}
        places = [self._sent(intent, names) for intent in sent]
        reached = {intent.rendition.destination for intent in sent}
        unsent = (self._unsent(n, o) for n, o in outlets.items() if o.destination not in reached)
        # An outlet whose folder or handle has changed would stand there twice.
        had_it = {place.outlet for place in places}
        places += [p for p in unsent if p.state != "skipped" or p.outlet not in had_it]
        if places:
            first = min(places, key=lambda place: _PRECEDENCE.index(place.state))
            state, reason = first.state, first.reason
        else:
            state, reason = self._ending or ("queued", f"no outlet takes a {self.draft.shape}")
        verdicts = tuple(self.verdicts)
        return Standing(self.draft, state, reason, tuple(places), self.audit, verdicts, self._flags)

    def _sent(self, intent: Intent, names: dict[str, str]) -> Place:
        name = names.get(intent.rendition.destination, intent.outlet)
        if intent.outlet in self.desk.settings.outlets:
            name = intent.outlet
        place = partial(Place, name, rendition=intent.rendition, intent=intent)
        if receipt := self.desk.get(Receipt, intent.id):
            removed = self.desk.get(Retraction, intent.id)
            return place("retracted" if removed else "published", receipt=receipt)
        doubt = self.desk.get(Doubt, intent.id)
        return place("unknown", doubt.reason if doubt else "Byline has yet to hear from the outlet")

    def _unsent(self, name: str, outlet: OutletSettings) -> Place:
        if self._ending and self._ending[0] != "expired":
            return Place(name, *self._ending)
        if reason := repeats.refusal(
            self.desk.settings, self.draft, outlet.destination, self._told
        ):
            return Place(name, "skipped", reason)
        if self._ending:
            return Place(name, "expired", self._failure(outlet) or self._ending[1])
        if not self.audit or self._hold:
            return Place(name, "held", self._hold or "its audit has not synced yet")
        try:
            rendition = self._fit(outlet)
        except OutletError as error:
            return Place(name, "skipped", str(error))
        since = max(self._recovered, self._flagged, self._story_rejected)
        verdicts = (verdict for verdict in self.verdicts if verdict.tick > since)
        if verdict := policy.approval(verdicts, rendition, self.audit):
            return Place(name, "approved", self._failure(outlet), rendition, approved_at=verdict.at)
        if outlet.gate == "human" or self.desk.settings.require_approval:
            return Place(name, "queued", self._lapse(outlet), rendition)
        if reason := (
            policy.auto_objection(self.draft, self.audit)
            or policy.change_of_mind(self.draft, self.desk.settings)
            or self._unease(outlet)
        ):
            return Place(name, "queued", reason, rendition)
        return Place(name, "cleared", self._failure(outlet), rendition)

    def _fit(self, outlet: OutletSettings) -> Rendition:
        from byline.fit.renditions import fit

        known = self.desk.get(Destination, outlet.destination)
        limits = known.limits if known else None
        return fit(self.draft, self._facts, outlet, self.desk.settings, limits)

    def _failure(self, outlet: OutletSettings) -> str:
        tries = [i.id for i in self.intents if i.rendition.destination == outlet.destination]
        unsent = self.desk.get(Unsent, tries[-1]) if tries else None
        return f"the last try failed: {unsent.reason}" if unsent else ""

    def _lapse(self, outlet: OutletSettings) -> str:
        approvals = [verdict for verdict in self.verdicts if verdict.renditions]
        if approvals and approvals[-1].tick <= self._flagged:
            return "its approval lapsed when it was flagged"
        if approvals and approvals[-1].tick <= self._story_rejected:
            return "its approval lapsed when the post on one of its stories was rejected"
        if approvals and approvals[-1].tick < self._recovered:
            return "its approval lapsed when the desk was recovered"
        return "no approval covers its present text here" if approvals else ""

    def _unease(self, outlet: OutletSettings) -> str:
        """What the auto gate holds against a draft's history, rather than its text."""
        desk, draft = self.desk, self.draft
        if self._flagged:
            return "it is flagged"
        if draft.tick < self._recovered:
            return "it was written before the desk was recovered"
        offer = desk.get(Offer, self.id)
        if offer and outlet.destination not in offer.destinations:
            return "it was written before this outlet was added"
        if self._follows_a_rejection():
            return "an earlier draft of its story was rejected"
        stories = desk.get_many(Story, draft.stories).values()
        return next((story.caution for story in stories if story.caution), "")

    def _follows_a_rejection(self) -> bool:
        """A rejected digest says little of each story in it. A lost draft may have been either."""
        desk, draft = self.desk, self.draft
        posts = [other.id for other in desk.find(Draft, story=draft.stories, shape="post")]
        by_url = {
            v.draft for v in desk.find(Verdict, url=repeats.footprint(desk, draft).clean_urls)
        }
        digests = {id_ for id_, d in desk.get_many(Draft, by_url).items() if d.shape == "digest"}
        return bool(
            by_url - digests or states.rejected(desk, [*posts, *states.lineage(desk, draft)])
        )

    @cached_property
    def _ending(self) -> tuple[State, str] | None:
        if rejection := next((v for v in reversed(self.verdicts) if not v.approved), None):
            return "rejected", rejection.reason
        if edit := self.desk.latest(Draft, replaces=self.id):
            return "replaced", f"edited into draft {edit.id[:8]}"
        if states.is_expired(self.desk, self.draft):
            return "expired", f"not sent within {self.desk.settings.publish.expire_hours:g} hours"
        return None

    @cached_property
    def _hold(self) -> str:
        if len(self._facts) < len(self.draft.cited()):
            return "its facts have not synced yet"
        if not self.desk.get(Draft, states.lineage(self.desk, self.draft)[-1]):
            return "the draft that it is an edit of has not synced yet"
        if self.draft.at > self.desk.now() + CLOCK_SKEW:
            return f"it is dated in the future; check the clock here and on {self.draft.machine}"
        return ""

    @cached_property
    def _facts(self) -> dict[str, Fact]:
        return self.desk.get_many(Fact, self.draft.cited())

    @cached_property
    def _flags(self) -> tuple[Flag, ...]:
        return tuple(states.flags_on(self.desk, self.draft))

    @cached_property
    def _flagged(self) -> int:
        """An approval from before this tick knew nothing of what became of a source."""
        return max((flag.tick for flag in self._flags), default=0)

    @cached_property
    def _story_rejected(self) -> int:
        """A digest approved before this tick may tell a story that was then found false."""
        if self.draft.shape != "digest":
            return 0
        posts = [post.id for post in self.desk.find(Draft, story=self.draft.stories, shape="post")]
        return max(
            (v.tick for v in self.desk.find(Verdict, draft=posts, outcome="rejected")), default=0
        )

    @cached_property
    def _told(self) -> list[Intent]:
        return repeats.tellings(self.desk, self.draft)

    @cached_property
    def _recovered(self) -> int:
        """What came before this tick may have been followed by a rejection that was lost."""
        recovery = self.desk.latest(Recovery)
        return recovery.tick if recovery else 0
