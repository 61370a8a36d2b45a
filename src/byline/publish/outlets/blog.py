"""Jekyll and Hugo: a post is a file, which git may then commit and push."""

import os
import re
from datetime import timedelta
from pathlib import Path

from byline.config.blogs import BlogTable
from byline.desk.desk import Desk
from byline.errors import OutletError
from byline.files import write_whole
from byline.fit.blog import POST_NAME, post_url
from byline.fit.status import only_polled, status_page
from byline.publish.git import Repository
from byline.publish.outlets.base import NotSent, Outlet, Unclear
from byline.publish.outlets.folders import require_writable
from byline.publish.publisher import barrier
from byline.publish.sites import Site
from byline.records.published import Delivery, Intent, Receipt, Rendition
from byline.records.runs import Run

STATUS_DAYS = 14
MOST_POLLS = 200  # between two runs that the Status page shows


class Blog(Outlet):
    """A post counts as delivered once its file is whole. A push that fails is made up later."""

    def __init__(self, desk: Desk, name: str, settings: BlogTable) -> None:
        self._desk = desk
        self._settings = settings
        self._site = Site.of(desk, settings)

    def prepare(self, rendition: Rendition) -> dict[str, str]:
        try:
            require_writable(self._site.posts)
            # Made before the intent, so that a missing folder later means a missing disk.
            self._site.posts.mkdir(parents=True, exist_ok=True)
            # While git is broken, drafts wait and expire instead of piling up unpushed.
            self.finish()
        except (OutletError, OSError) as error:
            raise NotSent(str(error)) from error
        return {}

    def send(self, intent: Intent) -> Delivery:
        path = self._path(intent.rendition.filename)
        try:
            if not path.exists():
                write_whole(path, intent.rendition.parts[0].encode())
        except OSError as error:
            failure = Unclear if os.path.lexists(path) else NotSent
            raise failure(
                f"cannot write {path}: {error.strerror}; make room or make the folder writable"
            ) from error
        return self._delivery(path)

    def settle(self, intent: Intent) -> Delivery | None:
        """The name holds the draft's id, so a file by that name is this post, even if edited."""
        path = self._path(intent.rendition.filename)
        if path.exists():
            return self._delivery(path)
        if not self._site.folder.is_dir():
            raise Unclear(f"{self._site.folder} is not there, so the post cannot be looked for")
        return None

    def retract(self, receipt: Receipt) -> None:
        if not receipt.delivery.ids:
            super().retract(receipt)
        if not self._site.folder.is_dir():
            raise OutletError(f"{self._site.folder} is not there; delete the post yourself")
        for filename in receipt.delivery.ids:
            try:
                self._path(filename).unlink(missing_ok=True)
            except OSError as error:
                raise OutletError(
                    f"cannot remove {error.filename}: {error.strerror}; delete it yourself"
                ) from error
        self._commit("Retract a post")

    def check(self) -> None:
        require_writable(self._site.posts)
        if self._uses_git:
            repository = self._repository()
            if self._settings.push:
                repository.check_push()

    def finish(self) -> None:
        self._commit("Publish new posts")

    def update_status(self) -> None:
        """Bring the Status page up to the last run that did more than poll."""
        if not self._site.keeps_status:
            return
        recent = self._desk.find(Run, newest_first=True, limit=MOST_POLLS)
        if not (last := next((run for run in recent if not only_polled(run)), None)):
            return
        since, _ = self._desk.day_of(last.at - timedelta(STATUS_DAYS - 1))
        runs = [run for run in self._desk.find(Run, since=since) if run.tick <= last.tick]
        page = status_page(runs, self._desk.settings.zone, self._settings.gate).encode()
        if page != self._site.status_page.read_bytes().replace(b"\r\n", b"\n"):
            write_whole(self._site.status_page, page)
            self._commit("Update the status page")

    @property
    def _uses_git(self) -> bool:
        return (self._settings.commit or self._settings.push) and not self._desk.is_replay

    def _repository(self) -> Repository:
        return Repository(self._site.folder, self._settings.git_name, self._settings.git_email)

    def _commit(self, subject: str) -> None:
        if self._uses_git:
            repository = self._repository()
            repository.commit(self._site.own_files, subject)
            if self._settings.push:
                repository.push(generated=[self._site.status_page])

    def _path(self, filename: str) -> Path:
        if not re.fullmatch(POST_NAME, filename):
            raise NotSent(f"{filename!r} is not the name of a post; run `byline verify`")
        return self._site.posts / filename

    def _delivery(self, path: Path) -> Delivery:
        url = post_url(self._settings.url, path.name) if self._settings.url else path.as_uri()
        return Delivery(url, (path.name,))


def update_status_pages(desk: Desk) -> None:
    """Called once a run is recorded, so that the page never trails it."""
    if not desk.holds("publish"):
        return
    for name, settings in desk.settings.outlets.items():
        if isinstance(settings, BlogTable) and not barrier(desk, settings):
            Blog(desk, name, settings).update_status()
