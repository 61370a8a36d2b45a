import json

import httpx2
import pytest

from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.models.embedded import Embedded, find_gguf
from byline.models.engines import open_chat
from byline.models.recommend import memory_gb, recommend
from byline.report import Report
from tests import parts
from tests.fakes.service import LoopbackServer

ASK = [{"role": "user", "content": "Hello"}], {"type": "object"}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """An empty cache, and a hub that notes each download."""
    downloads = []

    def download(name, filename, revision, cache_dir):
        path = cache_dir / f"models--{name.replace('/', '--')}" / "snapshots" / revision / filename
        path.parent.mkdir(parents=True)
        path.write_bytes(b"GGUF")
        downloads.append(filename)
        return path

    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    return downloads


def auto(**settings):
    return open_chat(WriterSettings(**settings), Report(quiet=True))


def test_auto_downloads_nothing_and_uses_the_model_once_it_is_fetched(hub, byline, make_desk):
    assert (auto(), hub) == (None, [])
    desk = make_desk('[writer]\nengine = "quotes"\n[embedding]\nengine = "words"\n')
    for _ in range(2):
        assert byline("--desk", desk.path, "models", "fetch", "--embedded")[0] == 0
    assert hub == [f"{auto().model}.gguf"]
    assert auto(model="wren:1b") is None


@pytest.mark.parametrize(
    "roles, jobs",
    [
        ('"collect"', ["encoder"]),
        ('"write", "publish"', ["checker", "writer"]),
        ('"publish"', []),
    ],
)
def test_a_machine_needs_only_the_models_of_its_roles(hub, byline, make_desk, roles, jobs):
    desk = make_desk(f'[writer]\nengine = "embedded"\n[machines.here]\nroles = [{roles}]\n')
    out = byline("--desk", desk.path, "models", "list", "--json")[1]
    rows = [json.loads(line) for line in out.splitlines()]
    assert [(row["job"], row["here"]) for row in rows] == [(job, False) for job in jobs]


@pytest.mark.parametrize("last, code", [('{"status":"success"}', 0), ('{"error":"no such"}', 1)])
def test_fetching_has_ollama_pull_a_named_model(byline, make_desk, last, code):
    with LoopbackServer() as server:
        pulled = f'{{"status":"pulling"}}\n{last}\n'.encode()
        server.answer = lambda r: (200, pulled if r.path == "/api/pull" else {"models": []})
        desk = make_desk(
            f'[embedding]\nengine = "ollama"\nurl = "{server.url}"\n[writer]\nengine = "quotes"\n'
        )
        assert byline("--desk", desk.path, "models", "fetch")[0] == code
    assert server.requests[-1].json == {"model": "nomic-embed-text"}


@pytest.mark.parametrize(
    "setting, filename",
    [
        ("tern/Wren-1B-GGUF", "Wren-1B-Q4_K_M.gguf"),
        ("hf.co/tern/Wren-1B-GGUF:q8_0", "Wren-1B-Q8_0.gguf"),
        ("tern/Wren-1B-GGUF@v2/small.gguf", "small.gguf"),
    ],
)
def test_a_hub_name_leads_to_one_file(hub, setting, filename):
    Embedded(WriterSettings(model=setting))
    assert hub == [filename]


@pytest.mark.parametrize("setting", ["wren:1b", "wren.gguf", "models/wren.gguf", "../a/wren.gguf"])
def test_what_is_neither_a_hub_name_nor_a_full_path_is_refused(setting):
    with pytest.raises(ModelError, match="full path"):
        find_gguf(setting)


@pytest.mark.parametrize("content, message", [(b"<html>", "not a GGUF"), (b"GGUF", "cut short")])
def test_a_broken_file_is_named(tmp_path, content, message):
    (path := tmp_path / "wren.gguf").write_bytes(content)
    with pytest.raises(ModelError, match=message):
        Embedded(WriterSettings(model=str(path))).ask(*ASK, max_tokens=1)


@pytest.mark.real
def test_its_port_is_keyed_shared_and_closed_after_use():
    writer, reviewer = (Embedded(WriterSettings(model=parts.gguf(), threads=1)) for _ in "ab")
    url = writer._loaded.api.url
    assert url == reviewer._loaded.api.url and url.startswith("http://127.0.0.1:")
    assert httpx2.post(f"{url}/chat/completions", json={}, trust_env=False).status_code == 401
    del writer, reviewer
    with pytest.raises(httpx2.ConnectError):
        httpx2.get(url, trust_env=False)


def test_recommendations_rise_with_memory_and_leave_room():
    assert recommend("ollama", 4) is None
    assert [recommend("ollama", gb).model for gb in (8, 64)] == ["qwen3.5:2b", "gemma4:26b"]
    assert all(recommend("ollama", gb).download_gb + 3 < gb for gb in range(6, 64))
    assert 0.5 < memory_gb() < 10_000
