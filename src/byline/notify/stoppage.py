"""A run that could not start or finish, as when its settings no longer load.

The desk may be unable to record that the owner was told, so an empty file outside it does.
"""

from contextlib import suppress
from pathlib import Path

from byline import home, secrets, terminal
from byline.config.load import SETTINGS_FILE, load_settings
from byline.errors import BylineError, SettingsError, explained
from byline.notify import channels


def tell(folder: Path, error: Exception) -> None:
    """Once, until a run has reached its end again."""
    told = _mark(folder)
    with suppress(SettingsError):
        if "failures" not in load_settings(folder / SETTINGS_FILE).notify.topics:
            return
    try:
        if not told.exists() and (addresses := secrets.get(channels.ADDRESSES)):
            text = f"The desk in {folder} cannot run: {explained(error)}"
            channels.send(addresses, "Byline: runs have stopped", text)
            told.parent.mkdir(parents=True, exist_ok=True)
            told.touch()
    except (BylineError, OSError) as failure:
        terminal.note(f"notify: {explained(failure)}")


def end(folder: Path) -> None:
    _mark(folder).unlink(missing_ok=True)


def _mark(folder: Path) -> Path:
    return home.state_folder() / home.local_name(folder) / "stopped"
