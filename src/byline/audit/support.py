"""Whether the checker supports a claim: by its verdict, and by a fitted doubt about each word.

`scripts/fit_audit.py` writes the weights, and docs/audit.md gives the curve behind the thresholds.
"""

from functools import cache
from importlib import resources
from typing import NamedTuple

import msgspec
import numpy as np

from byline.audit.case import Case
from byline.audit.features import word_features
from byline.audit.premise import hypothesis, premise
from byline.audit.words import split_sentences
from byline.models.checker import Checker, Reading
from byline.models.deberta import Floats

LEAST_SCORE = 0.85
LEAST_ENTAILMENT = 0.98
# Cited facts hold all that a claim may say, so the checker has less excuse for doubt.
LEAST_CITED_ENTAILMENT = 0.993


class Support(NamedTuple):
    passed: bool
    score: float
    weakest: str


def weigh(case: Case, checker: Checker) -> Support:
    """One forward pass. Nothing was fitted to another checker, so its verdict is the only test."""
    judged, reading = read(case, checker)
    words = judged.claim.words
    if reading.states is None or not words:
        return Support(reading.support >= LEAST_ENTAILMENT, reading.support, "")
    doubts = word_inputs(judged, premise(case), reading) @ _weights()
    found = score(reading, doubts)
    passed = is_entailed(case, reading) and found >= LEAST_SCORE
    return Support(passed, found, words[int(doubts.argmax())].text)


def read(case: Case, checker: Checker) -> tuple[Case, Reading]:
    """The claim as the checker was shown it, and what the checker made of it."""
    judged = Case(hypothesis(case), case.evidence)
    return judged, checker.read(premise(case), judged.claim.text)


def is_entailed(case: Case, reading: Reading) -> bool:
    """The checker doubts any long sentence a little, even when it is the evidence's own."""
    if hypothesis(case) in (each.replace('"', "") for each in split_sentences(premise(case))):
        return True
    return reading.support >= (LEAST_CITED_ENTAILMENT if case.is_cited else LEAST_ENTAILMENT)


def score(reading: Reading, doubts: Floats) -> float:
    """The chance that the verdict holds and no word is wrong. A doubt is a word's log odds."""
    return reading.support * float(np.exp(-np.logaddexp(0, doubts).sum()))


def word_inputs(case: Case, shown: str, reading: Reading) -> Floats:
    """A row for each word: a bias, the verdict, the word's features and the checker's state."""
    assert reading.states is not None
    text, words = case.claim.text, case.claim.words
    states = reading.states[[text.count(" ", 0, word.start) for word in words]]
    rows = [(1, _log_odds(reading), *features) for features in word_features(case, shown)]
    return np.hstack([np.array(rows, np.float32), states])


def _log_odds(reading: Reading) -> float:
    """Scaled to about the range of the other inputs."""
    support = min(max(reading.support, 1e-6), 1 - 1e-6)
    return float(np.log(support / (1 - support))) / 3


@cache
def _weights() -> list[float]:
    data = resources.files("byline.audit").joinpath("weights.json").read_bytes()
    return msgspec.json.decode(data, type=list[float])
