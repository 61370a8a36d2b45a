"""An Ollama on loopback that refuses what the real one would silently get wrong."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CHAT = {"capabilities": ["completion"]}
EMBEDDING = {"capabilities": ["embedding"]}
REMOTE = CHAT | {"remote_host": "https://cloud.example:443"}


class FakeOllama(ThreadingHTTPServer):
    """Each reply is text, a value to send as JSON, or one of the mishaps below."""

    def __init__(self, *replies, models=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.chats = list(replies), []
        self.models = {"wren:1b": CHAT} if models is None else models
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()


def hang(handler):
    handler.server.stopping.wait()


def drip(handler):
    handler.begin()
    while not handler.server.stopping.wait(0.02):
        handler.chunk({"message": {"content": " "}})


def die(handler):
    handler.begin()
    handler.chunk({"message": {"content": '{"lines": ['}})


def fail_midway(handler):
    die(handler)
    handler.chunk({"error": "out of memory"})
    handler.end()


def stop_unfinished(handler):
    """As when a model repeats one token: the stream ends with no final chunk."""
    die(handler)
    handler.end()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        if self.path != "/api/tags":
            return self.answer(404, {"error": "not found"})
        return self.answer(200, {"models": [{"name": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if body["model"] not in self.server.models:
            return self.answer(404, {"error": f"model '{body['model']}' not found"})
        if self.path == "/api/show":
            return self.answer(200, self.server.models[body["model"]])
        unsafe = [name for name in ("think", "truncate", "shift") if body.get(name) is not False]
        unsafe += [name for name in ("num_ctx", "num_predict") if name not in body["options"]]
        if self.path != "/api/chat" or unsafe or body["format"].get("type") != "object":
            return self.answer(400, {"error": f"unsafe request: {unsafe}"})
        self.server.chats.append(body)
        reply = self.server.replies.pop(0)
        self.close_connection = True
        with suppress(ConnectionError):
            return reply(self) if callable(reply) else self.speak(reply, body["options"])

    def speak(self, reply, options):
        text = reply if isinstance(reply, str) else json.dumps(reply)
        tokens = [text[at : at + 4] for at in range(0, len(text), 4)]
        sent = tokens[: options["num_predict"]]
        self.begin()
        for token in sent:
            self.chunk({"message": {"role": "assistant", "content": token}, "done": False})
        reason = "stop" if sent == tokens else "length"
        counts = {"prompt_eval_count": 100, "eval_count": len(sent)}
        self.chunk({"message": {"content": ""}, "done": True, "done_reason": reason} | counts)
        self.end()

    def answer(self, status, value):
        content = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def begin(self):
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()

    def chunk(self, value):
        line = json.dumps(value).encode() + b"\n"
        self.wfile.write(b"%x\r\n%s\r\n" % (len(line), line))

    def end(self):
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass
