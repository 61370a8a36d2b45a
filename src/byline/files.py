"""Reading the owner's text files, and writing files so that a crash leaves them whole."""

import errno
import os
import tempfile
from pathlib import Path

from byline.errors import BylineError

MAX_TEXT_BYTES = 50_000_000
TEXT_FILES = (".txt", ".md", ".markdown")


def from_home(path: str | Path) -> Path:
    """With a leading ~ spelled out."""
    try:
        return Path(path).expanduser()
    except RuntimeError as error:
        raise BylineError(f"{path} names no user's home folder; start it with ~/") from error


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """UTF-8 with or without a byte-order mark, and any line ends."""
    try:
        if path.stat().st_size > limit:
            raise BylineError(f"{path} is over the limit of {limit:,} bytes; use a smaller file")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BylineError(f"cannot read {path}: {error.strerror}; check the path") from error
    except UnicodeDecodeError as error:
        raise BylineError(f"{path} is not UTF-8; save it again with that encoding") from error
    if "\0" in text:
        raise BylineError(f"{path} is not UTF-8 text; save it again with that encoding")
    return text


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace path in one step, synced to disk. A private file is for its owner alone."""
    path = path.resolve() if path.is_symlink() else path
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    temporary = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not private:
            temporary.chmod(path.stat().st_mode if path.exists() else 0o644)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a new file's name survive a power cut. Windows has no such call and needs none."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        except OSError as error:
            # Some network and virtual file systems cannot sync a folder.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(handle)
