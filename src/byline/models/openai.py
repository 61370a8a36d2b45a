"""Servers that speak OpenAI's chat API, such as llama-server, vLLM and LM Studio."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import urlsplit

import httpx2
import msgspec

from byline import secrets
from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.models.address import require_own_network
from byline.models.chat import Message, OffMachine, Reply, Schema
from byline.models.ollama import is_cloud

KEY = "openai-key"
_CONNECT_SECONDS = 5
_LISTING_SECONDS = 20
_MAX_REPLY_BYTES = 1_000_000


class _Model(msgspec.Struct):
    id: str


class _Models(msgspec.Struct):
    data: list[_Model]


class _Content(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Content
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


def api_url(address: str) -> str:
    """The API's root, from a bare host and port or from any address that a server prints."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.username:
        raise ModelError(
            "the openai engine needs its server's address, with no key in it; "
            'set it under [writer], like url = "http://127.0.0.1:8080"'
        )
    host = re.sub(r"^0\.0\.0\.0\b", "127.0.0.1", parts.netloc)
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{host}{path or '/v1'}"


@dataclass(frozen=True)
class Api:
    url: str
    label: str
    key: str = field(repr=False)

    def complete(
        self, model: str, messages: Sequence[Message], schema: Schema, tokens: int, seconds: float
    ) -> Reply:
        body = {
            "model": model,
            "messages": messages,
            "max_tokens": tokens,
            "temperature": 0,
            # A penalty steers a model away from the very names and figures it was given.
            "repeat_penalty": 1,
            # llama-server silently ignores a schema that is not nested like this.
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": schema},
            },
            "chat_template_kwargs": {"enable_thinking": False},
        }
        completion = self.call("chat/completions", body, _Completion, seconds)
        choice, usage = completion.choices[0], completion.usage or _Usage()
        text, cut_off = choice.message.content or "", choice.finish_reason != "stop"
        return Reply(text, usage.prompt_tokens, usage.completion_tokens, cut_off)

    def call[T](self, path: str, body: Schema | None, answer: type[T], seconds: float) -> T:
        try:
            status, content = self._exchange(path, body, seconds)
        except httpx2.ConnectError, httpx2.ConnectTimeout:
            raise ModelError(f"{self.label} does not answer; start it, or check `url`") from None
        except httpx2.TimeoutException:
            raise ModelError(
                f"{self.label} gave no whole reply in {seconds:g} s; "
                "use a smaller model, or raise `timeout` under [writer]"
            ) from None
        except httpx2.HTTPError, httpx2.InvalidURL:
            raise ModelError(f"{self.label} broke off its reply; see its log") from None
        if status in (401, 403):
            raise ModelError(
                f"{self.label} wants a valid key; run: byline secret {KEY} --server {self.url}"
            )
        if status != 200:
            said = content.decode(errors="replace")
            said = " ".join((said.replace(self.key, "[hidden]") if self.key else said).split())
            raise ModelError(f"{self.label} answered {status} {said[:250]}; check [writer]")
        try:
            return msgspec.json.decode(content, type=answer)
        except ValueError, RecursionError:
            raise ModelError(f"{self.label} does not speak OpenAI's API; check `url`") from None

    def _exchange(self, path: str, body: Schema | None, seconds: float) -> tuple[int, bytes]:
        content, deadline = bytearray(), time.monotonic() + seconds
        with httpx2.stream(
            "POST" if body else "GET",
            f"{self.url}/{path}",
            json=body,
            headers={b"Authorization": f"Bearer {self.key}".encode()} if self.key else None,
            timeout=httpx2.Timeout(seconds, connect=_CONNECT_SECONDS),
            trust_env=False,  # A proxy would carry the text off the machine.
        ) as response:
            for piece in response.iter_bytes():
                content += piece
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("the reply drips")
                if len(content) > _MAX_REPLY_BYTES:
                    raise ModelError(f"{self.label} sent a reply without end; see its log")
        return response.status_code, bytes(content)


class OpenAI:
    name = "openai"

    def __init__(self, settings: WriterSettings) -> None:
        url = api_url(settings.url)
        require_own_network(url, allow_remote=settings.allow_remote)
        key = secrets.get(KEY, url) or ""
        if key and settings.allow_remote and url.startswith("http:"):
            try:
                require_own_network(url, allow_remote=False)
            except OffMachine as error:
                raise OffMachine(
                    f"your key would travel to {url} unprotected; use https"
                ) from error
        self._api = Api(url, f"the model server at {url}", key)
        self._seconds = settings.timeout
        served = self._api.call("models", None, _Models, _LISTING_SECONDS).data
        chatting = (model.id for model in served if "embed" not in model.id.lower())
        self._id = settings.model or next(chatting, "")
        if not self._id:
            raise ModelError(f"{self._api.label} has no chat model; load one, then run again")
        if is_cloud(self._id) and not settings.allow_remote:
            raise OffMachine(f"{self._id} runs in the cloud; name a local model under [writer]")
        # llama-server calls a model by its file's path, which does not belong in the journal.
        self.model = re.sub(r"^(/|[A-Za-z]:\\)(.*[/\\])?", "", self._id)

    def ask(self, messages: Sequence[Message], schema: Schema, *, max_tokens: int) -> Reply:
        return self._api.complete(self._id, messages, schema, max_tokens, self._seconds)
