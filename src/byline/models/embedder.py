"""Texts as unit vectors, from the embedded encoder, from Ollama, or from their words alone."""

import os
import re
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray

from byline.config.choosing import EmbeddingSettings
from byline.desk.cache import Cache
from byline.errors import ModelError
from byline.models.hub import ModelFiles
from byline.records.base import content_id

if TYPE_CHECKING:
    from byline.models.ollama import Server

Vector = NDArray[np.float32]
ENCODER = ModelFiles(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "onnx/model_quantized.onnx": (
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
        ),
    },
)
MAX_TOKENS = 128
VECTORS = "vectors"
OLLAMA_MODEL = "nomic-embed-text"
_UNRELATED = (
    "The river rose overnight and closed two bridges",
    "How to bake bread with fresh yeast",
    "Shares fell after the quarterly report",
    "A late goal decided the cup final",
    "The orchestra opens its season with a new symphony",
    "Parliament votes on the housing bill",
    "A software update fixes a memory leak",
    "Astronomers find a planet around a nearby star",
    "Doctors test a treatment for asthma",
    "Cheap flights return to the islands",
    "A novel about three sisters wins a prize",
    "Farmers expect a poor wheat harvest",
)


class Encoder(Protocol):
    name: str

    @property
    def identity(self) -> str:
        """Differs for another model, even one that has taken this one's name or folder."""

    def encode(self, texts: Sequence[str], query: bool) -> Vector: ...


class Embedder:
    """Remembers each vector under its model's identity, so that two models' vectors never mix."""

    def __init__(self, encoder: Encoder, cache: Cache) -> None:
        self._encoder = encoder
        self._cache = cache

    def embed(self, texts: Sequence[str], *, query: bool = False) -> Vector:
        """A row for each text. A query is something to look for, such as an interest."""
        keys = [content_id(self._encoder.identity, query, text) for text in texts]
        known = self._cache.get_many(VECTORS, keys)
        missing = [
            (k, text) for k, text in dict(zip(keys, texts, strict=True)).items() if k not in known
        ]
        for start in range(0, len(missing), 256):
            batch = dict(missing[start : start + 256])
            vectors = unit_rows(self._encoder.encode(list(batch.values()), query))
            fresh = {k: row.tobytes() for k, row in zip(batch, vectors.astype("<f2"), strict=True)}
            self._cache.put_many(VECTORS, fresh)
            known |= fresh
        return np.array([np.frombuffer(known[key], "<f2") for key in keys], np.float32)


def open_embedder(settings: EmbeddingSettings, cache: Cache) -> Embedder:
    """No model is loaded until a text turns up that the cache does not hold."""
    return Embedder(ENCODERS[settings.engine](settings), cache)


class EmbeddedEncoder:
    def __init__(self, settings: EmbeddingSettings) -> None:
        self._files = ENCODER.replaced_by(settings.model)
        self.name = self._files.name

    @cached_property
    def identity(self) -> str:
        if self._files.sha256:
            return f"{self.name}@{self._files.revision}"
        files = {str(path.resolve()): path.stat() for path in self._paths}
        return content_id([(path, file.st_size, file.st_mtime_ns) for path, file in files.items()])

    @cached_property
    def _paths(self) -> tuple[Path, Path]:
        graphs = "onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"
        return self._files.get("tokenizer.json"), self._files.get(*graphs)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import onnxruntime
        import tokenizers

        vocabulary, model = self._paths
        tokenizer = tokenizers.Tokenizer.from_file(vocabulary)
        tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return tokenizer.compile(), onnxruntime.InferenceSession(model, options)

    def encode(self, texts: Sequence[str], query: bool) -> Vector:
        tokenizer, session = self._loaded
        names = [wanted.name for wanted in session.get_inputs()]

        # One text a pass: in a batch, a quantised model's answer depends on the other texts.
        def one(text: str) -> Any:
            ids = np.array([tokenizer.encode(text).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            return session.run(None, {name: inputs[name] for name in names})[0][0].mean(axis=0)

        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            return np.array(list(pool.map(one, texts)), np.float32)


class _Embeddings(msgspec.Struct):
    embeddings: list[list[float]]


class OllamaEncoder:
    def __init__(self, settings: EmbeddingSettings) -> None:
        self._url = settings.url
        self._model = settings.model or OLLAMA_MODEL
        self.name = f"ollama {self._model}"

    @cached_property
    def identity(self) -> str:
        return f"{self.name} {self._server.digest(self._model)}"

    @cached_property
    def _server(self) -> Server:
        from byline.models.ollama import Server

        server = Server(self._url)
        server.require_local(self._model)
        return server

    @cached_property
    def _common(self) -> Vector:
        return np.asarray(self._ask(_UNRELATED, query=False).mean(axis=0))

    def encode(self, texts: Sequence[str], query: bool) -> Vector:
        # Many models put any two texts at a cosine of 0.5 or more. Without the part that all
        # texts share, unrelated ones are near 0, which is what every threshold assumes.
        direction = unit_rows(self._common)
        vectors = self._ask(texts, query)
        return np.asarray(vectors - np.outer(vectors @ direction, direction), np.float32)

    def _ask(self, texts: Sequence[str], query: bool) -> Vector:
        prefix = "search_query: " if query else "search_document: "
        prefixed = [prefix + text if OLLAMA_MODEL in self._model else text for text in texts]
        body = {"model": self._model, "input": prefixed}
        rows = self._server.call("embed", body, _Embeddings, seconds=300).embeddings
        if len(rows) != len(texts) or len({len(row) for row in rows} - {0}) != 1:
            raise ModelError(f"{self._model} gave no vector for some texts; try {OLLAMA_MODEL}")
        return np.array(rows, np.float32)


class WordEncoder:
    """Hashes the start of each longer word. It knows no synonyms, and needs no model."""

    name = identity = "words"
    _SIZE = 1024

    def __init__(self, settings: EmbeddingSettings) -> None:
        pass

    def encode(self, texts: Sequence[str], query: bool) -> Vector:
        vectors = np.zeros((len(texts), self._SIZE), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for start in {word[:5].casefold() for word in re.findall(r"\w{4,}|[A-Z]{2,}", text)}:
                vector[zlib.crc32(start.encode()) % self._SIZE] += 1
        return vectors


ENCODERS: dict[str, Callable[[EmbeddingSettings], Encoder]] = {
    "embedded": EmbeddedEncoder,
    "ollama": OllamaEncoder,
    "words": WordEncoder,
}


def unit_rows(vectors: Vector) -> Vector:
    scaled: Vector = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
    return scaled
