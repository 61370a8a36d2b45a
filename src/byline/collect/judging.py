"""A story's score and decision: first from what the feeds say, then from its pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from byline.collect.accounts import Account
from byline.collect.articles import Article
from byline.collect.developments import overtaken
from byline.collect.group import Group, same_topic
from byline.collect.interests import Interests, between
from byline.collect.screen import unfit
from byline.collect.seen import FRESH_FOR
from byline.collect.signals import Scorer, Scores, actionability, composite
from byline.config.settings import Settings
from byline.models.embedder import Embedder
from byline.records.base import content_id
from byline.records.chosen import Decision, Story
from byline.unwanted import MUTED

# A headline gets the benefit of the doubt; a page does not, least of all from a site not followed.
_MAY_BE_ON_TOPIC, _ON_TOPIC, _PLAINLY_ON_TOPIC = 0.13, 0.52, 0.6
_ON_ITS_BEAT = 0.3
# A page often scores above its summary, so a story is read even when it is this far behind.
_UNREAD = 0.08
_PLAIN_REPORT = 0.65
_STRENGTH, _TEASER_CHARS = (0.4, 0.75), (300, 1500)
OFF_TOPIC = "too far from your interests"
STALE = "no longer news"
LOW_SCORE = "scored below the threshold"


@dataclass(eq=False)
class Case:
    """A story while it is being decided."""

    group: Group
    scores: Scores = field(default_factory=dict)
    composite: float = 0.0
    usable: list[Article] = field(default_factory=list)  # fresh, and fit to be quoted
    decision: Decision = "waiting"
    reason: str = "good enough, but other stories filled the day's slots"
    read: bool = False

    @property
    def recorded(self) -> Story | None:
        return self.group.stories[0] if self.group.stories else None

    @property
    def id(self) -> str:
        first = min(article.item.id for article in self.group.articles)
        return self.recorded.id if self.recorded else content_id("story", first)

    @property
    def title(self) -> str:
        return self.recorded.title if self.recorded else self.by_closeness[0].item.title

    @property
    def by_closeness(self) -> list[Article]:
        return sorted(
            self.group.articles, key=lambda a: -round(float(a.vector @ self.group.vector), 3)
        )

    def drop(self, reason: str) -> None:
        """The first reason stands, and an empty one drops nothing."""
        if reason and self.decision != "dropped":
            self.decision, self.reason = "dropped", reason


class Judge:
    def __init__(
        self,
        settings: Settings,
        week: Sequence[Group],
        cases: Sequence[Case],
        embedder: Embedder,
        now: datetime,
    ) -> None:
        self._settings = settings
        self._embedder = embedder
        self._now = now
        articles = [article for group in week for article in group.articles]
        self._interests = Interests(settings.interests, articles, embedder)
        self.scorer = Scorer(settings, week, [case.group for case in cases], self._interests, now)
        self.covered: list[Case] = []

    def score(self, case: Case) -> None:
        self._rate(case, self.scorer.scores(case.group, [other.group for other in self.covered]))

    def on_summaries(self, case: Case) -> None:
        self.score(case)
        faults = {article: self._unfit(article) for article in case.by_closeness}
        for article, later in overtaken(case.group.articles).items():
            faults[article] = faults[article] or f"overtaken by “{later.item.title}”"
        case.usable = [article for article, fault in faults.items() if not fault]
        muted = [fault for fault in faults.values() if fault.startswith(MUTED)]
        if 2 * len(muted) >= len(faults):
            case.drop(muted[0])
        elif not case.usable:
            case.drop(next(iter(faults.values())))
        self._drop_if_weak(case, _MAY_BE_ON_TOPIC, leeway=_UNREAD)
        if case.decision == "waiting":
            case.drop(self._cooldown(case, self.covered))

    def on_pages(self, case: Case, account: Account) -> None:
        scores, interests = case.scores, self._interests
        # Without the headline, which has had its say and may be a play on words.
        said = " ".join(one.span.text for one in (account.lead, *account.details))
        meant = interests.semantic(self._embedder.embed([said])[0])
        worded = interests.page_relevance(account.pages[0].text)
        if not account.lead.span.english:
            # The default encoder misses the meaning of other languages, so their words stand in.
            meant = max(meant, worded)
        revised = {
            "relevance": max(worded, self._beat(case)),
            "semantic": (scores["semantic"] + meant) / 2,
            "actionability": max(scores["actionability"], actionability(account.lead.span.text)),
            "authority": self._earned_authority(case, account),
        }
        self._rate(case, scores | revised)
        is_followed = any(article.followed for article in case.group.articles)
        self._drop_if_weak(case, _ON_TOPIC if is_followed else _PLAINLY_ON_TOPIC)

    def ranked(self, cases: Sequence[Case]) -> list[Case]:
        """Those still waiting, best first. Of equals, the newer."""

        def rank(case: Case) -> tuple[float, datetime, str]:
            newest = max(article.time for article in case.group.articles)
            return case.composite + _UNREAD * (not case.read), newest, case.title

        return sorted((c for c in cases if c.decision == "waiting"), key=rank, reverse=True)

    def cover(self, chosen: Case, rest: Sequence[Case]) -> None:
        """The rest of the day's stories must differ from this one too."""
        self.covered.append(chosen)
        for case in self.ranked(rest):
            case.drop(self._cooldown(case, [chosen]))

    def _drop_if_weak(self, case: Case, on_topic: float, leeway: float = 0.0) -> None:
        if self._topicality(case) < on_topic:
            case.drop(OFF_TOPIC)
        elif case.composite + leeway < self._settings.scoring.threshold:
            case.drop(LOW_SCORE)

    def _beat(self, case: Case) -> float:
        return max(map(self._interests.beat, case.group.articles))

    def _topicality(self, case: Case) -> float:
        """Words and meaning must agree, unless the story comes from a specialist."""
        both = case.scores["relevance"], case.scores["semantic"]
        return (sum(both) + min(both)) / 3 + _ON_ITS_BEAT * self._beat(case)

    def _earned_authority(self, case: Case, account: Account) -> float:
        """A page that plainly reports something earns trust. A teaser or an essay loses it."""
        page, strength = account.pages[0], between(account.strength, *_STRENGTH)
        earned = self.scorer.authority(page.article, _PLAIN_REPORT * strength)
        fullness = between(len(page.text), *_TEASER_CHARS)
        return max(case.scores["authority"], earned) * (0.6 + 0.4 * fullness) * (1 + strength) / 2

    def _cooldown(self, case: Case, covered: Sequence[Case]) -> str:
        for other in covered:
            if same_topic(case.group, other.group):
                return f"its topic was just covered by story {other.id[:8]}, “{other.title}”"
        return ""

    def _rate(self, case: Case, scores: Scores) -> None:
        case.scores = {name: round(value, 3) for name, value in scores.items()}
        case.composite = round(composite(scores, self._settings.scoring.weights), 3)

    def _unfit(self, article: Article) -> str:
        item = article.item
        if self._now - article.time > FRESH_FOR:
            return STALE
        text = "\n".join([item.summary, *item.tags])
        return unfit(item.title, text, item.url, self._settings.muted, self._now)
