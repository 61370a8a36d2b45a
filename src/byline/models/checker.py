"""The entailment checker: does this evidence imply this sentence?"""

import gzip
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from byline.errors import ModelError
from byline.models.hub import ModelFiles

DEFAULT = ModelFiles(
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    {
        "config.json": "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
        "tokenizer.json": "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
        "model.safetensors": "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    },
)
MOST_TOKENS = 512
WORD_VECTORS = "deberta.embeddings.word_embeddings.weight"
# What the bundled graph computes. Any other model must bring its own ONNX file.
BUNDLED = {
    "model_type": "deberta-v2", "hidden_size": 768, "num_hidden_layers": 12,
    "position_buckets": 256, "share_att_key": True,
}  # fmt: skip

Floats = NDArray[np.float32]
Network = Callable[[Sequence[int], Sequence[int]], Sequence[Floats]]


@dataclass(frozen=True)
class Reading:
    """`support` is the probability of entailment.

    Only the default model gives `states`, one row for each word of the claim, because
    only for that model is there a fitted way to read them.
    """

    support: float
    states: Floats | None = None


class Checker(Protocol):
    def read(self, evidence: str, claim: str) -> Reading: ...


class OnnxChecker:
    def __init__(self, files: ModelFiles = DEFAULT) -> None:
        self._files = files
        try:
            config = json.loads(files.get("config.json").read_bytes())
            labels = {name.lower(): int(at) for at, name in config.get("id2label", {}).items()}
            if "entailment" not in labels:
                raise ValueError("its config.json has no label named entailment")
            self._entailment = labels["entailment"]
            if len(labels) == 3 and BUNDLED.items() <= config.items():
                self._run = _open_weights(files.get("model.safetensors"))
            else:
                self._run = _open_onnx(files.get("onnx/model.onnx", "model.onnx"))
            self._tokenizer = Tokenizer.from_file(files.get("tokenizer.json")).compile()
        except ModelError:
            raise
        except Exception as error:  # ONNX Runtime's errors share no base class.
            raise self._unusable(error) from error

    def read(self, evidence: str, claim: str) -> Reading:
        # A page that spells out [SEP] must not be able to end the evidence early.
        encoding = self._tokenizer.encode(
            (evidence, claim), encode_special_tokens=True, padding=None, truncation=None
        )
        if len(encoding) > MOST_TOKENS:
            return Reading(0.0)
        try:
            logits, *states = self._run(encoding.ids, encoding.type_ids)
        except Exception as error:
            raise self._unusable(error) from error
        odds = np.exp(logits[0] - logits.max())
        support = float(odds[self._entailment] / odds.sum())
        if self._files != DEFAULT:
            return Reading(support)
        # The default model cuts at spaces first, so each word's tokens can be counted alone.
        lengths = [self._count_tokens(word) for word in claim.split()]
        of_claim = states[0][-1 - sum(lengths) : -1]
        words = np.split(of_claim, np.cumsum(lengths)[:-1])
        return Reading(support, np.stack([word.sum(axis=0) / max(1, len(word)) for word in words]))

    def _count_tokens(self, word: str) -> int:
        return len(
            self._tokenizer.encode(word, add_special_tokens=False, encode_special_tokens=True)
        )

    def _unusable(self, error: Exception) -> ModelError:
        return ModelError(
            f"{self._files.name} cannot serve as the checker ({error}); set audit.checker to an "
            "entailment model, or remove it to use the default"
        )


def _open_onnx(path: Path) -> Network:
    session = onnxruntime.InferenceSession(path, _options(), providers=["CPUExecutionProvider"])

    def run(ids: Sequence[int], types: Sequence[int]) -> Sequence[Floats]:
        given = {"input_ids": ids, "token_type_ids": types, "attention_mask": [1] * len(ids)}
        feed = {each.name: np.array([given[each.name]], np.int64) for each in session.get_inputs()}
        return [session.run(None, feed)[0]]

    return run


def _open_weights(path: Path) -> Network:
    with safe_open(path, "np") as file:
        names = [name for name in file.offset_keys() if name.endswith(("weight", "bias"))]
        names.remove(WORD_VECTORS)
        weights = [
            onnxruntime.OrtValue.ortvalue_from_numpy(file.get_tensor(name).astype(np.float32))
            for name in names
        ]
    options = _options()
    options.add_external_initializers(names, weights)
    graph = resources.files("byline.models").joinpath("data/deberta-v3-base.onnx.gz").read_bytes()
    session = onnxruntime.InferenceSession(
        gzip.decompress(graph), options, providers=["CPUExecutionProvider"]
    )
    # Half of the model is this table, so it stays on disk and only the rows in use are read.
    table = safe_open(path, "np").get_slice(WORD_VECTORS)  # type: ignore[no-untyped-call]

    def run(ids: Sequence[int], _types: Sequence[int]) -> Sequence[Floats]:
        buckets = _distance_buckets(len(ids))
        feed = {
            "words": np.concatenate([table[id_ : id_ + 1] for id_ in ids]).astype(np.float32),
            "buckets": np.arange(buckets.min(), buckets.max() + 1),
            "distances": np.repeat(buckets[np.newaxis] - buckets.min(), 12, axis=0),
        }
        return list(session.run(None, feed))

    return run


def _distance_buckets(length: int) -> NDArray[np.int64]:
    """DeBERTa's relative positions: exact up to 128 tokens apart, logarithmic beyond."""
    distance = np.arange(length)[:, np.newaxis] - np.arange(length)
    far = np.ceil(np.log(np.maximum(abs(distance), 128) / 128) / np.log(511 / 128) * 127) + 128
    buckets = np.where(abs(distance) <= 128, distance, np.sign(distance) * far)
    return np.array(np.clip(buckets + 256, 0, 511), np.int64)


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # Spinning threads would take the cores from the chat model between two sentences.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options
