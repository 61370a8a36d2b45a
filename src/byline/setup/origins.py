"""What git knows: where this copy of Byline came from, and where a desk is pushed."""

import json
import re
import shutil
import subprocess
from importlib.metadata import distribution
from pathlib import Path

import byline

_ON_A_SERVER = re.compile(r"(?:https://(?:[^/]*@)?|(?:ssh://)?git@([\w.-]+)[:/](?!\d+/))(.+)")


def installed_from() -> str:
    """Byline's own git URL and commit. Empty unless a runner could fetch them."""
    origin = json.loads(distribution("byline").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin:
        return _pin(origin["url"], origin["vcs_info"]["commit_id"])
    is_editable = origin.get("dir_info", {}).get("editable")
    return cloned_from(Path(byline.__file__).parents[2]) if is_editable else ""


def cloned_from(clone: Path) -> str:
    """The clone's origin, and the newest of its commits that the origin has too."""
    commit = _git(clone, "merge-base", "HEAD", "origin/HEAD")
    return _pin(_git(clone, "config", "remote.origin.url"), commit)


def github_origin(folder: Path) -> str:
    """The address of the GitHub repository that the folder is a clone of, if it is one."""
    origin = _git(folder, "config", "remote.origin.url")
    return origin if "github.com" in origin else ""


def _pin(url: str, commit: str) -> str:
    """Over https and with no credential, since the workflow is public and has no SSH key."""
    if not (commit and (served := _ON_A_SERVER.fullmatch(url))):
        return ""
    return f"https://{'/'.join(filter(None, served.groups()))}@{commit}"


def _git(folder: Path, *arguments: str) -> str:
    if not ((folder / ".git").exists() and shutil.which("git")):
        return ""
    command = ["git", "-C", str(folder), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.strip()
