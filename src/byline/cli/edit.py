"""`byline edit`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from byline.cli.app import app
from byline.cli.common import DraftId, find_draft, open_desk
from byline.errors import BylineError

if TYPE_CHECKING:
    from byline.desk.desk import Desk
    from byline.records.written import Audit, Draft


@app.command()
def edit(context: typer.Context, id_: DraftId) -> None:
    """Change a draft in your editor, and audit it again.

    The result is a new draft, so an earlier approval no longer counts. A quote that its page has
    since reworded is shown in the new wording. The editor is $VISUAL or $EDITOR;
    one that returns at once needs its wait option, as in "code --wait". An empty file cancels.
    """
    from msgspec.structs import replace

    from byline.files import read_text
    from byline.report import Report
    from byline.sending import read_sources_again
    from byline.terminal import say
    from byline.write import editing

    desk, report = open_desk(context), Report()
    draft = find_draft(desk, id_)
    _require_editable(desk, draft)
    facts = editing.citable_facts(desk, draft, report)
    start = editing.brought_up_to_date(desk, draft, facts)
    path = _edit_file(desk, draft, editing.as_text(start, facts))
    try:
        _open_editor(path)
        text = read_text(path, editing.MAX_EDIT_BYTES)
        is_cancelled = not text.strip()
        typed = None if is_cancelled else editing.from_text(text, start, facts)
        if is_cancelled or not (typed or _is_wanted_as_it_is(desk, draft, start)):
            path.unlink()
            say("Nothing changed.")
            return
        edited = replace(typed or start, replaces=draft.id)
        with desk.one_run():
            _require_editable(desk, draft)
            is_renewal = _has_ended(desk, draft)
            if is_renewal and not desk.holds("collect"):
                _flag_as_unread(desk, edited)
            audit = editing.save_edit(desk, edited, facts, report)
            if is_renewal:
                read_sources_again(desk, Report(quiet=True))
    except BylineError as error:
        raise BylineError(f"{error}\nYour text is kept for the next edit, in {path}") from error
    path.unlink()
    say(f"Saved as {edited.id[:8]}, in place of {draft.id[:8]} and any approval that it had.")
    _say_outcome(desk, edited, audit)


def _edit_file(desk: Desk, draft: Draft, offered: str) -> Path:
    """Kept until it is saved as a draft, so that no mistake or crash loses what was typed."""
    from byline.files import write_whole
    from byline.records.base import content_id
    from byline.terminal import note

    path = desk.state_folder / "edits" / f"{draft.id}-{content_id(offered)[:8]}.txt"
    if not path.exists():
        for earlier in path.parent.glob(f"{draft.id}*.txt"):
            note(f"Its facts have changed since your unfinished edit, which is kept in {earlier}")
        write_whole(path, offered.encode())
    return path


def _flag_as_unread(desk: Desk, edited: Draft) -> None:
    """The collector stops reading for a draft that has ended, and may not see this one in time."""
    from byline.records.published import Flag

    pages = ", ".join(link.url for link in edited.links)
    message = f"this machine reads no page, and none was read since it ended; look at {pages}"
    # A further edit inherits it by its story. A discussion has none, but cites facts.
    told, *_ = (*edited.stories, *edited.cited())
    desk.append(Flag(edited.id, f"{told}/unread", message))


def _say_outcome(desk: Desk, edited: Draft, audit: Audit) -> None:
    from byline.desk.states import flags_on
    from byline.gate.sheet import in_words
    from byline.terminal import say

    findings = [finding for each in (audit.headline, *audit.sentences) for finding in each.findings]
    for finding in (*findings, *audit.advice):
        say(f"  {in_words(finding)}")
    for layer in audit.missing:
        say(f"  not run, {layer}")
    for flag in (flags := flags_on(desk, edited)):
        say(f"  flagged: {flag.message}")
    if audit.passed and flags:
        say("It passed the audit, but is flagged. Next: byline review")
    elif audit.passed:
        held = "" if audit.clean else ", but no auto gate will send it"
        say(f"It passed the audit{held}. Next: byline approve {edited.id[:8]}")
    else:
        say(f"It failed the audit. Next: byline edit {edited.id[:8]}")


def _require_editable(desk: Desk, draft: Draft) -> None:
    from byline.gate.standing import is_told_everywhere

    id_ = draft.id[:8]
    if newer := desk.latest(type(draft), replaces=draft.id):
        raise BylineError(f"{id_} was edited before; run `byline edit {newer.id[:8]}`")
    if is_told_everywhere(desk, draft):
        raise BylineError(
            f"{id_} has already been sent to every outlet, so an edit would change nothing"
        )


def _is_wanted_as_it_is(desk: Desk, draft: Draft, start: Draft) -> bool:
    """An editor cannot say whether the text was accepted or abandoned."""
    from byline.questions import confirm

    if (start.cited(), start.links) != (draft.cited(), draft.links):
        return confirm("Save it with the page's new wording, as you saw it?")
    if start.disclosure != draft.disclosure:
        return confirm("Save it with the disclosure as the settings now have it?")
    return _has_ended(desk, draft) and confirm("Make a new draft of the same text?")


def _has_ended(desk: Desk, draft: Draft) -> bool:
    from byline.desk.states import is_expired, rejected

    return is_expired(desk, draft) or bool(rejected(desk, [draft.id]))


def _open_editor(path: Path) -> None:
    import shlex
    import shutil
    import subprocess

    usual = "notepad" if os.name == "nt" else "nano" if shutil.which("nano") else "vi"
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual
    # As git does: the setting is a command line, with its own options and quoting.
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
    if subprocess.run(f"{editor} {quoted}", shell=True, check=False).returncode:
        raise BylineError(f"the editor ({editor}) failed; set EDITOR to one that you have")
