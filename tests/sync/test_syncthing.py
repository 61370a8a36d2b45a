"""Two desks joined by two real Syncthing processes, with the writer cut off from every network."""

import json
import os
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests import parts
from tests.fakes.news import new_desk, spawn

pytestmark = pytest.mark.real

CONFIG = """<configuration version="36">
<folder id="desk" path="{desk}" rescanIntervalS="1" fsWatcherEnabled="false">
<device id="{own}"/><device id="{other}"/></folder>
<device id="{own}"/><device id="{other}"><address>tcp://127.0.0.1:{other_port}</address></device>
<gui enabled="false"/>
<options><listenAddress>tcp://127.0.0.1:{port}</listenAddress>
<globalAnnounceEnabled>false</globalAnnounceEnabled>
<localAnnounceEnabled>false</localAnnounceEnabled>
<relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled>
<stunKeepaliveStartS>0</stunKeepaliveStartS><urAccepted>-1</urAccepted>
<crashReportingEnabled>false</crashReportingEnabled><autoUpgradeIntervalH>0</autoUpgradeIntervalH>
<startBrowser>false</startBrowser><reconnectionIntervalS>5</reconnectionIntervalS>
<setLowPriority>false</setLowPriority></options></configuration>"""
PAIR = """[writer]
engine = "ollama"
model = "{model}"
per_run = 1
threads = 1
[outlets.blog]
kind = "jekyll"
per_day = 1
[machines.statler]
roles = ["collect"]
[machines.waldorf]
roles = ["write", "publish"]
"""
# In a new namespace there is only loopback, and on it only this Ollama.
BESIDE_ITS_MODEL = """ip link set lo up
ollama serve >/dev/null 2>&1 &
until ollama list >/dev/null 2>&1; do sleep 0.2; done
"$@"; code=$?; kill $!; wait; exit $code"""


def start_syncthings(desks, stack):
    syncthing, homes = parts.program("syncthing"), [f"{desk}-syncthing" for desk in desks]
    ids, ports = [], [parts.free_port() for _ in desks]
    for home in homes:
        subprocess.run([syncthing, "generate", "--home", home, "--no-default-folder"], check=True)
        asked = [syncthing, "serve", "--home", home, "--device-id"]
        ids.append(subprocess.check_output(asked, text=True).strip())
    for n, home in enumerate(homes):
        ends = {"own": ids[n], "other": ids[1 - n], "port": ports[n], "other_port": ports[1 - n]}
        Path(home, "config.xml").write_text(CONFIG.format(desk=desks[n], **ends), encoding="utf-8")
        serve = [syncthing, "serve", "--home", home, "--no-browser", "--no-restart", "--no-upgrade"]
        stack.callback(stack.enter_context(subprocess.Popen(serve)).terminate)


def wait_until_alike(desks):
    def listing(desk):
        files = (
            path for path in desk.rglob("*") if path.is_file() and ".stfolder" not in path.parts
        )
        return {path.relative_to(desk): path.stat().st_size for path in files}

    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError):
            if listing(desks[0]) == listing(desks[1]):
                return
        time.sleep(0.2)
    pytest.fail("the folders did not sync")


def test_a_story_goes_from_collection_to_approval_with_no_conflict(tmp_path, news):
    def on(desk, *words, before=()):
        own = {"BYLINE_HOME": f"{desk}-home", "BYLINE_MACHINE": desk.name, "OLLAMA_HOST": url}
        done = spawn(desk, *words, before=before, env=os.environ | own)
        assert done.returncode == 0, done.stderr
        return done.stdout

    parts.hub_models()
    parts.program("ollama")
    url, model = parts.ollama()
    cut_off = [*parts.unshare("--net"), "sh", "-c", BESIDE_ITS_MODEL, "sh"]
    statler = new_desk(tmp_path / "statler", news, PAIR.format(model=model))
    waldorf = tmp_path / "waldorf"
    waldorf.mkdir()
    with ExitStack() as stack:
        start_syncthings(desks := (statler, waldorf), stack)
        on(statler, "run")
        wait_until_alike(desks)
        on(waldorf, "models", "fetch")
        on(waldorf, "run", before=cut_off)
        wait_until_alike(desks)
        draft = json.loads(on(statler, "drafts", "--json"))
        assert draft["state"] == "queued"
        on(statler, "approve", draft["id"], "--reason", "read it")
        wait_until_alike(desks)
        on(waldorf, "run", before=cut_off)
        wait_until_alike(desks)
    assert json.loads(on(statler, "drafts", "--json"))["state"] == "published"
    assert '"tokens"' in (waldorf / "journal/waldorf/000001.jsonl").read_text(encoding="utf-8")
    assert "The record holds" in on(waldorf, "verify")
    assert len(list(statler.glob("site/_posts/*"))) == 1
    assert not [path for desk in desks for path in desk.rglob("*conflict*")]
