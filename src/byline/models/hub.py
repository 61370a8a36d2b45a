"""Model files: from a folder, else from the Hugging Face cache, downloaded when first needed."""

import hashlib
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from byline.errors import ModelError
from byline.files import from_home

HUB_NAME = re.compile(r"(?P<name>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>\w[\w.-]*))?")
_LONGEST_WAIT_SECONDS = 86_400


@dataclass(frozen=True)
class ModelFiles:
    """One model at one revision. A file named in `sha256` is checked before it is handed out."""

    name: str
    revision: str = "main"
    sha256: Mapping[str, str] = field(default_factory=dict)
    folder: Path | None = None

    def replaced_by(self, setting: str) -> ModelFiles:
        """What a setting names: a folder, `owner/name`, `owner/name@revision`, or this model."""
        if setting in ("", self.name):
            return self
        if (folder := from_home(setting)).is_dir():
            return ModelFiles(setting, folder=folder)
        if named := HUB_NAME.fullmatch(setting):
            return ModelFiles(named["name"], named["revision"] or "main")
        raise ModelError(
            f"model {setting!r} is neither a folder nor a Hugging Face name such as "
            f"{self.name}; correct it in the settings"
        )

    def is_here(self, *filenames: str) -> bool:
        """Whether these files (by default, the pinned ones) can be had with no download."""
        return all(self._find(filename) for filename in filenames or self.sha256)

    def get(self, *filenames: str) -> Path:
        """The path of a file. Several names are alternatives, and one already here wins."""
        for locate in (self._find, self._download):
            for filename in filenames:
                if path := locate(filename):
                    self._verify(filename, path)
                    return path
        raise ModelError(
            f"model {self.name} has no {' or '.join(filenames)}; name another in the settings"
        )

    @property
    def _cache(self) -> Path:
        return cache_folder() / f"models--{self.name.replace('/', '--')}"

    def _find(self, filename: str) -> Path | None:
        folder = self.folder
        if folder is None:
            branch = self._cache / "refs" / self.revision
            commit = branch.read_text(encoding="utf-8") if branch.is_file() else self.revision
            folder = self._cache / "snapshots" / commit
        return folder / filename if (folder / filename).is_file() else None

    def _download(self, filename: str) -> Path | None:
        if self.folder:
            return None
        from huggingface_hub import constants, errors, hf_hub_download

        # Some set this to years, meaning "never", and the client's socket then overflows.
        constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT_SECONDS)
        try:
            return Path(
                hf_hub_download(
                    self.name, filename, revision=self.revision, cache_dir=cache_folder()
                )
            )
        except errors.RemoteEntryNotFoundError:
            return None
        except (errors.RepositoryNotFoundError, errors.RevisionNotFoundError) as error:
            raise ModelError(
                f"Hugging Face has no public model {self.name} at revision {self.revision}; "
                "check the name in the settings"
            ) from error
        except Exception as error:  # The client's transports share no base class.
            cause = str(error).partition("\n")[0]
            raise ModelError(
                f"cannot download {filename} of model {self.name} ({cause}); connect to the "
                "network and try again, or name a folder that holds the model in the settings"
            ) from error

    def _verify(self, filename: str, path: Path) -> None:
        expected = self.sha256.get(filename)
        if expected is None:
            return
        status = path.stat()
        state = f"{status.st_size} {status.st_mtime_ns}".encode()
        stamp = self._cache / ".verified" / expected
        if stamp.is_file() and stamp.read_bytes() == state:
            return
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                raise ModelError(
                    f"{filename} of model {self.name} does not match its SHA-256; "
                    f"delete {path.resolve()} and try again to download it afresh"
                )
        # A read-only cache only costs a hash on every start.
        with suppress(OSError):
            stamp.parent.mkdir(exist_ok=True)
            stamp.write_bytes(state)


def cache_folder() -> Path:
    """Where huggingface_hub keeps models, worked out here because importing it is slow."""
    caches = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    home = Path(os.environ.get("HF_HOME") or caches / "huggingface")
    return Path(os.environ.get("HF_HUB_CACHE") or home / "hub").expanduser()
