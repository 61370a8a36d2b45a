import json

import pytest

from tests.fakes.checker import ScriptedChecker
from tests.fakes.web import LOOPBACK, PARAGRAPHS, Site

RIGHT, WRONG = "The plant stores 120 MWh.", "The plant stores 210 MWh."


@pytest.fixture(autouse=True)
def scripted(monkeypatch, tmp_path):
    monkeypatch.setattr("byline.models.checker.OnnxChecker", lambda files: ScriptedChecker())
    monkeypatch.chdir(tmp_path)
    (tmp_path / "source.txt").write_text("\n\n".join(PARAGRAPHS), encoding="utf-8")


def test_each_sentence_is_printed_with_its_evidence(byline):
    code, out, err = byline("check", f"{RIGHT} {WRONG}", "--source", "source.txt")
    assert code == 1
    assert f"pass  {RIGHT}\n      > {PARAGRAPHS[1]}" in out
    assert f"FAIL  {WRONG}\n      number: 210 MWh is not in the source" in out
    assert "1 of 2 sentences passed" in err


def test_a_wrapped_file_with_a_list_reads_as_its_sentences(byline, tmp_path):
    text = f"# Harbour Works\r\n\r\n- The plant\r\n  stores 120 MWh.\r\n- {RIGHT}\r\n"
    (tmp_path / "post.md").write_bytes(text.encode("utf-8-sig"))
    code, out, _ = byline("check", "post.md", "--source", "source.txt", "--json")
    assert code == 0
    sentences = [json.loads(line)["sentence"] for line in out.splitlines()]
    assert sentences == ["Harbour Works", RIGHT, RIGHT]


def test_a_page_is_fetched_under_the_desks_rules(byline, make_desk):
    make_desk(LOOPBACK)
    body = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
    with Site() as site:
        url = site.put("/a", f"<html><body><article>{body}</article></body></html>")
        assert byline("--desk", "desk", "check", RIGHT, "--source", url)[0] == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["post.txt", "--source", "source.txt"], "cannot read post.txt"),
        ([RIGHT, "--source", "gone.html"], "gone.html"),
        ([RIGHT], "--source"),
    ],
)
def test_a_missing_input_is_named(byline, words, cause):
    code, _, err = byline("check", *words)
    assert code == 1
    assert cause in err


def test_a_batch_gets_one_line_a_row_and_exits_0(byline, tmp_path):
    rows = [
        {"source": PARAGRAPHS[1] + "\u2028", "claim": c, "title": None} for c in (RIGHT, WRONG, "")
    ]
    text = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    (tmp_path / "rows.jsonl").write_bytes(text.encode("utf-8-sig"))
    code, out, _ = byline("check", "--jsonl", "rows.jsonl")
    results = [json.loads(line) for line in out.splitlines()]
    assert code == 0
    assert [result["passed"] for result in results] == [True, False, False]
    assert results[1]["problems"] == ["number: 210 MWh is not in the source"]


@pytest.mark.parametrize("line", ['{"source": "A."}', "[1]", '{"source": "A.", "cla', "[" * 9999])
def test_a_bad_row_is_named_before_any_is_judged(byline, tmp_path, line):
    (tmp_path / "rows.jsonl").write_text(f'{{"source": "A.", "claim": "A."}}\n{line}', "utf-8")
    code, out, err = byline("check", "--jsonl", "rows.jsonl")
    assert (code, out) == (1, "")
    assert "rows.jsonl, line 2" in err
