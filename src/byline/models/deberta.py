"""Runs a DeBERTa-v3 classifier from its safetensors file, one layer at a time.

`scripts/build_checker_graph.py` writes the layer's graph.
"""

import math
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open

# Of the settings in config.json, those that the graph assumes.
ARCHITECTURE = {
    "model_type": "deberta-v2", "position_buckets": 256, "share_att_key": True,
    "position_biased_input": False, "type_vocab_size": 0, "conv_kernel_size": None,
}  # fmt: skip
HEAD_WIDTH = 64
EPSILON = 1e-7
WORD_VECTORS = "deberta.embeddings.word_embeddings.weight"

Floats = NDArray[np.float32]
Weights = Mapping[str, NDArray[np.float16]]


def is_deberta(config: Mapping[str, Any]) -> bool:
    is_alike = all(config.get(key) == value for key, value in ARCHITECTURE.items())
    return is_alike and config["hidden_size"] == config["num_attention_heads"] * HEAD_WIDTH


class Deberta:
    def __init__(self, path: Path, layers: int, options: onnxruntime.SessionOptions) -> None:
        # Read, not mapped: a mapped file would count twice against memory while it is copied.
        with safe_open(path, "np", backend="pread") as file:
            self._weights = {
                name: file.get_tensor(name).astype(np.float16, copy=False)
                for name in file.offset_keys()
                if name != WORD_VECTORS
            }
        # A third of the model is this table, so it stays on disk and only rows in use are read.
        self._words = safe_open(path, "np").get_slice(WORD_VECTORS)  # type: ignore[no-untyped-call]
        encoder = _under(self._weights, "deberta.encoder.")
        self._layers = [_under(encoder, f"layer.{number}.") for number in range(layers)]
        distances = _normalised(encoder["rel_embeddings.weight"], encoder)
        self._distances = [_projected(distances, layer) for layer in self._layers]
        graph = resources.files("byline.models").joinpath("data/deberta-layer.onnx").read_bytes()
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def run(self, ids: Sequence[int]) -> tuple[Floats, Floats]:
        """The logits, and the last state of every token."""
        words = np.concatenate([self._words[id_ : id_ + 1] for id_ in ids])
        states = _normalised(words, _under(self._weights, "deberta.embeddings."))
        buckets = _distance_buckets(len(ids))
        in_reach = slice(buckets.min(), buckets.max() + 1)
        distances = np.repeat([buckets - buckets.min()], words.shape[1] // HEAD_WIDTH, axis=0)
        for layer, projected in zip(self._layers, self._distances, strict=True):
            near = {name: table[..., in_reach] for name, table in projected.items()}
            feed = {"states": states, "distances": distances, **near, **layer}
            (states,) = self._session.run(None, feed)
        pooled = _linear(states[0], self._weights, "pooler.dense")
        pooled *= [(1 + math.erf(value / math.sqrt(2))) / 2 for value in pooled]
        return _linear(pooled, self._weights, "classifier"), states


def _under(weights: Weights, prefix: str) -> Weights:
    return {name.removeprefix(prefix): weights[name] for name in weights if name.startswith(prefix)}


def _linear(x: Floats, weights: Weights, name: str) -> Floats:
    out: Floats = x @ weights[f"{name}.weight"].astype(np.float32).T + weights[f"{name}.bias"]
    return out


def _normalised(rows: NDArray[Any], weights: Weights) -> Floats:
    x = rows.astype(np.float32)
    x = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + EPSILON)
    return np.asarray(x * weights["LayerNorm.weight"] + weights["LayerNorm.bias"])


def _projected(distances: Floats, layer: Weights) -> dict[str, Floats]:
    """A layer's view of each distance, head by head. It is the same for every text."""
    return {
        name: np.ascontiguousarray(
            _linear(distances, layer, f"attention.self.{part}_proj").T
        ).reshape(-1, HEAD_WIDTH, len(distances))
        for name, part in (("distance_keys", "key"), ("distance_queries", "query"))
    }


def _distance_buckets(length: int) -> NDArray[np.int64]:
    """DeBERTa's relative positions: exact up to 128 tokens apart, logarithmic beyond."""
    distance = np.arange(length)[:, np.newaxis] - np.arange(length)
    far = np.ceil(np.log(np.maximum(abs(distance), 128) / 128) / np.log(511 / 128) * 127) + 128
    buckets = np.where(abs(distance) <= 128, distance, np.sign(distance) * far)
    return np.array(np.clip(buckets + 256, 0, 511), np.int64)
