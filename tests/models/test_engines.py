"""What the writer relies on, held against every chat engine."""

import re
import subprocess
import threading
from contextlib import ExitStack
from typing import Literal

import msgspec
import pytest

from byline.audit.auditor import Auditor
from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.models.chat import ask_json, schema_of
from byline.models.engines import ENGINES, open_chat
from byline.records.written import Draft
from byline.report import Report
from byline.write import writer
from byline.write.station import write
from tests import parts
from tests.fakes.checker import ScriptedChecker
from tests.fakes.drafts import add_story
from tests.fakes.ollama import FakeOllama
from tests.fakes.openai import FakeOpenAI

ASK = [{"role": "user", "content": "Name a bird."}]
FAKES = {"fake ollama": FakeOllama, "fake openai": FakeOpenAI}
REAL = [pytest.param(engine, marks=pytest.mark.real) for engine in ENGINES]


class Bird(msgspec.Struct):
    name: Literal["storm petrel", "gannet"]


@pytest.fixture(scope="module")
def llama_server():
    command = [parts.program("llama-server"), "-m", parts.gguf(), "-c", "4096", "-t", "1"]
    command += ["--host", "127.0.0.1", "--port", "0", "--parallel", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as server:
        try:
            ready = (re.search(r"listening on (http://\S+)", line) for line in server.stderr)
            url = next(filter(None, ready))[1]
            threading.Thread(target=server.stderr.read, daemon=True).start()
            yield url
        finally:
            server.kill()


@pytest.fixture
def table(request):
    """table(engine) gives the [writer] settings of that engine, running."""

    def make(engine):
        if engine in FAKES:
            server = servers.enter_context(FAKES[engine](*[{"name": "gannet"}] * 2))
            return {"engine": engine.split()[1], "url": server.url}
        if engine == "ollama":
            url, model = parts.ollama()
            return {"engine": engine, "url": url, "model": model}
        if engine == "openai":
            return {"engine": engine, "url": request.getfixturevalue("llama_server")}
        return {"engine": engine, "model": parts.gguf(), "threads": 1}

    with ExitStack() as servers:
        yield make


def opened(table):
    return open_chat(WriterSettings(**table), Report(quiet=True))


@pytest.mark.parametrize("engine", [*FAKES, *REAL])
def test_an_answer_keeps_to_its_schema_and_is_the_same_again(table, engine):
    chat = opened(table(engine))
    reply = chat.ask(ASK, schema_of(Bird), max_tokens=40)
    assert ask_json(chat, ASK, Bird, max_tokens=40) == msgspec.json.decode(reply.text, type=Bird)
    assert reply.prompt_tokens > 0 and 0 < reply.output_tokens <= 40 and not reply.cut_off
    assert chat.name in engine and chat.model and not chat.model.startswith("/")


@pytest.mark.parametrize("engine", [*FAKES, *REAL])
def test_a_reply_that_runs_out_of_tokens_says_so(table, engine):
    reply = opened(table(engine)).ask(ASK, schema_of(Bird), max_tokens=2)
    assert reply.cut_off and reply.output_tokens <= 2


@pytest.mark.parametrize("engine", REAL)
def test_a_prompt_that_is_too_long_is_refused_and_not_cut(table, engine):
    flood = [{"role": "user", "content": "gannet " * 9000}]
    with pytest.raises(ModelError, match="context"):
        opened(table(engine)).ask(flood, schema_of(Bird), max_tokens=20)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_engine_that_is_not_there_says_so_when_opened(engine, closed_port, tmp_path):
    absent = {"url": f"127.0.0.1:{closed_port}", "model": str(tmp_path / "absent.gguf")}
    with pytest.raises(ModelError, match=r"does not answer|is not a file"):
        opened({"engine": engine, **absent})


@pytest.mark.real
@pytest.mark.parametrize("engine", ["openai", "embedded"])
def test_the_engine_drafts_a_post(table, engine, make_desk, monkeypatch):
    monkeypatch.setattr(writer, "Auditor", lambda settings: Auditor(settings, ScriptedChecker()))
    lines = (f"{key} = {value!r}\n" for key, value in table(engine).items())
    desk, report = make_desk("[writer]\n" + "".join(lines)), Report(quiet=True)
    add_story(desk)
    write(desk, report)
    (draft,) = desk.find(Draft)
    assert draft.engine.startswith(engine) and draft.sentences
    assert report.counts["tokens"] > 100 and not report.failures
