"""Many hosts on loopback, each a round trip away. Only Linux routes all of 127.0.0.0/8."""

import asyncio
import hashlib
import socket
import threading
from typing import Self

from aiohttp import web

ROBOTS = b"User-agent: *\nDisallow: /account/\n"


class SlowWeb:
    """Give it every document, then enter it. `statuses` lists what it has answered."""

    def __init__(self, latency: float) -> None:
        self.statuses: list[int] = []
        self._latency = latency
        self._hosts: dict[str, str] = {}
        self._documents: dict[str, tuple[bytes, str, str]] = {}
        self._loop = asyncio.new_event_loop()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]

    def put(self, site: str, body: bytes, content_type: str) -> str:
        """Serve a document on that site's own address, and return where."""
        count = len(self._hosts)
        host = self._hosts.setdefault(site, f"127.2.{count // 250}.{count % 250 + 1}")
        origin = f"http://{host}:{self._port}"
        url = f"{origin}/{len(self._documents)}"
        self._documents[url] = body, content_type, f'"{hashlib.sha256(body).hexdigest()[:16]}"'
        self._documents[f"{origin}/robots.txt"] = ROBOTS, "text/plain", '"robots"'
        return url

    def __enter__(self) -> Self:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._runner = asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _start(self) -> web.ServerRunner:
        runner = web.ServerRunner(web.Server(self._answer, access_log=None))
        await runner.setup()
        for host in self._hosts.values():
            await web.TCPSite(runner, host, self._port).start()
        return runner

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        await asyncio.sleep(self._latency)
        body, content_type, etag = self._documents[str(request.url)]
        is_unchanged = request.headers.get("If-None-Match") == etag
        self.statuses.append(304 if is_unchanged else 200)
        if is_unchanged:
            return web.Response(status=304, headers={"ETag": etag})
        return web.Response(body=body, content_type=content_type, headers={"ETag": etag})
