"""Ollama's native API, held to models that run where the server does."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx2
import msgspec

from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.models.address import require_own_network
from byline.models.chat import CONTEXT_TOKENS, Message, OffMachine, Reply, Schema
from byline.models.recommend import RECOMMENDED

DEFAULT_PORT = 11434
SUGGESTED_MODEL = RECOMMENDED["ollama"][0].model
_CONNECT_SECONDS = 2
_ANSWER_SECONDS = 20  # for a question that runs no model
_MAX_REPLY_BYTES = 1_000_000


class _Model(msgspec.Struct):
    name: str = ""
    digest: str = ""
    remote_host: str = ""
    capabilities: list[str] | None = None


class _Tags(msgspec.Struct):
    models: list[_Model] | None = None


class _Content(msgspec.Struct, frozen=True):
    content: str = ""


class _Chunk(msgspec.Struct):
    message: _Content = _Content()
    error: str = ""
    done: bool = False
    done_reason: str = ""
    prompt_eval_count: int = 0
    eval_count: int = 0


def server_url(address: str = "") -> str:
    """Reads an address as Ollama reads OLLAMA_HOST, which stands in for an empty one."""
    text = (address or os.environ.get("OLLAMA_HOST", "")).strip().strip("\"'")
    if text == "ollama.com":
        text = "https://ollama.com"
    scheme, _, rest = text.rpartition("://")
    try:
        parts = urlsplit(
            f"//[{rest}]" if re.fullmatch(r"[\da-f]*::[\da-f:]*", rest) else f"//{rest}"
        )
        port = parts.port or {"": DEFAULT_PORT, "http": 80, "https": 443}[scheme.lower()]
    except (ValueError, KeyError) as error:
        raise ModelError(
            f'{text!r} is not an address for Ollama; write it like "192.168.1.20:{DEFAULT_PORT}"'
        ) from error
    host = parts.hostname or "0.0.0.0"
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    host = f"[{host}]" if ":" in host else host
    return f"{scheme.lower() or 'http'}://{host}:{port}{parts.path.rstrip('/')}"


def is_cloud(model: str) -> bool:
    return bool(re.search(r":(.*[-:])?cloud$", model.strip(), re.IGNORECASE))


class Server:
    def __init__(self, address: str = "", *, allow_remote: bool = False) -> None:
        self.url = server_url(address)
        require_own_network(self.url, allow_remote=allow_remote)

    def chat_models(self) -> Iterator[str]:
        """Those that run locally, the last pulled first."""
        for listed in self.call("tags", None, _Tags).models or ():
            if not (listed.remote_host or is_cloud(listed.name)):
                shown = self.call("show", {"model": listed.name}, _Model)
                if not shown.remote_host and "completion" in (shown.capabilities or ()):
                    yield listed.name

    def digest(self, model: str) -> str | None:
        """What a tag stands for now, which a pull can change. None if it is not installed."""
        tags = model.lower(), f"{model.lower()}:latest"
        listed = self.call("tags", None, _Tags).models or ()
        return next((one.digest for one in listed if one.name.lower() in tags), None)

    def require_local(self, model: str) -> None:
        """Raises unless the model is installed and runs on the server itself."""
        if is_cloud(model) or self.call("show", {"model": model}, _Model).remote_host:
            raise OffMachine(
                f"{model} runs in the cloud, so your text would leave this machine; "
                f"name a local model, such as {SUGGESTED_MODEL}"
            )

    def call[T](
        self, path: str, body: Schema | None, answer: type[T], seconds: float = _ANSWER_SECONDS
    ) -> T:
        """One request under /api: a GET without a body, else a POST."""
        with self.request(path, body, seconds) as response:
            return msgspec.json.decode(response.read(), type=answer)

    @contextmanager
    def request(self, path: str, body: Schema | None, seconds: float) -> Iterator[httpx2.Response]:
        timeout = httpx2.Timeout(seconds, connect=_CONNECT_SECONDS)
        method, url = "POST" if body else "GET", f"{self.url}/api/{path}"
        try:
            # A proxy from the environment would carry the text off the machine.
            with httpx2.stream(
                method, url, json=body, timeout=timeout, trust_env=False
            ) as response:
                if response.status_code == 404 and body:
                    model = body["model"]
                    raise ModelError(f"model {model!r} is not installed; run: ollama pull {model}")
                if response.status_code != 200:
                    said = next(response.iter_text(), "")[:200].strip()
                    raise self.failure(f"answered {response.status_code} {said}")
                yield response
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise ModelError(
                f"Ollama does not answer at {self.url}; start it with `ollama serve`"
            ) from error
        except httpx2.TimeoutException as error:
            raise self.too_slow(seconds) from error
        except httpx2.HTTPError as error:
            raise self.failure("stopped in the middle of a reply") from error
        except msgspec.DecodeError as error:
            raise ModelError(
                f"what answers at {self.url} is not Ollama; check the address"
            ) from error

    def failure(self, what: str) -> ModelError:
        return ModelError(f"Ollama at {self.url} {what}; see its log, then run again")

    def too_slow(self, seconds: float) -> ModelError:
        return ModelError(
            f"Ollama at {self.url} gave no whole reply in {seconds:g} s; "
            "restart it, use a smaller model, or raise `timeout` under [writer]"
        )


class Ollama:
    name = "ollama"

    def __init__(self, settings: WriterSettings) -> None:
        self._settings = settings
        self._server = Server(settings.url, allow_remote=settings.allow_remote)
        if settings.model:
            self._server.require_local(settings.model)
        self.model = settings.model or next(self._server.chat_models(), "")
        if not self.model:
            raise ModelError(f"Ollama has no local chat model; run: ollama pull {SUGGESTED_MODEL}")

    def ask(self, messages: Sequence[Message], schema: Schema, *, max_tokens: int) -> Reply:
        options = {
            "num_ctx": CONTEXT_TOKENS,
            "num_predict": max_tokens,
            "temperature": 0,
            # The default penalty steers a model away from the very names and figures it was given.
            "repeat_penalty": 1,
        }
        if self._settings.threads:
            options["num_thread"] = self._settings.threads
        body = {
            "model": self.model,
            "messages": messages,
            "format": schema,
            "think": False,
            # Otherwise a long prompt silently loses its instructions.
            "truncate": False,
            "shift": False,
            "options": options,
        }
        text, last = "", _Chunk()
        for last in self._chunks(body):
            text += last.message.content
        cut_off = not last.done or last.done_reason == "length"
        return Reply(text, last.prompt_eval_count, last.eval_count, cut_off)

    def _chunks(self, body: Schema) -> Iterator[_Chunk]:
        seconds = self._settings.timeout
        deadline = time.monotonic() + seconds
        with self._server.request("chat", body, seconds) as response:
            unfinished = b""
            for piece in response.iter_bytes():
                if time.monotonic() > deadline:
                    raise self._server.too_slow(seconds)
                if response.num_bytes_downloaded > _MAX_REPLY_BYTES:
                    raise self._server.failure("sent a reply without end")
                *lines, unfinished = (unfinished + piece).split(b"\n")
                for line in filter(None, lines):
                    chunk = msgspec.json.decode(line, type=_Chunk)
                    if chunk.error:
                        raise self._server.failure(f"failed: {chunk.error}")
                    yield chunk
