import json
from pathlib import Path

import pytest

from byline.audit.auditor import Auditor, Evidence
from byline.audit.batch import read_rows
from byline.config.auditing import AuditSettings
from byline.errors import ModelError
from byline.models.checker import DEFAULT, OnnxChecker
from tests import parts

HELD_OUT = Path(__file__).parent / "cases/held_out.jsonl"
RAISED = "Norvane has raised $1.2 billion from a group of pension funds."


@pytest.fixture(scope="module")
def checker():
    parts.hub_models()
    return OnnxChecker()


def test_a_folder_with_no_entailment_model_is_refused_with_the_cause(tmp_path):
    (tmp_path / "config.json").write_text('{"id2label": {"0": "happy"}}', encoding="utf-8")
    auditor = Auditor(AuditSettings(checker=str(tmp_path)))
    with pytest.raises(ModelError, match=r"no label named entailment.*audit\.checker"):
        auditor.check_claim("It works.", [Evidence("It works.")])


@pytest.mark.real
@pytest.mark.parametrize(("repeats", "support"), [(1, 2.4644e-04), (16, 1.3888e-03)])
def test_the_bundled_graph_gives_pytorchs_answers(checker, repeats, support):
    reading = checker.read(RAISED * repeats, "Norvane raised money in Paris.")
    assert reading.support == pytest.approx(support, rel=1e-3)
    assert reading.states.shape == (5, 1024)


@pytest.mark.real
def test_evidence_too_long_to_read_supports_nothing(checker):
    assert checker.read(RAISED * 40, RAISED).support == 0


@pytest.mark.real
def test_cases_that_nothing_was_fitted_to_are_judged_within_the_targets(checker):
    auditor = Auditor(AuditSettings(), checker)
    labels = [json.loads(line)["supported"] for line in HELD_OUT.read_bytes().splitlines()]
    passed = {True: [], False: []}
    # Every wrong case, but a sample of the right ones: each costs a forward pass.
    for number, (row, label) in enumerate(zip(read_rows(HELD_OUT), labels, strict=True)):
        if label and number % 3:
            continue
        passed[label].append(auditor.check_claim(row.claim, [row.evidence]).passed)
    assert sum(passed[False]) <= 0.02 * len(passed[False])
    assert sum(passed[True]) >= 0.85 * len(passed[True])


@pytest.mark.real
def test_a_long_sentence_follows_from_itself(checker):
    text = (
        "Norvane has put round-the-clock monitoring for leaks and fires in place across all the "
        "engine rooms of its fleet, including the ones that it uses for training and trials."
    )
    assert Auditor(AuditSettings(), checker).check_claim(text, [Evidence(text)]).passed


@pytest.mark.real
def test_a_folder_of_weights_replaces_the_checker(checker):
    folder = DEFAULT.get("config.json").parent
    auditor = Auditor(AuditSettings(checker=str(folder)))
    assert auditor.check_claim("Norvane has raised $1.2B.", [Evidence(RAISED)]).passed
    assert not auditor.check_claim("Norvane has spent $1.2B.", [Evidence(RAISED)]).passed
