"""`byline check`: the audit, on any text."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, find_desk
from byline.errors import BylineError, FetchError

if TYPE_CHECKING:
    from byline.audit.auditor import Auditor, Evidence, Judgement

_WORDS_IN_A_NAME = 4


@app.command()
def check(
    context: typer.Context,
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT|FILE", help="The text, or a file that holds it.")
    ] = None,
    sources: Annotated[
        list[str] | None,
        typer.Option(
            "--source", metavar="FILE|URL", help="What the text must rest on. May be repeated."
        ),
    ] = None,
    publisher: Annotated[
        str, typer.Option(metavar="NAME", help="Whom the source's 'we' means.")
    ] = "",
    batch: Annotated[
        Path | None,
        typer.Option(
            "--jsonl",
            metavar="FILE",
            help="Judge rows of source, claim and maybe publisher and title; print one line a row.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Audit any text against a file or a page.

    Prints each sentence with its evidence, and exits 1 if any fails. With --jsonl it exits 0
    once every row is judged. It needs no desk and no chat model.
    """
    if batch and not text and not sources:
        _check_rows(_auditor(context), batch)
    elif text and sources and not batch:
        own_text = _text_or_file(text)
        evidence = _read_sources(context, sources, publisher)
        _check_text(_auditor(context), own_text, evidence, as_json)
    else:
        raise BylineError(
            'give a text and its source (byline check "…" --source page.html), or --jsonl FILE'
        )


def _auditor(context: typer.Context) -> Auditor:
    from byline.audit.auditor import Auditor
    from byline.config.auditing import AuditSettings
    from byline.config.load import SETTINGS_FILE, load_settings

    folder = find_desk(context)
    return Auditor(load_settings(folder / SETTINGS_FILE).audit if folder else AuditSettings())


def _check_rows(auditor: Auditor, path: Path) -> None:
    from byline.audit.batch import read_rows
    from byline.terminal import progress, say_json

    rows = read_rows(path)
    with progress("Checking", len(rows)) as advance:
        for row in rows:
            say_json(_as_row(auditor.check_claim(row.claim, [row.evidence])))
            advance()


def _check_text(auditor: Auditor, text: str, evidence: list[Evidence], as_json: bool) -> None:
    from byline.audit.words import split_sentences
    from byline.terminal import note, plural, say, say_json

    sentences = split_sentences(text)
    if not sentences:
        raise BylineError("the text has no words; give a sentence to check")
    passed = 0
    for sentence in sentences:
        judgement = auditor.check_claim(sentence, evidence)
        passed += judgement.passed
        if as_json:
            say_json({"sentence": sentence, **_as_row(judgement)})
            continue
        say(f"{'pass' if judgement.passed else 'FAIL'}  {sentence}")
        for finding in judgement.findings:
            say(f"      {finding.check}: {finding.message}")
        say("".join(f"      > {passage}\n" for passage in judgement.evidence))
    note(f"{passed} of {plural(len(sentences), 'sentence')} passed.")
    if passed < len(sentences):
        raise typer.Exit(1)


def _as_row(judgement: Judgement) -> dict[str, object]:
    return {
        "passed": judgement.passed,
        "score": round(judgement.score, 4),
        "problems": [f"{finding.check}: {finding.message}" for finding in judgement.findings],
        "findings": judgement.findings,
        "evidence": judgement.evidence,
    }


def _text_or_file(text: str) -> str:
    """One word, or a few with a text file's ending, name a file even when it is missing."""
    import os

    from byline.audit.words import unwrapped
    from byline.files import TEXT_FILES, read_text

    is_a_name = (
        0 < len(text.split()) <= (_WORDS_IN_A_NAME if text.lower().endswith(TEXT_FILES) else 1)
    )
    # Unlike Path.is_file, this accepts text too long to be a path.
    if is_a_name or os.path.isfile(text):  # noqa: PTH113
        text = read_text(Path(text))
    return unwrapped(text)


def _read_sources(context: typer.Context, names: list[str], publisher: str) -> list[Evidence]:
    from byline.audit.auditor import Evidence
    from byline.audit.words import unwrapped
    from byline.cli.read import fetch_settings
    from byline.files import read_text
    from byline.web.documents import is_plain_text, load_all

    evidence = []
    for name in (plain := [name for name in names if is_plain_text(name)]):
        if not (text := read_text(Path(name))).strip():
            raise BylineError(f"{name} has no text; save the source in it, or name another")
        evidence.append(Evidence(unwrapped(text), publisher))
    if pages := [name for name in names if name not in plain]:
        from byline.web.pages import read_page

        for name, document in load_all(pages, lambda: fetch_settings(context)):
            try:
                if isinstance(document, FetchError):
                    raise document
                page = read_page(document.body, document.content_type)
            except FetchError as error:
                raise FetchError(f"{name}: {error}") from error
            evidence.append(Evidence(page.text, publisher or page.site, page.title))
    return evidence
