"""The models that one machine's roles call for, and how to get each ahead of time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import msgspec

from byline.config.machines import Role
from byline.config.settings import Settings
from byline.errors import ModelError
from byline.models import checker, embedder
from byline.models.chat import OffMachine
from byline.models.embedded import find_gguf
from byline.models.hub import ModelFiles
from byline.models.ollama import Server, is_cloud

_PULL_SECONDS = 600  # of silence, while Ollama checks a large file


@dataclass(frozen=True)
class Need:
    job: str
    model: str
    is_here: bool
    fetch: Callable[[], object]
    comes_unasked: bool = True  # a run that finds it missing downloads it


class _Progress(msgspec.Struct):
    status: str = ""
    error: str = ""


def uses_chat(settings: Settings, roles: tuple[Role, ...]) -> bool:
    proposes = "collect" in roles and settings.facts.proposer == "model"
    return settings.writer.engine != "quotes" and ("write" in roles or proposes)


def needs(settings: Settings, roles: tuple[Role, ...]) -> Iterator[Need]:
    embedding = settings.embedding
    if "collect" in roles and embedding.engine == "embedded":
        files = embedder.ENCODER.replaced_by(embedding.model)
        encoder = embedder.EmbeddedEncoder(embedding)
        yield _on_hub("encoder", files, partial(encoder.encode, ["A test."], False))
    if "collect" in roles and embedding.engine == "ollama":
        yield _in_ollama("encoder", Server(embedding.url), embedding.model or embedder.OLLAMA_MODEL)
    if "write" in roles and settings.writer.engine != "quotes":
        files = checker.DEFAULT.replaced_by(settings.audit.checker)
        yield _on_hub("checker", files, partial(_get_checker, files))
    if uses_chat(settings, roles):
        yield from _chat("writer", settings.writer.model, settings)
        if "write" in roles and settings.reviewer.model not in ("", settings.writer.model):
            yield from _chat("reviewer", settings.reviewer.model, settings)


def embedded_need(job: str, model: str) -> Need:
    gguf = find_gguf(model)
    return Need(job, gguf.name, gguf.is_here(), gguf.get)


def _chat(job: str, model: str, settings: Settings) -> Iterator[Need]:
    writer = settings.writer
    is_gguf = "gguf" in model.lower() and not model.startswith("hf.co/")
    if writer.engine == "embedded" or (writer.engine == "auto" and is_gguf):
        yield embedded_need(job, model)
    elif model and writer.engine != "openai":
        yield _in_ollama(job, Server(writer.url, allow_remote=writer.allow_remote), model)


def _on_hub(job: str, files: ModelFiles, fetch: Callable[[], object]) -> Need:
    weights = ("model.safetensors", "onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
    is_here = files.is_here("tokenizer.json", *files.sha256) and any(map(files.is_here, weights))
    return Need(job, files.name, is_here, fetch)


def _get_checker(files: ModelFiles) -> None:
    for filename in files.sha256:
        files.get(filename)
    if not files.sha256:  # Only by loading another model can one tell which files it needs.
        checker.OnnxChecker(files)


def _in_ollama(job: str, server: Server, model: str) -> Need:
    if is_cloud(model):
        raise OffMachine(f"{model} runs in the cloud; name a local model")
    try:
        is_here = server.digest(model) is not None
    except ModelError:  # Fetching will say why.
        is_here = False
    return Need(
        job, model, is_here, (lambda: None) if is_here else partial(_pull, server, model), False
    )


def _pull(server: Server, model: str) -> None:
    last = _Progress()
    with server.request("pull", {"model": model}, _PULL_SECONDS) as response:
        for line in filter(None, response.iter_lines()):
            last = msgspec.json.decode(line, type=_Progress)
    if last.status != "success":
        cause = last.error or "it stopped early"
        raise ModelError(f"Ollama could not pull {model} ({cause}); check the name and try again")
