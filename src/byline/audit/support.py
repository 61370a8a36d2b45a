"""One score for a claim, from the checker's verdict and a fitted doubt about each word.

`scripts/fit_audit.py` writes the weights, and docs/audit.md gives the curve behind the threshold.
"""

from functools import cache
from importlib import resources
from typing import NamedTuple

import msgspec
import numpy as np

from byline.audit.case import Case
from byline.audit.features import word_features
from byline.audit.premise import hypothesis, premise
from byline.models.checker import Checker, Floats, Reading

LEAST_SCORE = 0.8
# A claim on cited facts must clear both. Nothing was fitted to another checker, so for one this is
# the only test.
LEAST_ENTAILMENT = 0.98


class Weights(msgspec.Struct, frozen=True):
    word: list[float]
    sentence: list[float]


class Support(NamedTuple):
    passed: bool
    score: float
    weakest: str


def weigh(case: Case, checker: Checker) -> Support:
    """One forward pass."""
    shown, judged = premise(case), Case(hypothesis(case), case.evidence)
    reading = checker.read(shown, judged.claim.text)
    words, is_entailed = judged.claim.words, reading.support >= LEAST_ENTAILMENT
    if reading.states is None or not words:
        return Support(is_entailed, reading.support, "")
    doubts = word_inputs(judged, shown, reading) @ _weights().word
    odds = sentence_inputs(reading, doubts, case.is_cited) @ _weights().sentence
    score = float(1 / (1 + np.exp(-odds)))
    passed = score >= LEAST_SCORE and (is_entailed or not case.is_cited)
    return Support(passed, score, words[int(doubts.argmax())].text)


def word_inputs(case: Case, shown: str, reading: Reading) -> Floats:
    """A row for each word: a bias, the verdict, the word's features and the checker's state."""
    assert reading.states is not None
    text, words = case.claim.text, case.claim.words
    states = reading.states[[text.count(" ", 0, word.start) for word in words]]
    rows = [(1, _log_odds(reading), *features) for features in word_features(case, shown)]
    return np.hstack([np.array(rows, np.float32), states])


def sentence_inputs(reading: Reading, doubts: Floats, is_cited: bool) -> Floats:
    """Cited facts get weights of their own: with no search to go wrong, the verdict says more."""
    # The log of the number of wrong words to expect.
    doubt = np.log(np.logaddexp(0, doubts).sum() + 1e-6)
    inputs = np.array([1, _log_odds(reading), doubt], np.float32)
    return np.concatenate([inputs, inputs * is_cited])


def _log_odds(reading: Reading) -> float:
    """Scaled to about the range of the other inputs."""
    support = min(max(reading.support, 1e-6), 1 - 1e-6)
    return float(np.log(support / (1 - support))) / 3


@cache
def _weights() -> Weights:
    data = resources.files("byline.audit").joinpath("weights.json").read_bytes()
    return msgspec.json.decode(data, type=Weights)
