import hashlib
import pickle
import subprocess
import sys

import numpy as np
import pytest

from byline.errors import ModelError
from byline.models.tiny.checkpoint import (
    MAX_BYTES,
    SHIPPED,
    Checkpoint,
    load_checkpoint,
    save_checkpoint,
    sidecar_of,
)
from byline.models.tiny.sampler import Reader
from byline.models.tiny.verse import compose_verse, is_blocked, tidy_verse


@pytest.fixture
def copy(tmp_path):
    path = tmp_path / "voice.safetensors"
    save_checkpoint(load_checkpoint(SHIPPED), path)
    return path


def test_shipped_voice_writes_short_lines_that_depend_on_the_seed():
    verse = compose_verse(None, 1)
    assert 400 < len(verse) <= 800
    assert {"the", "and"} <= set(verse.lower().split())
    assert verse == compose_verse(None, 1) != compose_verse(None, 2)


def test_sampling_imports_no_pytorch():
    program = (
        "import sys; sys.modules['torch'] = None;"
        "from byline.models.tiny.verse import compose_verse; print(compose_verse(None, 1))"
    )
    assert len(subprocess.check_output([sys.executable, "-c", program])) > 400


def test_reading_piece_by_piece_equals_reading_at_once():
    voice = load_checkpoint(SHIPPED)
    piecewise = Reader(voice)
    piecewise.read([20, 41, 50])
    assert np.allclose(piecewise.read([1]), Reader(voice).read([20, 41, 50, 1]), atol=1e-4)


def test_altered_checkpoint_is_refused(copy):
    copy.write_bytes(copy.read_bytes()[:-2] + b"no")
    with pytest.raises(ModelError, match="does not match the SHA-256"):
        compose_verse(copy, 1)


@pytest.mark.parametrize("lost", ["voice.safetensors", "voice.safetensors.sha256"])
def test_missing_file_is_named(copy, lost):
    copy.with_name(lost).unlink()
    with pytest.raises(ModelError, match=f"cannot read .*{lost}:"):
        compose_verse(copy, 1)


def test_sidecar_saved_on_windows_is_read(copy):
    digest = hashlib.sha256(copy.read_bytes()).hexdigest().upper()
    sidecar_of(copy).write_text(f"{digest}\r\n", encoding="utf-8-sig")
    assert load_checkpoint(copy).alphabet == load_checkpoint(SHIPPED).alphabet


@pytest.mark.parametrize(
    ("data", "reason"),
    [(pickle.dumps({"weights": 1}), "not a voice checkpoint"), (bytes(MAX_BYTES + 1), "is over")],
    ids=["pickle", "large"],
)
def test_other_files_are_refused_even_with_a_true_sidecar(copy, data, reason):
    copy.write_bytes(data)
    sidecar_of(copy).write_text(hashlib.sha256(data).hexdigest(), encoding="utf-8")
    with pytest.raises(ModelError, match=reason):
        compose_verse(copy, 1)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [(lambda w: w[:3], "another shape"), (lambda w: w * np.nan, "cannot run")],
)
def test_weights_that_cannot_run_are_refused(copy, spoil, reason):
    voice = load_checkpoint(copy)
    spoilt = {"predict.weight": spoil(voice.weights["predict.weight"])}
    save_checkpoint(Checkpoint(voice.alphabet, voice.weights | spoilt), copy)
    with pytest.raises(ModelError, match=reason):
        compose_verse(copy, 1)


def test_voice_that_writes_only_blocked_lines_fails(copy, monkeypatch):
    monkeypatch.setattr("byline.models.tiny.verse.MAX_CHARACTERS", 100)
    voice = load_checkpoint(copy)
    save_checkpoint(Checkpoint("\n".ljust(len(voice.alphabet), "7"), voice.weights), copy)
    with pytest.raises(ModelError, match="blocklist"):
        compose_verse(copy, 1)


@pytest.mark.parametrize(
    "line", ["I'll KILL him", "thou múrderer", "costs 40 crowns", "see example.org", "ask @ada"]
)
def test_blocklist_catches_words_figures_links_and_mentions(line):
    assert is_blocked(line)


def test_blocklist_leaves_words_that_merely_contain_one():
    assert not is_blocked("Her skill shall pass the title to a stable change.")


def test_verse_loses_speakers_blocked_lines_and_its_ragged_end():
    sampled = "KING ODO:\nGood morrow,\nI slew the cook,\nsweet sun.\n\nNurse:\nAy! And so\nwe wa"
    assert tidy_verse(sampled) == "Good morrow,\nsweet sun.\n\nAy!"
