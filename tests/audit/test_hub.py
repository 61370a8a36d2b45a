import hashlib
import os
import subprocess
import sys

import httpx2
import huggingface_hub
import pytest
from huggingface_hub import constants, errors

from byline.errors import ModelError
from byline.models.hub import ModelFiles

COMMIT = "a" * 40
MODEL = ModelFiles("norvane/petrel", COMMIT, {"weights": hashlib.sha256(b"true").hexdigest()})


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    folder = tmp_path / "models--norvane--petrel" / "snapshots" / COMMIT
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def hub(snapshot, monkeypatch):
    """What the hub serves, by file name: bytes, or an error to raise."""
    served = {}

    def download(name, filename, *, revision, cache_dir):
        assert (name, revision) == (MODEL.name, COMMIT)
        missing = httpx2.Response(404, request=httpx2.Request("GET", "http://127.0.0.1"))
        content = served.pop(filename, errors.RemoteEntryNotFoundError("no", response=missing))
        if isinstance(content, Exception):
            raise content
        (snapshot / filename).write_bytes(content)
        return str(snapshot / filename)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return served


def test_a_file_is_downloaded_once(hub):
    hub["weights"] = b"true"
    assert not MODEL.is_here()
    assert MODEL.get("absent", "weights").read_bytes() == b"true"
    assert MODEL.is_here()
    assert MODEL.get("weights").read_bytes() == b"true"


def test_a_timeout_of_years_is_cut_to_what_a_socket_can_wait(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10**9)
    hub["weights"] = b"true"
    MODEL.get("weights")
    assert 3600 < constants.HF_HUB_ETAG_TIMEOUT < 2**31 / 1000


def test_a_download_with_another_hash_is_refused(hub):
    hub["weights"] = b"evil"
    with pytest.raises(ModelError, match="does not match its SHA-256"):
        MODEL.get("weights")


def test_a_file_is_hashed_again_only_when_it_changed(snapshot, monkeypatch):
    (snapshot / "weights").write_bytes(b"true")
    MODEL.get("weights")
    with monkeypatch.context() as patch:
        patch.delattr(hashlib, "file_digest")
        MODEL.get("weights")
    (snapshot / "weights").write_bytes(b"evil")
    os.utime(snapshot / "weights", (1, 1))
    with pytest.raises(ModelError, match="SHA-256"):
        MODEL.get("weights")


def test_being_offline_names_the_next_step(hub):
    hub["weights"] = ConnectionError("no route")
    with pytest.raises(ModelError, match=r"no route.*connect to the network"):
        MODEL.get("weights")


def test_a_cached_model_does_not_import_the_hub_client(snapshot):
    (snapshot / "weights").write_bytes(b"true")
    code = (
        f"import sys; from byline.models.hub import ModelFiles; {MODEL!r}.get('weights'); "
        "sys.exit('huggingface_hub' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_setting_names_a_folder_or_another_hub_model(tmp_path):
    (tmp_path / "weights").write_bytes(b"mine")
    assert MODEL.replaced_by("") is MODEL.replaced_by(MODEL.name) is MODEL
    assert MODEL.replaced_by("tolliver/skua@v2") == ModelFiles("tolliver/skua", "v2")
    assert MODEL.replaced_by(str(tmp_path)).get("weights").read_bytes() == b"mine"
    with pytest.raises(ModelError, match="has no tokenizer"):
        MODEL.replaced_by(str(tmp_path)).get("tokenizer")
    with pytest.raises(ModelError, match="neither a folder nor"):
        MODEL.replaced_by(str(tmp_path / "gone"))
