import json
from datetime import UTC, datetime, timedelta

import pytest

from byline.doctor import AREAS, setup
from byline.records.published import Intent, Rendition
from byline.records.runs import Run
from byline.schedule.schedulers import Installation
from tests import parts
from tests.fakes.drafts import add_story
from tests.fakes.linkedin import FakeLinkedIn
from tests.fakes.mastodon import FakeMastodon
from tests.fakes.openai import FakeOpenAI
from tests.fakes.outlet import PUBLISHER
from tests.fakes.web import LOOPBACK, Site, article, entry, rss, source

NO_MODELS = '[embedding]\nengine = "words"\n[writer]\nengine = "quotes"\n'
PAIR = '[machines.here]\nroles = ["write", "publish"]\n[machines.far]\nroles = ["collect"]\n'
ANSWER = {"shelf": "energy", "opened_on": "Monday", "town": "Port Elwin"}


@pytest.fixture(autouse=True)
def own_computer(monkeypatch, tmp_path, request):
    monkeypatch.setattr(setup, "installation", lambda desk: Installation("current", "it wakes"))
    if not request.node.get_closest_marker("real"):
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))


@pytest.fixture
def doctor(byline):
    """Gives "state: message" by subject, having seen that the exit code agrees."""

    def run(desk, *areas):
        code, out, _ = byline("--desk", desk.path, "doctor", "--json", *areas)
        rows = [json.loads(line) for line in out.splitlines()]
        assert code == any(row["state"] == "fail" for row in rows)
        return {row["subject"]: f"{row['state']}: {row['message']}" for row in rows}

    return run


def test_a_sound_desk_passes_and_nothing_is_posted_or_recorded(byline, make_desk):
    with Site() as site, FakeMastodon() as mastodon:
        feed = source(site.put("/feed", rss(entry("Tides", f"{site.origin}/a"))))
        desk = make_desk(NO_MODELS + LOOPBACK + PUBLISHER + mastodon.toml() + feed)
        mastodon.sign_in()
        code, out, err = byline("--desk", desk.path, "doctor")
    assert code == 0 and "0 failures" in err
    assert [line.lower() for line in out.splitlines() if line[0] != " "] == list(AREAS)
    assert mastodon.texts == [] and list(desk.path.iterdir()) == [desk.settings_file]


def test_broken_settings_are_a_failure_with_the_loaders_advice(doctor, make_desk):
    desk = make_desk()
    desk.settings_file.write_text("intrests = []", encoding="utf-8")
    assert "interests" in doctor(desk)["file"]


def test_a_role_that_nobody_holds_fails(doctor, make_desk):
    found = doctor(make_desk('[machines.far]\nroles = ["collect", "write"]'), "settings")
    assert "byline join" in found["machine"] and "no machine may publish" in found["roles"]


def test_each_source_is_judged_apart(doctor, make_desk):
    with Site() as site:
        old = entry("Tides", f"{site.origin}/a", datetime(2020, 1, 1, tzinfo=UTC))
        sources = [
            source(site.put("/old", rss(old)), name="old"),
            source(site.put("/page", article()), "watch", "page"),
            source(site.put("/home", article()), name="no feed"),
            source(f"{site.origin}/gone", name="gone"),
        ]
        found = doctor(make_desk(LOOPBACK + "".join(sources)), "sources")
    assert [said.partition(":")[0] for said in found.values()] == ["warn", "ok", "fail", "fail"]
    assert "byline sources remove" in found["gone"]


@pytest.mark.parametrize(
    "reply, said", [(ANSWER, "ok: wren:1b (openai) keeps to a schema, at"), ("Sure!", "fail: wren")]
)
def test_the_chat_model_is_tried_on_a_schema(doctor, make_desk, reply, said):
    with FakeOpenAI(reply, reply) as server:
        desk = make_desk(f'[writer]\nengine = "openai"\nurl = "{server.url}"')
        found = doctor(desk, "models")
    assert found["writer"].startswith(said)
    assert found["checker"].startswith("warn") and "byline models fetch" in found["encoder"]


@pytest.mark.parametrize(
    "writer, said",
    [
        ("", "warn: Writing with quotes"),
        ('model = "wren:1b"', "fail: Writing with quotes"),
        ('engine = "ollama"', "fail: Ollama does not answer"),
        ('engine = "embedded"', "fail: Qwen"),
    ],
)
def test_a_missing_chat_model_fails_only_if_it_was_asked_for(doctor, make_desk, writer, said):
    assert doctor(make_desk(f"[writer]\n{writer}"), "models")["writer"].startswith(said)


@pytest.mark.real
def test_real_models_pass(doctor, byline, make_desk):
    parts.hub_models()
    desk = make_desk(f"[writer]\nengine = 'embedded'\nthreads = 1\nmodel = '{parts.gguf()}'")
    assert byline("--desk", desk.path, "models", "fetch")[0] == 0
    found = doctor(desk, "models")
    assert found["encoder"].startswith("ok") and found["checker"].startswith("ok")
    assert "tokens a second" in found["writer"]


def test_an_ending_token_warns_and_an_ended_one_fails(doctor, make_desk):
    with FakeLinkedIn() as server:
        soon = datetime.now(UTC).date() + timedelta(days=5)
        desk = make_desk(f"{PUBLISHER}{server.toml()}token_ends = {soon}")
        server.sign_in()
        assert doctor(desk, "outlets")["linkedin"].startswith("warn: the LinkedIn token ends")
        server.expire_token()
        assert "expired); run `byline login linkedin`" in doctor(desk, "outlets")["linkedin"]


def test_an_unknown_outcome_fails(doctor, make_desk):
    desk = make_desk('[outlets.paste]\nkind = "text"')
    desk.append(Intent("1", "paste", Rendition("abcdef0123", "folder:paste", ("Hi",)), (), {}))
    assert "byline resolve abcdef01" in doctor(desk, "outlets")["paste"]


@pytest.mark.parametrize("state, said", [("absent", "warn"), ("outdated", "fail")])
def test_no_schedule_warns_and_a_stale_one_fails(doctor, make_desk, monkeypatch, state, said):
    monkeypatch.setattr(setup, "installation", lambda desk: Installation(state, "the fix"))
    assert doctor(make_desk(), "schedule")["scheduler"] == f"{said}: the fix"


@pytest.mark.parametrize(
    "hours, said", [(None, "byline join far"), (-1, "ok:"), (-72, "syncing"), (2, "both clocks")]
)
def test_the_other_machine_must_have_been_heard_from(doctor, make_desk, hours, said):
    far = make_desk(PAIR, machine="far")
    if hours:
        far.clock = datetime.now(UTC) + timedelta(hours=hours)
        far.append(Run(()))
    assert said in doctor(far, "sync")["far"]


def test_sync_names_a_gap_a_conflict_copy_and_missing_pages(doctor, make_desk):
    far = make_desk(PAIR, machine="far")
    add_story(far)
    far.append(Run(()), Run(()))
    (journal,) = (far.path / "journal").rglob("*.jsonl")
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join(lines[:-2] + lines[-1:]))
    (far.path / "snapshots").rename(far.path / "elsewhere")
    (far.path / "byline.sync-conflict-20310304-060000-ABCDEFG.toml").touch()
    found = doctor(far, "sync")
    assert found["journal"].startswith("fail") and "sync-conflict" in found["settings"]
    assert found["snapshots"].startswith("warn: pages are missing for 4")
