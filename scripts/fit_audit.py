"""Fit the audit's score, print its cross-validated curve, and write audit/weights.json.

usage: python scripts/fit_audit.py DATA [CACHE]   (needs scipy)

DATA/claims/*.jsonl hold rows of `source`, `claim` and `supported`. CACHE is a file that keeps
the checker's readings between runs. No source is ever on both sides of a fold.
"""

import random
import shelve
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

import msgspec
import numpy as np
from scipy import optimize, sparse, special

from byline.audit import support
from byline.audit.batch import Row
from byline.audit.case import Case
from byline.audit.features import WordFeatures
from byline.audit.premise import hypothesis, premise
from byline.audit.rules import CLAIM_RULES
from byline.audit.words import read_words, split_sentences
from byline.models.checker import OnnxChecker, Reading

OWN_CASES = Path(__file__).parents[1] / "tests/audit/cases/fitted.jsonl"
FOLDS, SHUFFLES = 5, 5
# The checker's 1,024 states would overfit so little data unless held far tighter than the rest.
STATE_SCALE = 0.04
# What a wrong claim weighs against a right one. RAGTruth's errors are the ones that a model makes
# unasked; the others' were planted, and are easier to find.
COSTS = {"ragtruth_sent": 3, "summedits_news": 0.5, "bump": 0.25}
ROWS_A_SIDE = 150
THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)


class Labelled(Row, frozen=True, kw_only=True):
    supported: bool


@dataclass
class Sentence:
    """`span` is its rows in the table of every word."""

    reading: Reading
    is_entailed: bool
    span: range


@dataclass
class Claim:
    """One that breaks a rule never reaches the checker, and has no sentences."""

    group: str
    row: Labelled
    words: list[str]
    sentences: list[Sentence]

    @property
    def origin(self) -> str:
        return self.row.publisher or self.row.source


class CachedChecker:
    def __init__(self, cache: shelve.Shelf) -> None:
        self._cache, self._checker = cache, OnnxChecker()

    def read(self, evidence: str, claim: str) -> Reading:
        key = f"{evidence}\n{claim}"
        if key not in self._cache:
            self._cache[key] = self._checker.read(evidence, claim)
        return self._cache[key]


def read_claims(paths: list[Path], checker: CachedChecker) -> tuple[list[Claim], np.ndarray]:
    """The claims, and the inputs of all their words."""
    claims, table = [], []

    def read(case: Case) -> Sentence:
        judged, reading = support.read(case, checker)
        start = len(table)
        table.extend(support.word_inputs(judged, premise(case), reading))
        return Sentence(reading, support.is_entailed(case, reading), range(start, len(table)))

    for path in paths:
        for row in msgspec.json.Decoder(Labelled).decode_lines(path.read_bytes()):
            cases = [Case(text, (row.evidence,)) for text in split_sentences(row.claim)]
            words = [word.plain for case in cases for word in read_words(hypothesis(case))]
            is_faulty = any(any(rule(case)) for case in cases for rule in CLAIM_RULES.values())
            claims.append(Claim(path.stem, row, words, [] if is_faulty else [*map(read, cases)]))
    return claims, np.array(table)


def find_suspects(claims: list[Claim], words: int) -> sparse.csr_array:
    """Each claim's words; for a wrong one that edits a right one, only those that it changed."""
    rights = defaultdict(list)
    for claim in claims:
        rights[claim.row.source] += [claim.words] * claim.row.supported
    suspects = sparse.lil_array((len(claims), words))
    for number, claim in enumerate(claims):
        rows = [row for sentence in claim.sentences for row in sentence.span]
        innocent = set()
        for right in rights[claim.row.source] if rows and not claim.row.supported else ():
            edit = SequenceMatcher(None, claim.words, right, autojunk=False)
            for start, _, size in edit.get_matching_blocks() if edit.ratio() > 0.6 else ():
                innocent.update(rows[start : start + size] if size > 1 else ())
        suspects[number, [row for row in rows if row not in innocent] or rows] = 1
    return suspects.tocsr()


