"""The entailment checker: does this evidence imply this sentence?"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from byline.errors import ModelError
from byline.models.deberta import Deberta, Floats, is_deberta
from byline.models.hub import ModelFiles

DEFAULT = ModelFiles(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    {
        "config.json": "7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d",
        "tokenizer.json": "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a",
        "model.safetensors": "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b",
    },
)
MOST_TOKENS = 512

# From token ids and their types to the logits, and each token's last state if it shows them.
Network = Callable[[Sequence[int], Sequence[int]], tuple[Floats, Floats | None]]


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
            self._run = _open(files, config)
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
            logits, states = self._run(encoding.ids, encoding.type_ids)
        except Exception as error:
            raise self._unusable(error) from error
        odds = np.exp(logits - logits.max())
        support = float(odds[self._entailment] / odds.sum())
        if states is None or self._files != DEFAULT:
            return Reading(support)
        # The default model cuts at spaces first, so each word's tokens can be counted alone.
        lengths = [self._count_tokens(word) for word in claim.split()]
        of_claim = states[-1 - sum(lengths) : -1]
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


def _open(files: ModelFiles, config: dict[str, Any]) -> Network:
    """DeBERTa-v3 runs from its weights. Any other model must bring its own ONNX file."""
    own = ["model.safetensors"] if is_deberta(config) else []
    path = files.get(*own, "onnx/model.onnx", "model.onnx")
    if path.suffix == ".safetensors":
        network = Deberta(path, config["num_hidden_layers"], _options())
        return lambda ids, _types: network.run(ids)
    session = onnxruntime.InferenceSession(path, _options(), providers=["CPUExecutionProvider"])

    def run(ids: Sequence[int], types: Sequence[int]) -> tuple[Floats, None]:
        given = {"input_ids": ids, "token_type_ids": types, "attention_mask": [1] * len(ids)}
        feed = {each.name: np.array([given[each.name]], np.int64) for each in session.get_inputs()}
        return session.run(None, feed)[0][0], None

    return run


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # Spinning threads would take the cores from the chat model between two sentences.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options
