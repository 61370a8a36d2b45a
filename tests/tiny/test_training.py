import re
import sys

import numpy as np
import pytest

from byline.models.tiny.checkpoint import CONTEXT, SHIPPED, load_checkpoint
from byline.models.tiny.sampler import Reader

RHYME = "The tern flew over the quiet sea,\nand the café kept a chair for me.\n\n"


@pytest.fixture
def torch():
    module = pytest.importorskip("torch", reason="needs PyTorch, from the voice extra")
    module.set_num_threads(1)
    return module


@pytest.mark.real
def test_trained_voice_beats_the_bigram_and_speaks(torch, byline, tmp_path):
    text, out = tmp_path / "rhyme.txt", tmp_path / "voices" / "rhyme.safetensors"
    untidy = RHYME.replace("\n", " \n").replace("the ", "the\xa0").replace("é", "e\u0301")
    text.write_text(untidy * 200, encoding="utf-8-sig", newline="\r\n")
    code, said, noted = byline("voice", "train", text, "--out", out, "--steps", 25)
    loss, bigram = map(float, re.findall(r"\d\.\d\d", said)[:2])
    assert code == 0
    assert loss < bigram / 2
    assert "step 25" in noted
    assert set(load_checkpoint(out).alphabet) == set(RHYME)
    assert "the quiet sea" in byline("voice", "sample", out)[1]


@pytest.mark.real
def test_numpy_computes_what_pytorch_does(torch):
    from byline.models.tiny.network import Network

    voice = load_checkpoint(SHIPPED)
    network = Network(len(voice.alphabet))
    network.load_state_dict({name: torch.from_numpy(w) for name, w in voice.weights.items()})
    codes = np.random.default_rng(0).integers(len(voice.alphabet), size=CONTEXT).tolist()
    expected = network(torch.tensor([codes]))[0, -1].detach().numpy()
    assert np.allclose(Reader(voice).read(codes), expected, atol=1e-3)


@pytest.mark.real
def test_short_text_is_refused(torch, byline, tmp_path):
    (tmp_path / "short.txt").write_text(RHYME, encoding="utf-8")
    code, _, error = byline("voice", "train", tmp_path / "short.txt", "--out", tmp_path / "v")
    assert code == 1
    assert "at least 10,000" in error
    assert not (tmp_path / "v").exists()


def test_training_never_overwrites_a_file(byline, tmp_path):
    (text := tmp_path / "rhyme.txt").write_text(RHYME, encoding="utf-8")
    assert "exists already" in byline("voice", "train", text, "--out", text)[2]


def test_training_without_pytorch_names_the_extra(byline, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    (text := tmp_path / "rhyme.txt").write_text(RHYME, encoding="utf-8")
    assert ".[voice]" in byline("voice", "train", text, "--out", tmp_path / "v")[2]
