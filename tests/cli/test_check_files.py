import pytest

from tests.fakes.checker import ScriptedChecker
from tests.fakes.web import PARAGRAPHS

RIGHT = "The plant stores 120 MWh."


@pytest.fixture(autouse=True)
def scripted(monkeypatch, tmp_path):
    monkeypatch.setattr("byline.models.checker.OnnxChecker", lambda files: ScriptedChecker())
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["notes", "notes.rst", "NOTES.TXT"])
def test_a_source_of_plain_text_may_have_any_name(byline, tmp_path, name):
    (tmp_path / name).write_bytes("\r\n\r\n".join(PARAGRAPHS).encode("utf-8-sig"))
    assert byline("check", RIGHT, "--source", name)[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_saved_page_may_have_any_name(byline, tmp_path, encoding):
    body = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
    (tmp_path / "saved").write_text(f"<html><body>{body}</body></html>", encoding=encoding)
    code, out, _ = byline("check", RIGHT, "--source", "saved")
    assert code == 0 and "<p>" not in out


def test_an_empty_source_is_named(byline, tmp_path):
    (tmp_path / "empty.txt").write_text("\n", encoding="utf-8")
    assert "empty.txt has no text" in byline("check", RIGHT, "--source", "empty.txt")[2]


def test_a_missing_file_with_a_space_in_its_name_is_no_sentence(byline, tmp_path):
    (tmp_path / "source.txt").write_text(RIGHT, encoding="utf-8")
    assert "cannot read my post.md" in byline("check", "my post.md", "--source", "source.txt")[2]


def test_a_sentence_may_end_with_a_files_name(byline, tmp_path):
    sentence = "The plant lists its twelve turbines in README.md"
    (tmp_path / "source.txt").write_text(sentence, encoding="utf-8")
    assert byline("check", sentence, "--source", "source.txt")[0] == 0
