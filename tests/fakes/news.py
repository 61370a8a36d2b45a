"""The demo's invented news, as the sources of a desk under test."""

import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime

from byline.config.source_list import as_toml
from byline.demo.sites import invented_web
from tests.fakes.web import LOOPBACK

INTERESTS = 'interests = ["speech recognition models", "AI agents", "large language models"]\n'
NO_DOWNLOADS = '[embedding]\nengine = "words"\n'
AUTO_BLOG = '[outlets.blog]\nkind = "jekyll"\ngate = "auto"\nper_run = 2\n'
BYLINE = [sys.executable, "-m", "byline"]


@contextmanager
def serving_news():
    """Yields the tables that let a desk read it."""
    with invented_web(datetime.now(UTC)) as feeds:
        yield LOOPBACK + NO_DOWNLOADS + as_toml(feeds)


def new_desk(folder, news, tables=AUTO_BLOG):
    folder.mkdir(parents=True)
    writer = "" if "[writer]" in tables else '[writer]\nengine = "quotes"\n'
    (folder / "byline.toml").write_text(INTERESTS + writer + tables + news, encoding="utf-8")
    return folder


def spawn(desk, *words, before=(), **options):
    """Byline as a process of its own."""
    command = [*before, *BYLINE, "--desk", str(desk), *words]
    return subprocess.run(command, capture_output=True, errors="replace", **options)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
