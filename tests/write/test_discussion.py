import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
import yaml

from byline.errors import ModelError
from byline.models.ollama import Ollama, Server
from byline.records.written import Audit, Draft
from byline.report import Report
from byline.write.discussion import discuss, transcript_path
from tests import parts
from tests.fakes import ollama
from tests.fakes.drafts import add_story
from tests.fakes.ollama import CHAT, FakeOllama
from tests.write.scripts import QUOTING, RETOLD, all_ok, retold, using

pytestmark = pytest.mark.usefixtures("checker")
HECKLES = ("Who wants that?", "Is that a lot?", "And who reads a licence?")
TURNS = [(*retold(fact), {"opinion": heckle}) for fact, heckle in zip(RETOLD, HECKLES, strict=True)]


def pair(near, far):
    return f"""
[writer]
engine = "ollama"
threads = 1
[machines.attic]
roles = ["collect"]
address = "{far}"
[machines.here]
roles = ["write", "publish"]
url = "{near}"
"""


def held(desk):
    """Who spoke where, as the transcript's front matter has it."""
    add_story(desk)
    draft = discuss(desk, Report(quiet=True), "the Petrel")
    path = transcript_path(desk, draft)
    assert path.parent == desk.path / "transcripts" / "here"
    front = yaml.safe_load(path.read_text(encoding="utf-8").split("---\n")[1])
    return [(turn["persona"], turn["machine"], turn["model"]) for turn in front["turns"]]


def test_each_persona_speaks_through_its_own_machine(make_desk):
    with (
        FakeOllama(*TURNS[1], all_ok(4), all_ok(2)) as near,
        FakeOllama(*TURNS[0], *TURNS[2], models={"owl": CHAT}) as far,
    ):
        desk = make_desk(pair(near.url, far.url))
        assert held(desk) == [
            ("Statler", "attic", "owl"),
            ("Waldorf", "here", "wren:1b"),
            ("Statler", "attic", "owl"),
        ]
    draft = desk.latest(Draft)
    assert [s.text for s in draft.sentences if s.facts] == list(RETOLD)
    assert HECKLES[0] in near.chats[1]["messages"][-1]["content"]
    assert draft.caution
    assert desk.get(Audit, draft.id).passed


def test_a_turn_that_the_other_machine_drops_is_spoken_here(make_desk):
    with (
        FakeOllama(*TURNS[1], *TURNS[2], all_ok(4), all_ok(2)) as near,
        FakeOllama(*TURNS[0], TURNS[2][0], ollama.die) as far,
    ):
        turns = held(make_desk(pair(near.url, far.url)))
    assert [machine for _, machine, _ in turns] == ["attic", "here", "here"]
    assert not near.replies


def test_both_speak_here_when_the_other_machine_is_off(make_desk, closed_port):
    with FakeOllama(*TURNS[0], *TURNS[1], all_ok(4)) as near:
        desk = make_desk(pair(near.url, f"127.0.0.1:{closed_port}") + "[discuss]\ntokens = 1")
        assert held(desk) == [("Statler", "here", "wren:1b"), ("Waldorf", "here", "wren:1b")]


def test_the_command_prints_the_turns_and_repeats_nothing(make_desk, byline):
    with FakeOllama(*TURNS[0], *TURNS[1], all_ok(4)) as server:
        desk = make_desk(using(server) + "[discuss]\nturns = 2")
        add_story(desk)
        for _ in range(2):
            code, out, _ = byline("--desk", desk.path, "discuss", "petrel")
            assert (code, HECKLES[1] in out) == (0, True)
    desk.refresh()
    assert desk.count(Draft) == 1


def test_a_heckle_that_parrots_the_last_is_asked_for_again(make_desk):
    echo = {"opinion": "So who wants that?"}
    with FakeOllama(*TURNS[0], TURNS[1][0], echo, TURNS[1][1], all_ok(4)) as server:
        desk = make_desk(using(server) + "[discuss]\nturns = 2")
        held(desk)
    assert desk.latest(Draft).sentences[-1].text == HECKLES[1]


def test_no_facts_means_no_discussion(make_desk):
    desk = make_desk()
    add_story(desk)
    assert discuss(desk, Report(quiet=True), "the price of tea") is None


def test_a_discussion_needs_a_chat_model(make_desk):
    with pytest.raises(ModelError, match="needs a chat model"):
        held(make_desk(QUOTING))


@contextmanager
def real_ollama(home):
    address = f"127.0.0.1:{parts.free_port()}"
    own = {"OLLAMA_HOST": address, "HOME": str(home), "OLLAMA_MODELS": str(home / "models")}
    environment = os.environ | own | {"OLLAMA_NO_CLOUD": "1"}
    command = [parts.program("ollama"), "serve"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(ModelError):
                    list(Server(address).chat_models())
                    break
                time.sleep(0.1)
            yield address, process, environment
        finally:
            process.terminate()


@pytest.mark.real
def test_a_discussion_on_two_real_servers_survives_one_being_stopped(
    make_desk, tmp_path, monkeypatch
):
    template = "{{range .Messages}}<|im_start|>{{.Role}}\n{{.Content}}<|im_end|>\n{{end}}"
    modelfile = f'FROM {parts.gguf()}\nTEMPLATE """{template}<|im_start|>assistant\n"""'
    (tmp_path / "Modelfile").write_text(modelfile, encoding="utf-8")
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, tmp_path / "models", ignore_errors=True)
        near, _, environment = stack.enter_context(real_ollama(tmp_path))
        subprocess.run(["ollama", "create", "small"], cwd=tmp_path, env=environment, check=True)
        far, far_process, _ = stack.enter_context(real_ollama(tmp_path))
        ask = Ollama.ask

        def stop_far_in_the_second_turn(chat, messages, schema, *, max_tokens):
            if "41 languages" in messages[-1]["content"]:
                far_process.terminate()
                far_process.wait()
            return ask(chat, messages, schema, max_tokens=max_tokens)

        monkeypatch.setattr(Ollama, "ask", stop_far_in_the_second_turn)
        turns = held(make_desk(pair(near, far)))
    assert [turn[1:] for turn in turns] == [
        ("attic", "small:latest"),
        ("here", "small:latest"),
        ("here", "small:latest"),
    ]
