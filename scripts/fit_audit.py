"""Fit the audit's score, print its cross-validated curve, and write audit/weights.json.

usage: python scripts/fit_audit.py DATA [CACHE]   (needs scipy)

DATA/claims/*.jsonl hold rows of `source`, `claim` and `supported`. CACHE is a file that keeps
the checker's readings between runs. No source is ever on both sides of a fold.
"""

import shelve
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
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
from byline.audit.words import split_sentences
from byline.models.checker import OnnxChecker, Reading

OWN_CASES = Path(__file__).parents[1] / "tests/audit/cases/fitted.jsonl"
FOLDS = 5
# The checker's 768 states would overfit so little data unless held far tighter than the rest.
STATE_SCALE = 0.05
COST_OF_A_WRONG_PASS = 3
THRESHOLDS = (0.05, 0.2, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9)


class Labelled(Row, frozen=True, kw_only=True):
    supported: bool


@dataclass
class Sentence:
    reading: Reading
    inputs: np.ndarray
    words: list[str]
    is_cited: bool
    breaks_a_rule: bool
    rows: range = range(0)


@dataclass
class Claim:
    group: str
    fold: int
    source: str
    is_right: bool
    sentences: list[Sentence]
    suspects: list[int] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence.words]


def read_claims(paths: list[Path], cache: shelve.Shelf) -> tuple[list[Claim], list[Sentence]]:
    checker, claims, sentences = OnnxChecker(), [], {}

    def read(case: Case) -> Sentence:
        shown, judged = premise(case), Case(hypothesis(case), case.evidence)
        key = f"{shown}\n{judged.claim.text}"
        if key not in cache:
            cache[key] = checker.read(shown, judged.claim.text)
        inputs = support.word_inputs(judged, shown, cache[key])
        is_faulty = any(any(rule(case)) for rule in CLAIM_RULES.values())
        words = [word.plain for word in judged.claim.words]
        return Sentence(cache[key], inputs, words, case.is_cited, is_faulty)

    for path in paths:
        rows = msgspec.json.Decoder(Labelled).decode_lines(path.read_bytes())
        origins = sorted({row.publisher or row.source for row in rows})
        for row in rows:
            cases = [Case(text, (row.evidence,)) for text in split_sentences(row.claim)]
            sentences |= {case: read(case) for case in cases if case not in sentences}
            fold = origins.index(row.publisher or row.source) % FOLDS
            parts = [sentences[case] for case in cases]
            claims.append(Claim(path.stem, fold, row.source, row.supported, parts))
    return claims, list(sentences.values())


def mark_suspects(claims: list[Claim]) -> None:
    """A wrong claim that edits a right one is wrong in the words that it changed."""
    rights = defaultdict(list)
    for claim in claims:
        rights[claim.source] += [claim.words] * claim.is_right
    for claim in claims:
        rows = [row for sentence in claim.sentences for row in sentence.rows]
        innocent = set()
        for right in [] if claim.is_right else rights[claim.source]:
            edit = SequenceMatcher(None, claim.words, right, autojunk=False)
            for start, _, size in edit.get_matching_blocks() if edit.ratio() > 0.6 else ():
                innocent.update(rows[start : start + size] if size > 1 else ())
        claim.suspects = [row for row in rows if row not in innocent] or rows


def minimise(loss, size: int, steps: int) -> np.ndarray:
    options = {"maxiter": steps}
    return optimize.minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", options=options).x


def fit_words(inputs: np.ndarray, claims: list[Claim]) -> np.ndarray:
    """A claim is right when none of its words is wrong."""
    pairs = [(at, row) for at, claim in enumerate(claims) for row in claim.suspects]
    shape = len(claims), len(inputs)
    bags = sparse.csr_matrix((np.ones(len(pairs)), tuple(zip(*pairs, strict=True))), shape)
    is_right = np.array([claim.is_right for claim in claims])
    prior = -4

    def loss(weights):
        doubts = inputs @ weights.astype(np.float32) + prior
        expected = bags @ np.logaddexp(0, doubts) + 1e-6
        cost = np.where(is_right, expected, -np.log(-np.expm1(-expected))).sum()
        slope = bags.T @ np.where(is_right, 1, -1 / np.expm1(np.minimum(expected, 50)))
        slope = (slope * special.expit(doubts)).astype(np.float32)
        return cost + weights @ weights / 2, slope @ inputs + weights

    weights = minimise(loss, inputs.shape[1], 80)
    weights[0] += prior
    return weights


