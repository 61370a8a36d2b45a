import os
import plistlib
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from byline.errors import BylineError
from byline.schedule import cron, launchd, systemd, wake, windows
from byline.schedule.log import log_file
from byline.schedule.schedulers import installation, scheduler_for
from tests import parts

AWKWARD = "Zoë's desk & 100%h $HOME"
INSTALLERS = ["systemd", "launchd", "windows"]


class System:
    """Stands in for systemctl, launchctl, schtasks and crontab."""

    def __init__(self):
        self.active, self.crontab, self.refusal = set(), "", ""

    def __call__(self, *command):
        names = set(re.findall(r"byline-[0-9a-f]{8}", " ".join(command)))
        words = set(command)
        if command[0] == "crontab":
            return self.crontab
        if self.refusal:
            raise BylineError(self.refusal)
        if words & {"enable", "bootstrap", "/Create"}:
            assert not ("bootstrap" in words and names <= self.active), "already loaded"
            self.active |= names
        elif not names <= self.active:
            raise BylineError("no such entry")
        elif words & {"disable", "bootout", "/Delete"}:
            self.active -= names
        return ""


@pytest.fixture(autouse=True)
def system(monkeypatch, tmp_path):
    fake = System()
    for module in (wake, cron, launchd, systemd, windows):
        monkeypatch.setattr(module, "call", fake)
    (tmp_path / "user").mkdir()
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "user")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return fake


@pytest.fixture
def desk(make_desk):
    return make_desk(folder=AWKWARD)


def arguments(desk):
    return ["-P", "-m", "byline", "--desk", str(desk.path), "run", "--scheduled"]


@pytest.mark.parametrize("kind", INSTALLERS)
def test_two_desks_are_installed_and_removed_independently(byline, make_desk, desk, kind, system):
    other = make_desk(folder="other")
    for one in (desk, other, desk):
        assert byline("--desk", one.path, "schedule", "install", "--scheduler", kind)[0] == 0
    assert len(system.active) == 2
    remove = ("--desk", desk.path, "schedule", "remove", "--scheduler", kind)
    assert "Removed" in byline(*remove)[1]
    assert "not scheduled" in byline(*remove)[1]
    assert not any(path.exists() for path in scheduler_for(desk, kind).files())
    assert [installation(one, kind).state for one in (desk, other)] == ["absent", "current"]


@pytest.mark.parametrize("kind", INSTALLERS)
def test_only_a_change_that_the_scheduler_must_know_outdates_it(make_desk, kind):
    scheduler_for(make_desk(), kind).install()
    assert installation(make_desk('schedule.at = "09:00"'), kind).state == "current"
    assert installation(make_desk("schedule.wake_minutes = 5"), kind).state == "outdated"


def test_a_refusal_by_the_system_is_an_error_and_installs_nothing(byline, desk, system):
    system.refusal = "no user bus"
    code, _, err = byline("--desk", desk.path, "schedule", "install", "--scheduler", "systemd")
    assert (code, installation(desk, "systemd").state) == (1, "absent")
    assert "no user bus" in err


def test_a_secret_in_the_environment_is_named_and_never_written(byline, desk, monkeypatch):
    monkeypatch.setenv("BYLINE_NOTIFY", "json://hush")
    _, _, err = byline("--desk", desk.path, "schedule", "install", "--scheduler", "systemd")
    assert "will not see BYLINE_NOTIFY" in err
    written = b"".join(path.read_bytes() for path in scheduler_for(desk, "systemd").files())
    assert b"hush" not in written
    assert b"BYLINE_MACHINE=here" in written


def test_show_gives_the_plan_and_the_fix(byline, make_desk):
    desk = make_desk('schedule.every = "2h"\noutlets.blog = {kind = "jekyll", times = ["09:00"]}')
    _, out, _ = byline("--desk", desk.path, "schedule", "show", "--scheduler", "systemd")
    for words in ("byline schedule install", "06:00, then every 2h", "blog at 09:00"):
        assert words in out


@pytest.mark.real
def test_systemd_accepts_the_units_and_reads_the_path_back(desk, tmp_path):
    scheduler = scheduler_for(desk, "systemd")
    scheduler.install()
    command = [parts.program("systemd-analyze"), "verify", *scheduler.files()]
    quiet = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (quiet.returncode, scheduler.wake.name in quiet.stderr) == (0, False), quiet.stderr
    environment = os.environ | {"SYSTEMD_LOG_LEVEL": "debug", "LC_ALL": "C.UTF-8"}
    dump = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment).stdout
    line = re.search(r"Command Line: (.*--scheduled)", dump)[1]
    assert str(desk.path) in line.replace("\\$", "$")


def test_the_launchd_agent_wakes_on_the_calendar_and_at_login(desk):
    [content] = scheduler_for(desk, "launchd").files().values()
    agent = plistlib.loads(content)
    assert agent["ProgramArguments"] == [sys.executable, *arguments(desk)]
    assert agent["StartCalendarInterval"] == [{"Minute": minute} for minute in (0, 15, 30, 45)]
    assert agent["RunAtLoad"] is True


def test_the_windows_task_catches_up_on_battery_with_no_window(desk):
    paths = {"desk": r"C:\Users\Zoë\R&D <100%> desk", "python": r"C:\My Tools\python.exe"}
    [content] = windows.TaskScheduler(replace(wake.wake_for(desk), **paths)).files().values()
    assert content.startswith(b"\xff\xfe")
    task = ElementTree.fromstring(content)
    space = {"": "http://schemas.microsoft.com/windows/2004/02/mit/task"}
    expected = {
        "Triggers/TimeTrigger/Repetition/Interval": "PT15M",
        "Triggers/TimeTrigger/Repetition/Duration": None,
        "Settings/StartWhenAvailable": "true",
        "Settings/DisallowStartIfOnBatteries": "false",
        "Settings/StopIfGoingOnBatteries": "false",
        "Principals/Principal/LogonType": "InteractiveToken",
        "Actions/Exec/Command": r'"C:\My Tools\pythonw.exe"',
        "Actions/Exec/Arguments": f'-P -m byline --desk "{paths["desk"]}" run --scheduled',
    }
    assert {path: task.findtext(path, namespaces=space) for path in expected} == expected


def test_a_folder_that_windows_would_expand_is_refused(make_desk):
    with pytest.raises(BylineError, match="rename the folder"):
        scheduler_for(make_desk(folder="my %Path% desk"), "windows").install()


@pytest.mark.real
def test_the_cron_line_gives_a_shell_the_exact_arguments(desk, tmp_path):
    python = tmp_path / "my python"
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@"', encoding="utf-8")
    python.chmod(0o755)
    scheduler = cron.Cron(replace(wake.wake_for(desk), python=str(python)))
    scheduler.install()
    command = scheduler.line.removeprefix("*/15 * * * * ")
    assert not re.search(r"(?<!\\)%", command)
    subprocess.run([parts.program("sh"), "-c", command.replace("\\%", "%")], check=True)
    assert log_file().read_text(encoding="utf-8").splitlines() == arguments(desk)


def test_a_pasted_cron_line_is_found_and_left_for_the_owner_to_remove(byline, desk, system):
    _, system.crontab, _ = byline("--desk", desk.path, "schedule", "install", "--scheduler", "cron")
    assert installation(desk).state == "current"
    code, _, err = byline("--desk", desk.path, "schedule", "remove")
    assert code == 1
    assert "crontab -e" in err
