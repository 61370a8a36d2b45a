"""A GGUF model run by llama.cpp inside this process, so that prose needs no daemon."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from secrets import token_urlsafe
from weakref import WeakValueDictionary

from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.files import from_home
from byline.models.chat import CONTEXT_TOKENS, Message, Reply, Schema
from byline.models.hub import HUB_NAME, ModelFiles
from byline.models.openai import Api
from byline.models.recommend import RECOMMENDED, memory_gb, recommend

_ON_HUB = re.compile(HUB_NAME.pattern + r"(?::(?P<size>\w+)|/(?P<file>\w[\w.-]*\.gguf))?")


@dataclass(frozen=True)
class Gguf:
    files: ModelFiles
    filenames: tuple[str, ...]  # alternatives

    @property
    def name(self) -> str:
        return self.filenames[0].removesuffix(".gguf")

    def is_here(self) -> bool:
        return any(self.files.is_here(filename) for filename in self.filenames)

    def get(self) -> Path:
        path = self.files.get(*self.filenames)
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise ModelError(f"{path} is not a GGUF file; name another model under [writer]")
        return path


def find_gguf(setting: str) -> Gguf:
    """Empty means the best recommended model that is here, else the one that suits the memory."""
    if not setting:
        known = [find_gguf(r.model) for r in reversed(RECOMMENDED["embedded"])]
        best = recommend("embedded", memory_gb()) or RECOMMENDED["embedded"][0]
        return next((gguf for gguf in known if gguf.is_here()), find_gguf(best.model))
    if (path := from_home(setting)).is_absolute():
        if not path.is_file():
            raise ModelError(f"{path} is not a file; correct `model` under [writer]")
        return Gguf(ModelFiles(setting, folder=path.parent), (path.name,))
    named = _ON_HUB.fullmatch(re.sub(r"^(hf|huggingface)\.co/", "", setting))
    if not named or named["name"].endswith(".gguf"):
        raise ModelError(
            f"{setting!r} names no GGUF model; give a file's full path, or a Hugging Face name "
            f"such as {RECOMMENDED['embedded'][0].model}"
        )
    files = ModelFiles(named["name"], named["revision"] or "main")
    if named["file"]:
        return Gguf(files, (named["file"],))
    stem = re.sub(r"(?i)[-_.]gguf$", "", named["name"].partition("/")[2])
    size = (named["size"] or "Q4_K_M").upper()
    return Gguf(
        files, (f"{stem}-{size}.gguf", f"{stem}-{size}.gguf".lower(), f"{stem}.{size}.gguf")
    )


class _Loaded:
    """llama.cpp always opens a loopback port, so it gets a key that never leaves this process."""

    def __init__(self, path: Path, threads: int) -> None:
        key = token_urlsafe()
        try:
            import xllamacpp  # type: ignore[import-untyped]

            params = xllamacpp.CommonParams()
            params.model.path = str(path)
            params.n_ctx = CONTEXT_TOKENS
            params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [key]
            params.ui = params.endpoint_slots = params.warmup = False
            params.cache_ram_mib = 256  # Its own default is 8 GB.
            params.verbosity = -1
            if threads:
                params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
            self._server = xllamacpp.Server(params)
        except (ImportError, RuntimeError) as error:
            raise ModelError(
                f"llama.cpp cannot load {path} ({error}); it may be cut short, too large for "
                "this computer or too new, so delete it and fetch it again, or name another"
            ) from error
        self.api = Api(f"{self._server.listening_address}/v1", "the embedded model", key)


# The writer and the reviewer share one copy, which is freed when both have finished.
_IN_USE: WeakValueDictionary[Path, _Loaded] = WeakValueDictionary()


class Embedded:
    name = "embedded"

    def __init__(self, settings: WriterSettings) -> None:
        if not find_spec("xllamacpp"):
            raise ModelError(
                "the embedded engine needs xllamacpp, which has no build for this computer; "
                "use Ollama, or install xllamacpp from source"
            )
        gguf = find_gguf(settings.model)
        self.model = gguf.name
        self._path = gguf.get()
        self._settings = settings

    @cached_property
    def _loaded(self) -> _Loaded:
        loaded = _IN_USE.get(self._path) or _Loaded(self._path, self._settings.threads)
        _IN_USE[self._path] = loaded
        return loaded

    def ask(self, messages: Sequence[Message], schema: Schema, *, max_tokens: int) -> Reply:
        # Over HTTP, because a direct call cannot be given a deadline or interrupted.
        seconds = self._settings.timeout
        return self._loaded.api.complete(self.model, messages, schema, max_tokens, seconds)


def already_here(settings: WriterSettings) -> Embedded:
    """For `auto`, which never starts a download, and never stands in for a named server."""
    if settings.url or not find_gguf(settings.model).is_here():
        raise ModelError("no embedded model is here; run: byline models fetch --embedded")
    return Embedded(settings)
