"""Where Byline's own files live in a Jekyll or Hugo site."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from byline.config.blogs import BlogTable
from byline.desk.desk import Desk
from byline.fit.blog import POST_NAME
from byline.fit.status import STATUS_MARK


@dataclass(frozen=True)
class Site:
    folder: Path
    kind: str

    @classmethod
    def of(cls, desk: Desk, settings: BlogTable) -> Self:
        return cls(settings.folder_in(desk.path), settings.kind)

    @property
    def pages(self) -> Path:
        return self.folder / "content" if self.kind == "hugo" else self.folder

    @property
    def posts(self) -> Path:
        return self.pages / ("posts" if self.kind == "hugo" else "_posts")

    @property
    def status_page(self) -> Path:
        return self.pages / "status.md"

    @property
    def keeps_status(self) -> bool:
        """A status.md without the mark is the owner's, and a deleted one stays deleted."""
        return self.status_page.is_file() and STATUS_MARK.encode() in self.status_page.read_bytes()

    @property
    def own_files(self) -> dict[Path, str]:
        """For each folder, the pattern of the names that Byline writes there."""
        status = {self.pages: re.escape(self.status_page.name)} if self.keeps_status else {}
        return {self.posts: POST_NAME} | status

    def is_part_of(self, folder: Path) -> bool:
        """Inside that folder, and not a repository of its own."""
        apart = self.folder != folder and (self.folder / ".git").exists()
        return self.folder.is_relative_to(folder) and not apart
