"""A desk as each released format wrote it. Never regenerate one: add the next beside it."""

import json
import shutil
from pathlib import Path


def test_a_desk_of_format_1_opens_whole(tmp_path, byline):
    desk = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "desk")
    assert "The record holds" in byline("--desk", desk, "verify")[1]
    drafts = byline("--desk", desk, "drafts", "--json")[1].splitlines()
    assert [json.loads(line)["state"] for line in drafts] == ["published", "published"]
    assert len(byline("--desk", desk, "facts", "--json")[1].splitlines()) == 13
