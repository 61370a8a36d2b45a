"""The commands. Each is thin, and imports what it needs only when it runs."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from typer import Typer

from byline.cli.app import app
from byline.cli.table import MODULES
from byline.errors import BylineError, explained


@atexit.register
def _skip_the_last_collection() -> None:
    """It walks every loaded library, for a quarter of a second. PyTorch's would report leaks."""
    if "torch" not in sys.modules:
        gc.freeze()


def main() -> None:
    """The one place that prints errors."""
    sys.stdin = sys.stdin or io.StringIO()
    if sys.stdout is None:
        # Task Scheduler runs pythonw.exe, which has no console to print to.
        from byline.schedule.log import log_file

        log_file().parent.mkdir(parents=True, exist_ok=True)
        sys.stdout = sys.stderr = log_file().open("a", encoding="utf-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        commands(sys.argv[1:])(prog_name="byline")
    except (BylineError, OSError) as error:
        from byline.terminal import note

        note(f"error: {explained(error)}")
        sys.exit(1)


def commands(words: Sequence[str] = ()) -> Typer:
    """With just the commands that the words may name, which starts faster; else with all."""
    named = [] if "--help" in words[:1] else [MODULES[word] for word in words if word in MODULES]
    for module in named or MODULES.values():
        import_module(f"byline.cli.{module}")
    return app
