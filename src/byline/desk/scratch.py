"""A desk that leaves nothing behind."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from byline import home


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="byline-") as name:
        try:
            yield Path(name)
        finally:
            for local in (home.cache_folder(), home.state_folder()):
                shutil.rmtree(local / home.local_name(Path(name)), ignore_errors=True)
