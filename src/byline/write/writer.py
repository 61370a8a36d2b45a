"""From outlines to an audited draft, in a model's prose or in quotes."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from byline.audit.auditor import Auditor
from byline.desk.desk import Desk
from byline.errors import ModelError
from byline.models.chat import BadReply, Chat
from byline.models.engines import open_chat
from byline.models.remembering import Remembering
from byline.records.chosen import Fact
from byline.records.written import Audit, Draft, Sentence
from byline.report import Report
from byline.write import shapes
from byline.write.checks import Checks
from byline.write.outline import Outline, quotation
from byline.write.prose import opine, retell
from byline.write.reviewer import Reviewer
from byline.write.takes import plain_take


class Writer:
    """With no chat it writes in quotes."""

    def __init__(self, desk: Desk, report: Report, chat: Chat | None, machine: str = "") -> None:
        self._desk, self._report = desk, report
        self.machine = machine or desk.machine
        self.chat: Chat | None = chat and Remembering(chat, desk.cache, report, self.machine)

    def post(self, outline: Outline) -> tuple[Audit, Draft]:
        checks = self.checks(shapes.facts_of([outline]).values(), outline.story.evergreen)
        sentences = self.tell(checks, outline.facts)
        if self._desk.settings.voice.take and (take := self.opine(checks, outline.facts[0].quote)):
            sentences.append(take)
        sentences = self.reviewed(checks, sentences)
        draft = shapes.post(outline, sentences, self._desk.settings, *self.signature)
        return checks.audit(draft), draft

    def digest(self, outlines: Sequence[Outline]) -> tuple[Audit, Draft]:
        settings = self._desk.settings
        checks = self.checks(shapes.facts_of(outlines).values(), outlines[0].story.evergreen)
        sentences = []
        for outline in outlines:
            sentences += shapes.in_digest(outline, self.tell(checks, outline.facts))
        lead = outlines[0].facts[0].quote
        if settings.digest.take == "auto" and (take := self.opine(checks, lead)):
            sentences.append(replace(take, section="take"))
        sentences = self.reviewed(checks, sentences)
        day = self._desk.now().astimezone(settings.zone).date()
        if sentences[-1].section != "take":
            sentences.append(plain_take(self._desk, day, self._report))
        draft = shapes.digest(outlines, sentences, day, settings, *self.signature)
        return checks.audit(draft), draft

    def tell(self, checks: Checks, facts: Sequence[Fact]) -> list[Sentence]:
        if self.chat:
            try:
                return retell(self._desk, self.chat, checks, facts)
            except BadReply as error:
                self._report.fail(facts[0].title, error)
        return [quotation(fact) for fact in facts]

    def opine(
        self, checks: Checks, question: str, name: str = "take", guidance: str = ""
    ) -> Sentence | None:
        if self.chat:
            try:
                return opine(self._desk, self.chat, checks, question, name, guidance)
            except BadReply as error:
                self._report.fail("take", error)
        return None

    def reviewed(self, checks: Checks, sentences: list[Sentence]) -> list[Sentence]:
        return self._reviewer.mend(checks, sentences) if self._reviewer else sentences

    def audit(self, draft: Draft, facts: Iterable[Fact]) -> Audit:
        """Every layer over a draft whose text stays as it is."""
        checks = self.checks(facts, draft.evergreen)
        if self._reviewer:
            self._reviewer.advise(checks, (draft.headline, *draft.sentences))
        return checks.audit(draft)

    def checks(self, facts: Iterable[Fact], evergreen: bool = False) -> Checks:
        return Checks(self._auditor, self._desk.settings.voice, facts, evergreen)

    @property
    def signature(self) -> tuple[str, str]:
        """The engine and the model."""
        return (self.chat.name, self.chat.model) if self.chat else ("quotes", "")

    @cached_property
    def _auditor(self) -> Auditor:
        return Auditor(self._desk.settings.audit)

    @cached_property
    def _reviewer(self) -> Reviewer | None:
        if not self.chat:
            return None
        settings = self._desk.settings
        if settings.reviewer.model in ("", self.chat.model):
            return Reviewer(self._desk, self.chat, self.chat.model)
        own = replace(settings.writer, engine=self.chat.name, model=settings.reviewer.model)
        try:
            chat = open_chat(own, self._report) or self.chat
        except ModelError as error:
            return Reviewer(self._desk, error, self.chat.model)
        return Reviewer(
            self._desk, Remembering(chat, self._desk.cache, self._report), self.chat.model
        )