def find_shares(claims: list[Claim]) -> np.ndarray:
    """What each claim weighs, so that no source with many edits and no large set rules the fit."""
    keys = [(claim.row.source, claim.row.supported) for claim in claims]
    counts = Counter(key for key, claim in zip(keys, claims, strict=True) if claim.sentences)
    shares = np.array([max(1, counts[key]) ** -0.5 for key in keys])
    shares *= [bool(claim.sentences) for claim in claims]
    for group, cost in COSTS.items():
        for is_right in (False, True):
            side = [(claim.group, claim.row.supported) == (group, is_right) for claim in claims]
            shares[side] *= ROWS_A_SIDE / shares[side].sum() * cost ** (-0.5 if is_right else 0.5)
    return shares


def fit(inputs, suspects, is_right, shares) -> np.ndarray:
    """A claim is right when none of its words is wrong."""
    prior = -4

    def loss(weights):
        doubts = inputs @ weights.astype(np.float32) + prior
        expected = suspects @ np.logaddexp(0, doubts) + 1e-6
        cost = shares @ np.where(is_right, expected, -np.log(-np.expm1(-expected)))
        slope = shares * np.where(is_right, 1, -1 / np.expm1(np.minimum(expected, 50)))
        slope = (suspects.T @ slope * special.expit(doubts)).astype(np.float32)
        return cost + weights @ weights / 2, slope @ inputs + weights

    start, options = np.zeros(inputs.shape[1]), {"maxiter": 60}
    weights = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    weights[0] += prior
    return weights


def deal_folds(claims: list[Claim], seed: int) -> np.ndarray:
    origins = list(dict.fromkeys((claim.group, claim.origin) for claim in claims))
    random.Random(seed).shuffle(origins)
    origins.sort(key=lambda origin: origin[0])
    folds = {origin: number % FOLDS for number, (_, origin) in enumerate(origins)}
    return np.array([folds[claim.origin] for claim in claims])


def score(claim: Claim, doubts: np.ndarray) -> float:
    scores = (support.score(each.reading, doubts[each.span]) for each in claim.sentences)
    return min(scores, default=0)


def main(data: Path, cache_file: Path) -> None:
    with shelve.open(cache_file) as cache:
        paths = [*sorted(data.glob("claims/*.jsonl")), OWN_CASES]
        claims, raw = read_claims(paths, CachedChecker(cache))
    is_state = np.arange(raw.shape[1]) >= 2 + len(WordFeatures._fields)
    centre = np.where(is_state, raw.mean(axis=0), 0).astype(np.float32)
    scale = np.where(is_state, STATE_SCALE / (raw.std(axis=0) + 1e-6), 1).astype(np.float32)
    inputs = (raw - centre) * scale
    labelled = inputs, find_suspects(claims, len(raw)), [claim.row.supported for claim in claims]
    shares = find_shares(claims)

    scores = []
    for seed in range(SHUFFLES):
        folds = deal_folds(claims, seed)
        doubts = [inputs @ fit(*labelled, shares * (folds != fold)) for fold in range(FOLDS)]
        scores.append([score(claim, doubts[n]) for claim, n in zip(claims, folds, strict=True)])
    print_curve(claims, np.array(scores))

    weights = fit(*labelled, shares) * scale
    weights[0] -= weights @ centre
    encoded = msgspec.json.encode(weights.round(5).tolist())
    Path(support.__file__).with_name("weights.json").write_bytes(encoded)


def print_curve(claims: list[Claim], scores: np.ndarray) -> None:
    """`scores` has a row for each shuffle of the folds, and the curve is their mean."""
    groups = np.array([claim.group for claim in claims])
    is_right = np.array([claim.row.supported for claim in claims])
    lawful = np.array([bool(claim.sentences) for claim in claims])
    entailed = lawful & [all(each.is_entailed for each in claim.sentences) for claim in claims]
    policies = {
        "rules alone": lawful,
        **{f"no entailment, score {least}": scores >= least for least in (0.05, 0.2, 0.5)},
        "entailment": entailed,
        **{f"entailment, score {least}": entailed & (scores >= least) for least in THRESHOLDS},
    }
    names = list(dict.fromkeys(groups))
    print("wrong passed / right kept", *names, sep=" | ")
    for policy, passed in policies.items():
        rates = [
            [passed[..., (groups == name) & (is_right == side)].mean() for side in (False, True)]
            for name in names
        ]
        print(policy, *(f"{wrong:.1%} / {right:.0%}" for wrong, right in rates), sep=" | ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else f"{scratch}/readings"))
