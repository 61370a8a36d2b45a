"""The whole audit of a sentence, against one bare pass of its checker over the same evidence."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.ratio import Ratio
from byline.audit.auditor import Auditor
from byline.audit.batch import read_rows
from byline.audit.case import Case
from byline.audit.premise import premise
from byline.audit.words import split_sentences
from byline.config.auditing import AuditSettings
from byline.models.checker import OnnxChecker

ROWS_A_SET = 15
PEAK_MEMORY = """
import resource
from byline.models.checker import OnnxChecker
from byline.audit.auditor import Auditor, Evidence
from byline.config.auditing import AuditSettings
checker = OnnxChecker()
Auditor(AuditSettings(), checker).check_claim("It works.", [Evidence("It works.")])
checker.read("word " * 490, "It works.")
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak * 1024 / 1e9)
"""


def measure(data: Path, scratch: Path) -> Iterator[Ratio]:
    checker = OnnxChecker()
    auditor = Auditor(AuditSettings(), checker)
    whole, bare = [], []
    for path in sorted(data.glob("claims/*.jsonl")):
        rows = read_rows(path)
        for row in rows[:: max(1, len(rows) // ROWS_A_SET)]:
            sentence = split_sentences(row.claim)[0]
            started = time.perf_counter()
            judgement = auditor.check_claim(sentence, [row.evidence])
            audited = time.perf_counter() - started
            # A sentence that a rule rejects costs no pass at all, and would flatter the median.
            if all(finding.check == "entailment" for finding in judgement.findings):
                shown = premise(Case(sentence, (row.evidence,)))
                started = time.perf_counter()
                checker.read(shown, sentence)
                bare.append(time.perf_counter() - started)
                whole.append(audited)
    yield Ratio("audit of a sentence", median(whole), median(bare), within=1.5)
    peak = float(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY]))
    yield Ratio("peak memory of the audit", peak, 1.5, unit="GB", within=1)
