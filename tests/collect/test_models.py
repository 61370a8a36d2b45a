"""The embedder, and a chat model that proposes facts."""

import json
import os

import numpy as np
import pytest

from byline.collect import proposer
from byline.config.choosing import EmbeddingSettings
from byline.errors import ModelError
from byline.models.embedder import EmbeddedEncoder, Embedder, open_embedder
from byline.records.chosen import Refusal
from byline.records.gathered import Item
from tests import parts
from tests.collect.newsroom import GEARBOX
from tests.fakes.chat import ScriptedChat

BY_MODEL = '[facts]\nproposer = "model"\n'
AGAIN = "Torvik has launched the Heron, a sealed gearbox for cycling commuters."


class Counting:
    def __init__(self, identity, vector):
        self.identity, self.vector, self.asked = identity, vector, []

    def encode(self, texts, query):
        self.asked += texts
        return np.array([self.vector] * len(texts), np.float32)


def serve_model(site, embeddings, digest="first"):
    listed = {"name": "nomic-embed-text:latest", "digest": digest}
    site.put("/api/tags", json.dumps({"models": [listed]}))
    site.put("/api/show", "{}")
    site.put("/api/embed", embeddings)


def test_a_text_is_encoded_once_and_models_never_share_vectors(make_desk):
    cache = make_desk().cache
    one, other = Counting("one", [3, 0]), Counting("other", [0, 0, 5])
    for _ in range(2):
        assert Embedder(one, cache).embed(["a", "a"]).tolist() == [[1, 0], [1, 0]]
    assert Embedder(other, cache).embed(["a"]).tolist() == [[0, 0, 1]]
    assert one.asked == other.asked == ["a"]


def test_ollama_gets_nomics_prefixes_and_unrelated_texts_come_out_unrelated(make_desk, site):
    def reply():
        texts = json.loads(site.visits[-1].body)["input"]
        # Every vector has the same large first part, as such models' do.
        rows = [[9, "gearbox" in text, "bridge" in text and "river" not in text] for text in texts]
        yield json.dumps({"embeddings": np.array(rows, float).tolist()}).encode()

    serve_model(site, reply)
    embedder = open_embedder(EmbeddingSettings(engine="ollama", url=site.origin), make_desk().cache)
    gearbox, bridge = embedder.embed(["gearbox", "bridge"])
    (interest,) = embedder.embed(["gearbox"], query=True)
    assert (gearbox @ bridge, gearbox @ interest) == pytest.approx((0, 1), abs=0.01)
    sent = [json.loads(visit.body)["input"][0] for visit in site.visits[-2:]]
    assert sent == ["search_document: gearbox", "search_query: gearbox"]


def test_a_model_pulled_under_the_same_ollama_tag_gets_no_old_vector(make_desk, site):
    def width_from(digest, width):
        def reply():
            texts = json.loads(site.visits[-1].body)["input"]
            yield json.dumps({"embeddings": np.eye(len(texts), width).tolist()}).encode()

        serve_model(site, reply, digest)
        return open_embedder(settings, cache).embed(["gearbox"]).shape[1]

    settings, cache = EmbeddingSettings(engine="ollama", url=site.origin), make_desk().cache
    assert [width_from("first", 3), width_from("first", 4), width_from("second", 5)] == [3, 3, 5]


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json"])
def test_a_model_replaced_in_its_folder_gets_no_old_vector(make_desk, tmp_path, monkeypatch, name):
    def vector_from(encoder):
        monkeypatch.setattr(EmbeddedEncoder, "encode", encoder.encode)
        return open_embedder(EmbeddingSettings(model=str(tmp_path)), cache).embed(["a"]).tolist()

    cache, old, new = make_desk().cache, Counting("", [1, 0]), Counting("", [0, 1])
    for file in ("model.onnx", "tokenizer.json"):
        (tmp_path / file).write_bytes(b"old")
        os.utime(tmp_path / file, (0, 0))
    assert vector_from(old) == vector_from(new) == [[1, 0]]
    (tmp_path / name).write_bytes(b"new")
    assert vector_from(new) == [[0, 1]]


def test_a_missing_ollama_model_fails_the_station_and_loses_no_item(room, site):
    room.publish("Torvik", GEARBOX)
    desk = room.open(engine="ollama", tables=f'url = "{site.origin}"\n')
    with pytest.raises(ModelError, match="ollama pull nomic-embed-text"):
        room.collect()
    assert desk.count(Item) == 1


def proposing(room, monkeypatch, *answers):
    chat = ScriptedChat(*answers)
    monkeypatch.setattr(proposer, "open_chat", lambda *_: chat)
    url = room.publish("Torvik", GEARBOX._replace(paragraphs=(*GEARBOX.paragraphs, AGAIN)))
    room.open(tables=BY_MODEL)
    return chat, url, room.collect()


def test_the_models_picks_go_first_and_a_refused_one_is_recorded(room, monkeypatch):
    chat, url, _ = proposing(room, monkeypatch, {"numbers": [4, 3, 2]})
    details = [fact.quote for fact in room.facts(url) if fact.role == "detail"]
    assert details == [GEARBOX.paragraphs[n] for n in (3, 2, 1)]
    (refusal,) = room.desk.find(Refusal, story=room.story(url).id)
    assert (refusal.quote, refusal.reason) == (AGAIN, "repeats another fact")
    assert "cookies" not in chat.shown


@pytest.mark.parametrize("answers", [[ModelError("it is down")], [{"numbers": [99]}] * 2])
def test_code_chooses_when_the_model_fails(room, monkeypatch, answers):
    _, url, report = proposing(room, monkeypatch, *answers)
    assert len(room.facts(url)) == 5
    assert [failure.subject for failure in report.failures] == ["proposing facts"]


@pytest.mark.real
def test_a_real_model_proposes_facts(room):
    url, model = parts.ollama()
    page = room.publish("Torvik", GEARBOX)
    room.open(tables=f'{BY_MODEL}[writer]\nengine = "ollama"\nurl = "{url}"\nmodel = "{model}"\n')
    report = room.collect()
    assert report.counts["tokens"] > 0
    assert not report.failures
    assert {fact.quote for fact in room.facts(page)} == {GEARBOX.title, *GEARBOX.paragraphs}
