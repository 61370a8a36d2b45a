import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from byline.cli import commands
from byline.cli.table import MODULES
from byline.config.reference import entries
from scripts.make_reference import pages
from tests import parts
from tests.fakes.news import BYLINE


def test_the_table_lists_every_command_under_its_own_module():
    root = typer.main.get_command(commands())
    assert set(root.commands) == set(MODULES)
    for name, command in root.commands.items():
        first = next(iter(getattr(command, "commands", {}).values()), command)
        assert first.callback.__module__ == f"byline.cli.{MODULES[name]}"


@pytest.mark.parametrize("name", MODULES)
def test_every_command_has_help(byline, name):
    code, out, _ = byline(name, "--help")
    assert code == 0
    assert out.startswith(f"Usage: byline {name}")


def test_every_setting_is_described():
    assert [entry.key for entry in entries() if not entry.description] == []


def test_the_reference_pages_match_the_code():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, "run: python scripts/make_reference.py"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("byline re", "review"), ("byline sources im", "import"), ("byline init --preset p", "pair")],
)
def test_the_shell_completes(typed, offered):
    asked = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    environment = os.environ | asked | {"_BYLINE_COMPLETE": "complete_bash"}
    done = subprocess.run(BYLINE, env=environment, capture_output=True, text=True)
    assert offered in done.stdout.split()


@pytest.mark.real
def test_zsh_completes_at_the_first_tab(tmp_path):
    environment = os.environ | {"_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION": "1"}
    environment |= {"HOME": str(tmp_path), "PATH": f"{Path(sys.executable).parent}:{os.defpath}"}
    subprocess.run([*BYLINE, "--install-completion", "zsh"], env=environment, check=True)
    # As compinit does it: the first Tab loads the file as a function's body, and runs it once.
    first_tab = (
        "fpath+=~/.zfunc; autoload -Uz _byline; compdef() {}; _arguments() { print $@ }; "
        "words=(byline re); CURRENT=2; _byline"
    )
    command = [parts.program("zsh"), "-fc", first_tab]
    assert b"review" in subprocess.run(command, env=environment, capture_output=True).stdout
