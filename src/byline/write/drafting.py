"""One pass of the writer, bounded in drafts, tokens and time."""

from collections.abc import Callable
from datetime import timedelta
from functools import cached_property

from msgspec.structs import replace

from byline.desk.desk import Desk
from byline.errors import ModelError
from byline.models.engines import open_chat
from byline.records.chosen import Fact, Story
from byline.records.written import Audit, Draft, Shape, Skip
from byline.report import Report
from byline.write.assignments import due_digest, due_posts, held_drafts
from byline.write.material import material_of
from byline.write.outline import Outline, outline
from byline.write.writer import Writer

# How long a digest waits for one story's evidence before it goes without that story.
SYNC_PATIENCE = timedelta(hours=1)


class Drafting:
    def __init__(self, desk: Desk, report: Report) -> None:
        self._desk, self._report = desk, report

    def run(self) -> None:
        for draft in held_drafts(self._desk):
            if not self._is_spent():
                self._audit_again(draft)
        tried: set[str] = set()
        # Asked again after each story, because a skip hands its slot to the next.
        while story := next((s for s in due_posts(self._desk) if s.id not in tried), None):
            if self._is_spent():
                return
            tried.add(story.id)
            self.post(story)
        if due_digest(self._desk) and not self._is_spent():
            self._digest()

    def post(self, story: Story) -> Draft | None:
        """None when the story waits or is skipped; the report says which."""
        if not (found := self._outline(story, "post")):
            return None
        return self._save(f"Writing “{story.title[:50]}”", lambda writer: writer.post(found))

    def _digest(self) -> None:
        found: dict[str, Outline | None] = {}
        while new := [story for story in due_digest(self._desk) if story.id not in found]:
            found |= {story.id: self._outline(story, "digest") for story in new}
        stories, recent = due_digest(self._desk), self._desk.now() - SYNC_PATIENCE
        outlines = [each for story in stories if (each := found[story.id])]
        if outlines and all(found[story.id] or story.decided_at < recent for story in stories):
            self._save("Writing the digest", lambda writer: writer.digest(outlines))

    def _outline(self, story: Story, shape: Shape) -> Outline | None:
        if not (material := material_of(self._desk, story, self._report)):
            return None
        if not (found := outline(material, self._desk.settings.voice, shape)):
            reason = "too few of its facts are verified and fit the rules under [voice]"
            self._desk.append(Skip(story.id, reason))
            self._report.note(f"Skipped “{story.title}”: {reason}.")
        return found

    def _save(self, label: str, compose: Callable[[Writer], tuple[Audit, Draft]]) -> Draft:
        writer = self._writer
        with self._report.working(label):
            try:
                audit, draft = compose(writer)
            except ModelError as error:
                if self._desk.settings.writer.engine != "auto":
                    raise
                self._report.fail("writer", f"{error}. The rest is written with quotes.")
                writer.chat = None
                audit, draft = compose(writer)
        self._tell_of_missing(audit, draft)
        self._desk.append(audit, draft)
        self._report.count("drafts")
        return draft

    def _audit_again(self, draft: Draft) -> None:
        facts = self._desk.get_many(Fact, draft.cited())
        before = self._desk.get(Audit, draft.id)
        if before and len(facts) == len(draft.cited()):
            audit = self._writer.audit(draft, facts.values())
            self._tell_of_missing(audit, draft)
            if not audit.missing:
                self._desk.append(replace(audit, repairs=before.repairs))

    def _tell_of_missing(self, audit: Audit, draft: Draft) -> None:
        for layer in audit.missing:
            self._report.fail(draft.headline.text, f"held until its audit is whole; {layer}")

    def _is_spent(self) -> bool:
        settings = self._desk.settings.writer
        limits = {
            "writer.per_run": self._report.counts["drafts"] >= settings.per_run,
            "writer.tokens_per_run": self._report.counts["tokens"] >= settings.tokens_per_run,
            "run_minutes": self._report.out_of_time,
        }
        if reached := next((name for name in limits if limits[name]), None):
            self._report.note(f"The writer reached {reached}; the next run writes the rest.")
        return bool(reached)

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self._desk, self._report, open_chat(self._desk.settings.writer, self._report))
