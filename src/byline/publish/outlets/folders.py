"""What the outlets that write files share."""

import os
from pathlib import Path

from byline.errors import OutletError


def require_writable(folder: Path) -> None:
    """It, or the nearest folder above it that exists."""
    nearest = next((path for path in (folder, *folder.parents) if path.exists()), folder)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise OutletError(f"{nearest} is not a writable folder; mend that, or the outlet's path")
