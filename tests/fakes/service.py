"""What the fake services share: a loopback server, a clock, and faults to switch on."""

import json
import threading
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

FAULTS = ("504-stored", "504-lost", "504-late", "hang-up-stored", "garbled-stored", "429")


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        assert self.headers["Content-Type"] == "application/json"
        return json.loads(self.body)

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))

    @property
    def token(self):
        return self.headers.get("Authorization", "").removeprefix("Bearer ")


class LoopbackServer:
    """A context manager. `answer` returns (status, JSON or bytes[, headers]); None hangs up."""

    def __init__(self):
        self.requests = []
        self._lock = threading.Lock()

    def answer(self, request):
        raise NotImplementedError

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        address, fake = urlsplit(self.path), self.server.fake
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query))
        request = Request(self.command, unquote(address.path), query, self.headers, body)
        with fake._lock:
            fake.requests.append(request)
            answer = fake.answer(request)
        if answer is None:
            return
        status, content, headers = (*answer, {})[:3]
        if not isinstance(content, bytes):
            content = json.dumps(content).encode()
            headers = {"Content-Type": "application/json", **headers}
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass


class FakeService(LoopbackServer):
    """Subclasses give `toml`, `sign_in`, `expire_token` and `texts`, the live posts in order."""

    def __init__(self, clock=lambda: datetime.now(UTC)):
        super().__init__()
        self.clock = clock
        self.reset()

    def reset(self):
        """As new, on the same port."""
        self.requests.clear()
        self.posts = {}
        self.down = False
        self.faults = []
        self.late = []
        self.limited_until = None

    def fail(self, fault, after=0):
        """Spoil one post, once `after` more have gone well."""
        assert fault in FAULTS
        self.faults += [None] * after + [fault]

    def land(self):
        """Carry out the requests that "504-late" held back."""
        with self._lock:
            while self.late:
                self.serve(self.late.pop(0))

    def answer(self, request):
        if self.down:
            return 503, b"<h1>Service Unavailable</h1>"
        if not self.publishes(request):
            return self.serve(request)
        fault = self.faults.pop(0) if self.faults else None
        if fault == "429":
            self.limited_until = self.clock() + timedelta(minutes=30)
        if self.limited_until and self.clock() < self.limited_until:
            return self.too_many(self.limited_until)
        if fault == "504-late":
            self.late.append(request)
        answer = None if fault in ("504-lost", "504-late") else self.serve(request)
        if fault == "hang-up-stored":
            return None
        if fault == "garbled-stored":
            return 200, b"<html>"
        return (504, b"<h1>Gateway Time-out</h1>") if fault else answer

    @property
    def texts(self):
        return [post["text"] for post in self.posts.values()]
