"""`byline edit`."""

import os
from pathlib import Path

import typer

from byline.cli.app import app
from byline.cli.common import DraftId, find_draft, open_desk
from byline.errors import BylineError


@app.command()
def edit(context: typer.Context, id_: DraftId) -> None:
    """Change a draft in your editor, and audit it again.

    The result is a new draft, so an earlier approval no longer counts. The editor is $VISUAL or
    $EDITOR; one that returns at once needs its wait option, as in "code --wait".
    """
    from byline.files import read_text, write_whole
    from byline.gate.sheet import in_words
    from byline.report import Report
    from byline.terminal import say
    from byline.write import editing

    desk, report = open_desk(context), Report()
    draft = find_draft(desk, id_)
    editing.require_editable(desk, draft)
    facts = editing.citable_facts(desk, draft, report)
    # Kept until it is saved as a draft, so that no mistake or crash loses what was typed.
    path = desk.state_folder / "edits" / f"{draft.id}.txt"
    if not path.exists():
        write_whole(path, editing.as_text(draft, facts).encode())
    try:
        _open_editor(path)
        text = read_text(path, editing.MAX_EDIT_BYTES)
        if not (edited := editing.from_text(text, draft, facts)):
            path.unlink()
            say("Nothing changed.")
            return
        with desk.one_run():
            editing.require_editable(desk, draft)
            audit = editing.save_edit(desk, edited, facts, report)
    except BylineError as error:
        raise BylineError(f"{error}\nYour text is kept for the next edit, in {path}") from error
    path.unlink()
    say(f"Saved as {edited.id[:8]}, in place of {draft.id[:8]} and any approval that it had.")
    findings = [finding for each in (audit.headline, *audit.sentences) for finding in each.findings]
    for finding in (*findings, *audit.advice):
        say(f"  {in_words(finding)}")
    for layer in audit.missing:
        say(f"  not run, {layer}")
    if audit.passed:
        held = "" if audit.clean else ", but no auto gate will send it"
        say(f"It passed the audit{held}. Next: byline approve {edited.id[:8]}")
    else:
        say(f"It failed the audit. Next: byline edit {edited.id[:8]}")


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
