"""A laptop wakes before its Wi-Fi and its model server, so a scheduled run gives them a moment."""

import socket
import time
from collections.abc import Callable, Collection
from functools import partial
from urllib.parse import urlsplit

from byline.desk.desk import Desk
from byline.records.written import Draft
from byline.report import Report

PAUSE_SECONDS = 3.0
_HOSTS_TO_TRY = 3
_RECENT_DRAFTS = 20


def wait_until_ready(desk: Desk, report: Report, jobs: Collection[str]) -> None:
    """Returns in the end either way: the station that needs the missing part then says so."""
    needs: dict[str, Callable[[], bool]] = {}
    if "collect" in jobs and (hosts := _source_hosts(desk)):
        needs["the network"] = lambda: any(map(_resolves, hosts))
    proposes = "collect" in jobs and desk.settings.facts.proposer == "model"
    if (proposes or "write" in jobs or "discuss" in jobs) and (url := _model_server(desk)):
        needs[f"the model server at {url}"] = partial(_listens, url)
    deadline = time.monotonic() + desk.settings.schedule.wait_minutes * 60
    while needs := {name: is_ready for name, is_ready in needs.items() if not is_ready()}:
        if time.monotonic() >= deadline:
            report.note(f"Gave up waiting for {' and '.join(needs)}.")
            return
        report.note(f"Waiting for {' and '.join(needs)}.")
        time.sleep(PAUSE_SECONDS)


def _source_hosts(desk: Desk) -> list[str]:
    """Public names only: a bare address or a local name resolves with no network at all."""
    hosts = dict.fromkeys(_address(source.url)[0] for source in desk.settings.sources)
    return [host for host in hosts if "." in host and host[-1].isalpha()][:_HOSTS_TO_TRY]


def _model_server(desk: Desk) -> str:
    """Under `auto`, Ollama is worth waiting for only on a desk that has been using it."""
    writer = desk.settings.writer
    if writer.engine == "openai":
        return writer.url
    recent = desk.find(Draft, newest_first=True, limit=_RECENT_DRAFTS)
    in_use = writer.model or any(draft.engine == "ollama" for draft in recent)
    if writer.engine == "ollama" or (writer.engine == "auto" and in_use):
        from byline.models.ollama import server_url

        return server_url(writer.url)
    return ""


def _address(url: str) -> tuple[str, int]:
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return "", 0


def _resolves(host: str) -> bool:
    """Only a look-up, since nothing but the fetcher may connect to a source."""
    try:
        return bool(socket.getaddrinfo(host, None))
    except OSError, UnicodeError:
        return False


def _listens(url: str) -> bool:
    try:
        with socket.create_connection(_address(url), timeout=PAUSE_SECONDS):
            return True
    except OSError, UnicodeError:
        return False
