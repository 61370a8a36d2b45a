"""The commands. Each is thin, and imports what it needs only when it runs."""

import io
import sys

from byline.errors import BylineError


def main() -> None:
    """The one place that prints errors."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        commands()(prog_name="byline")
    except (BylineError, OSError) as error:
        from byline.terminal import note

        note(f"error: {error}")
        sys.exit(1)


def commands():  # type: ignore[no-untyped-def]
    import importlib
    import pkgutil

    from byline.cli.app import app

    for module in pkgutil.iter_modules(__path__):
        try:
            importlib.import_module(f"byline.cli.{module.name}")
        except (ImportError, SyntaxError) as error:
            print(f"cli/{module.name}.py: {error}", file=sys.stderr)
    return app