def fit_sentences(inputs: list[np.ndarray], claims: list[Claim], used: np.ndarray) -> np.ndarray:
    """A claim scores as its weakest sentence. The loss is bounded, as some labels are wrong."""
    longest = max(map(len, inputs))
    table = np.stack([np.resize(rows, (longest, rows.shape[1])) for rows in inputs])
    is_right = np.array([claim.is_right for claim in claims])
    kinds = [(claim.group, claim.is_right) for claim in claims]
    sizes = {kind: kinds.count(kind) for kind in set(kinds)}
    share = np.array([100 / sizes[kind] for kind in kinds]) * used
    share *= np.where(is_right, 1, COST_OF_A_WRONG_PASS)

    def loss(weights):
        weakest = table[np.arange(len(table)), (table @ weights).argmin(axis=1)]
        fit = special.expit(weakest @ weights * np.where(is_right, 1, -1))
        slope = share * np.where(is_right, -1, 1) * np.sqrt(fit) * (1 - fit)
        cost = 2 * share @ (1 - np.sqrt(fit)) + 0.15 * weights @ weights
        return cost, slope @ weakest + 0.3 * weights

    return minimise(loss, table.shape[2], 200)


def main(data: Path, cache_file: Path) -> None:
    with shelve.open(cache_file) as cache:
        claims, sentences = read_claims([*sorted(data.glob("claims/*.jsonl")), OWN_CASES], cache)
    count = 0
    for sentence in sentences:
        sentence.rows = range(count, count := count + len(sentence.words))
    mark_suspects(claims)
    raw = np.concatenate([sentence.inputs for sentence in sentences])
    is_state = np.arange(raw.shape[1]) >= 2 + len(WordFeatures._fields)
    centre = np.where(is_state, raw.mean(axis=0), 0).astype(np.float32)
    scale = np.where(is_state, STATE_SCALE / (raw.std(axis=0) + 1e-6), 1).astype(np.float32)
    inputs = (raw - centre) * scale

    folds = np.array([claim.fold for claim in claims])
    held_out = [
        inputs @ fit_words(inputs, [c for c in claims if c.fold != n]) for n in range(FOLDS)
    ]
    summaries = [
        np.stack(
            [
                support.sentence_inputs(
                    each.reading, held_out[claim.fold][each.rows], each.is_cited
                )
                for each in claim.sentences
            ]
        )
        for claim in claims
    ]
    lawful = np.array([not any(s.breaks_a_rule for s in claim.sentences) for claim in claims])
    by_fold = [fit_sentences(summaries, claims, lawful & (folds != n)) for n in range(FOLDS)]
    odds = [(rows @ by_fold[fold]).min() for rows, fold in zip(summaries, folds, strict=True)]
    print_curve(claims, special.expit(odds), lawful)

    word = fit_words(inputs, claims) * scale
    word[0] -= word @ centre
    sentence = fit_sentences(summaries, claims, lawful)
    weights = support.Weights(word.round(5).tolist(), sentence.round(5).tolist())
    Path(support.__file__).with_name("weights.json").write_bytes(msgspec.json.encode(weights))


def print_curve(claims: list[Claim], scores: np.ndarray, lawful: np.ndarray) -> None:
    groups = np.array([claim.group for claim in claims])
    is_right = np.array([claim.is_right for claim in claims])
    verdicts = np.array([min(each.reading.support for each in claim.sentences) for claim in claims])
    entailed = lawful & (verdicts >= support.LEAST_ENTAILMENT)
    is_cited = np.array([claim.sentences[0].is_cited for claim in claims])
    policies = {
        "rules alone": lawful,
        **{f"rules, score {least}": lawful & (scores >= least) for least in THRESHOLDS},
        "rules, entailment": entailed,
        "shipped": np.where(is_cited, entailed, lawful) & (scores >= support.LEAST_SCORE),
    }
    names = list(dict.fromkeys(groups))
    print("wrong passed / right kept", *names, sep=" | ")
    for policy, passed in policies.items():
        shares = [
            [passed[(groups == name) & (is_right == side)].mean() for side in (0, 1)]
            for name in names
        ]
        print(policy, *(f"{wrong:.1%} / {right:.0%}" for wrong, right in shares), sep=" | ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else f"{scratch}/readings"))
