"""Two personas take turns over the facts on a topic, each through its own machine's model."""

import re
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from byline.audit.words import FUNCTION_WORDS
from byline.config.blogs import JekyllSettings
from byline.config.load import load_settings
from byline.config.machines import Role
from byline.config.writing import Persona
from byline.desk.desk import Desk
from byline.desk.states import newest_wordings
from byline.errors import ModelError
from byline.files import write_whole
from byline.fit.blog import fit_blog
from byline.models.engines import open_chat
from byline.records.chosen import Fact
from byline.records.written import Draft, Sentence, Turn
from byline.report import Report
from byline.terminal import printable
from byline.write.checks import Checks
from byline.write.material import verified
from byline.write.outline import is_usable
from byline.write.shapes import links
from byline.write.voice import count_words
from byline.write.writer import Writer

_SEARCHED = 100


def discuss(desk: Desk, report: Report, topic: str) -> Draft | None:
    """None when no verified fact is on the topic."""
    topic = printable(" ".join(topic.split()))[:200]
    if not (facts := facts_on(desk, topic, report)):
        report.note(f"No verified fact is about “{topic}”, so there is nothing to discuss.")
        return None
    draft = _Discussion(desk, report, facts).hold(topic)
    path, transcript = _transcript(desk, draft)
    if not path.exists():
        write_whole(path, transcript.encode())
    return draft


def transcript_path(desk: Desk, draft: Draft) -> Path:
    return _transcript(desk, draft)[0]


def facts_on(desk: Desk, topic: str, report: Report) -> list[Fact]:
    """One for each turn: the newest stories first, each in the order of its page."""
    voice = desk.settings.voice
    words = [word for word in re.findall(r"\w+", topic) if word.lower() not in FUNCTION_WORDS]
    found = desk.search(Fact, " ".join(words), limit=_SEARCHED)
    newest = newest_wordings(desk, {fact.story for fact in found})
    found = [fact for fact in found if newest.get(fact.id, fact.id) == fact.id]
    pages = list(dict.fromkeys(fact.snapshot for fact in found))
    found.sort(key=lambda fact: (pages.index(fact.snapshot), fact.start))
    chosen: list[Fact] = []
    for fact in found:
        quoted = sum(count_words(each.quote) for each in (*chosen, fact) if each.url == fact.url)
        if (
            len(chosen) < desk.settings.discuss.turns
            and fact.role != "headline"
            and quoted <= voice.quoted_words
            and not any(fact.quote == each.quote or fact.overlaps(each) for each in chosen)
            and is_usable(fact, voice, evergreen=False)
        ):
            chosen += verified(desk, [fact], report)[0]
    return chosen


class _Discussion:
    def __init__(self, desk: Desk, report: Report, facts: list[Fact]) -> None:
        self._desk, self._report, self._facts = desk, report, facts
        own = Report(quiet=True)
        if not (chat := open_chat(desk.settings.writer, own)):
            cause = own.notes[0].partition(": ")[2] if own.notes else "change `engine` in [writer]"
            raise ModelError(f"a discussion needs a chat model on this machine: {cause}")
        self._here = Writer(desk, report, chat)
        self._checks = self._here.checks(facts)

    def hold(self, topic: str) -> Draft:
        settings, report = self._desk.settings.discuss, self._report
        personas = settings.collector, settings.writer
        writers = [self._writer_of("collect"), self._writer_of("write")]
        sentences: list[Sentence] = []
        turns: list[Turn] = []
        count = max(2, len(self._facts))
        with report.working("Discussing", count) as advance:
            for turn in range(count):
                if turn > 1 and (report.counts["tokens"] >= settings.tokens or report.out_of_time):
                    report.note(f"The discussion ran out of tokens or time after {turn} turns.")
                    break
                side, fact = turn % 2, self._facts[turn % len(self._facts)]
                try:
                    said = _speak(writers[side], self._checks, personas[side], fact, sentences)
                except ModelError as error:
                    if writers[side] is self._here:
                        raise
                    writers[side] = self._stand_in(writers[side].machine, error)
                    said = _speak(self._here, self._checks, personas[side], fact, sentences)
                sentences += (replace(sentence, turn=turn) for sentence in said)
                writer = writers[side]
                turns.append(Turn(personas[side].name, writer.machine, writer.signature[1]))
                advance()
            sentences = self._here.reviewed(self._checks, sentences)
        return self._save(f"{personas[0].name} and {personas[1].name} on {topic}", sentences, turns)

    def _save(self, title: str, sentences: list[Sentence], turns: list[Turn]) -> Draft:
        engine, model = self._here.signature
        # It names no story and no URL, so it neither uses a story up nor is refused as a repeat.
        draft = Draft(
            shape="discussion",
            stories=(),
            headline=Sentence("template", title),
            sentences=tuple(sentences),
            links=links(sentences, self._checks.facts),
            clean_urls=(),
            engine=engine,
            model=model,
            disclosure=self._desk.settings.voice.disclosure,
            caution="a discussion always needs approval",
            turns=tuple(turns),
        )
        if not self._desk.get(Draft, draft.id):
            self._desk.append(self._checks.audit(draft), draft)
            self._report.count("drafts")
        return self._desk.get(Draft, draft.id) or draft

    def _writer_of(self, role: Role) -> Writer:
        """With one machine doing everything, both personas speak here."""
        machines = self._desk.settings.machines
        holders = [name for name, machine in machines.items() if role in machine.roles]
        if not holders or self._desk.machine in holders:
            return self._here
        name = holders[0]
        if not machines[name].address:
            return self._stand_in(name, f"it has no `address` under [machines.{name}]")
        theirs = load_settings(self._desk.settings_file).on_machine(name).writer
        theirs = replace(theirs, engine="ollama", url=machines[name].address)
        try:
            return Writer(self._desk, self._report, open_chat(theirs, self._report), name)
        except ModelError as error:
            return self._stand_in(name, error)

    def _stand_in(self, machine: str, cause: ModelError | str) -> Writer:
        self._report.note(f"Both personas speak here, as {machine} cannot be reached: {cause}")
        return self._here


def _speak(
    writer: Writer, checks: Checks, persona: Persona, fact: Fact, so_far: list[Sentence]
) -> list[Sentence]:
    """A cited fact, then what the persona makes of it."""
    is_new = all(fact.id not in sentence.facts for sentence in so_far)
    told = writer.tell(checks, [fact])
    heard = "".join(f"Your friend said: {s.text}\n" for s in so_far[-1:] if s.kind == "take")
    role = f"You are {persona.name}, {persona.character}."
    # A small model often parrots what it has just heard, and does better without it.
    for cue in dict.fromkeys([heard, ""]):
        if not (remark := writer.opine(checks, f"{cue}News: {told[0].text}", "heckle", role)):
            break
        if not get_close_matches(remark.text, [s.text for s in (*so_far, *told)], cutoff=0.7):
            return [*told, remark] if is_new else [remark]
    return told


def _transcript(desk: Desk, draft: Draft) -> tuple[Path, str]:
    facts = desk.get_many(Fact, draft.cited())
    fitted = fit_blog(draft, facts, JekyllSettings(), desk.settings.zone)
    return desk.path / "transcripts" / desk.machine / fitted.filename, fitted.parts[0]
