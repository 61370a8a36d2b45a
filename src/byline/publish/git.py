"""Commit and push Byline's own files, and nothing of the owner's.

A push lays Byline's changes over the remote's newest commit in a scratch index. So a remote that
moved needs no merge, and the owner's edits, staged files and unpushed commits all stay at home.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from byline.config.blogs import BlogTable
from byline.desk.desk import Desk
from byline.errors import OutletError
from byline.fit.blog import POST_NAME
from byline.publish.sites import Site

TIMEOUT_SECONDS = 120
PUSH_TRIES = 3
TRAILER = "Committed-by: Byline"
PUSHED = "refs/byline/pushed"  # The newest local commit whose changes the remote has.
SECRET_IN_URL = re.compile(r"(?<=://)[^/\s]*@|(?<=[?&])[^\s=&]+=[^\s&'\"]+")
RAW_CHANGE = re.compile(r":\d+ (\d+) (\w+) (\w+) \w\0([^\0]+)\0")


def push_desk(desk: Desk) -> None:
    """Push this machine's journal and the posts inside the desk as one commit, if so set.

    Snapshots stay behind, being other people's pages. Raises `OutletError` unless the remote
    then holds every record, as when another run wrote to the same journal first.
    """
    if not desk.settings.publish.push_desk or desk.is_replay:
        return
    blogs = (outlet for outlet in desk.settings.outlets.values() if isinstance(outlet, BlogTable))
    sites = [site for blog in blogs if (site := Site.of(desk, blog)).is_part_of(desk.path)]
    own = {desk.journal.folder / desk.machine: r"\d{6}\.jsonl"}
    for site in sites:
        own |= site.own_files
    repository = Repository(desk.path)
    repository.commit(own, f"Record the run of {desk.now():%Y-%m-%d %H:%M} UTC")
    repository.push(generated=[site.status_page for site in sites])


@dataclass(frozen=True)
class Change:
    """What Byline made of one file, and every version of it that Byline has seen or written."""

    mode: str
    blob: str
    known: set[str]

    @property
    def removes(self) -> bool:
        return not self.blob.strip("0")


class Repository:
    """The git work tree that holds a folder, committed to under one name and address."""

    def __init__(self, folder: Path, name: str = "", email: str = "") -> None:
        name = name or os.environ.get("GIT_COMMITTER_NAME") or "Byline"
        email = email or os.environ.get("GIT_COMMITTER_EMAIL") or "byline@byline.invalid"
        self._environment = {
            **os.environ,
            **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), name),
            **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), email),
            "GIT_LITERAL_PATHSPECS": "1",
            # Nobody is there to answer a prompt.
            "GIT_TERMINAL_PROMPT": "0",
            "GCM_INTERACTIVE": "never",
        }
        self._root = folder
        root = self._ask("rev-parse", "--show-toplevel")
        if not root:
            raise OutletError(
                f"{folder} is not in a git repository that this user may use; "
                "run `git init` there, or turn git off in the settings"
            )
        self._root = Path(root)

    def commit(self, own: Mapping[Path, str], subject: str) -> None:
        """Commit what changed among Byline's files: each folder's names that fit its pattern."""
        patterns = {folder.resolve(): pattern for folder, pattern in own.items()}
        folders = map(str, patterns)
        # Ignored files are listed too, or a stray rule would keep posts back in silence.
        status = self._run("status", "-z", "-uall", "--ignored", "--no-renames", "--", *folders)
        changed = []
        for entry in status.split("\0")[:-1]:
            state, path = entry[:2], (self._root / entry[3:]).resolve()
            is_own = path.parent in patterns and re.fullmatch(patterns[path.parent], path.name)
            # Byline writes a post once, so any edit of one is the owner's to commit.
            if is_own and not ("M" in state and re.fullmatch(POST_NAME, path.name)):
                changed.append(entry[3:])
        if not changed:
            return
        self._branch()
        self._run("update-index", "--add", "--remove", "--", *changed)
        if staged := self._run(
            "diff", "--cached", "--name-only", "--no-renames", "-z", "--", *changed
        ):
            files, message = staged.split("\0")[:-1], f"{subject}\n\n{TRAILER}\n"
            self._run("commit", "-q", "--no-gpg-sign", "-F", "-", "--", *files, feed=message)

    def push(self, generated: Collection[Path] = ()) -> None:
        """Send Byline's unpushed commits. Only a `generated` file may replace a remote edit."""
        branch = self._branch()
        remote, target = self._upstream(branch)
        tracking = f"refs/remotes/{remote}/{target.removeprefix('refs/heads/')}"
        if not self._ask("rev-parse", "-q", "--verify", tracking) and self._start(remote, target):
            return
        for tries_left in reversed(range(PUSH_TRIES)):
            if not self._log(tracking, "--format=%H"):
                return
            self._run("fetch", "-q", "--no-tags", "--", remote, f"+{target}:{tracking}")
            commit = self._lay_over(tracking, {file.resolve() for file in generated})
            try:
                self._run("push", "-q", "--", remote, f"{commit}:{target}")
            except OutletError:
                if not tries_left:
                    raise
            else:
                self._catch_up(branch, tracking, commit)
                return

    def check_push(self) -> None:
        """Prove that the remote would let this user push, and change nothing there."""
        remote, target = self._upstream(self._branch())
        self._run("push", "-q", "--dry-run", "--", remote, f"HEAD:{target}-byline-check")

    def _upstream(self, branch: str) -> tuple[str, str]:
        remote = self._ask("config", f"branch.{branch}.remote") or "origin"
        return remote, self._ask("config", f"branch.{branch}.merge") or f"refs/heads/{branch}"

    def _start(self, remote: str, target: str) -> bool:
        """Give an empty remote its first commits. A branch the owner never pushed stays private."""
        heads = self._run("ls-remote", "--heads", "--", remote).split()
        if not heads:
            self._run("push", "-q", "-u", "--", remote, f"HEAD:{target}")
            return True
        branch = target.removeprefix("refs/heads/")
        if target not in heads:
            raise OutletError(
                f"{self._root} is on the branch {branch}, which {remote} does not have; "
                f"switch to the published branch, or run: git push -u {remote} {branch}"
            )
        self._run("fetch", "-q", "--", remote, f"+{target}:refs/remotes/{remote}/{branch}")
        return False

    def _log(self, tracking: str, *options: str) -> str:
        """Byline's commits that the remote lacks, oldest first."""
        own = ("--reverse", "--no-merges", f"--grep=^{TRAILER}$", "--ignore-missing")
        return self._run("log", *own, *options, "HEAD", f"^{tracking}", f"^{PUSHED}", "--")

    def _changes(self, tracking: str) -> dict[str, Change]:
        raw = self._log(tracking, "--format=", "--raw", "-z", "--no-abbrev", "--no-renames")
        changes: dict[str, Change] = {}
        for mode, old, new, path in RAW_CHANGE.findall(raw):
            earlier = changes[path].known if path in changes else set()
            changes[path] = Change(mode, new, earlier | {old, new})
        return changes

    def _lay_over(self, tracking: str, generated: Collection[Path]) -> str:
        """A commit on top of the remote's, or the remote's own if it has every change already."""
        changes = self._changes(tracking)
        for path, change in changes.items():
            theirs = self._ask("rev-parse", "-q", "--verify", f"{tracking}:{path}")
            untouched = (theirs or "0" * len(change.blob)) in change.known
            if not (untouched or change.removes or (self._root / path).resolve() in generated):
                raise OutletError(
                    f"{path} was changed on the remote as well, and Byline will not overwrite it; "
                    f"in {self._root}, pull, keep the right version, and push"
                )
        entries = "".join(f"{c.mode} {c.blob}\t{path}\0" for path, c in changes.items())
        with tempfile.TemporaryDirectory() as scratch:
            index = str(Path(scratch, "index"))
            self._run("read-tree", tracking, GIT_INDEX_FILE=index)
            self._run("update-index", "-z", "--index-info", feed=entries, GIT_INDEX_FILE=index)
            tree = self._run("write-tree", GIT_INDEX_FILE=index)
        if tree == self._run("rev-parse", f"{tracking}^{{tree}}"):
            return self._run("rev-parse", tracking)
        subjects = dict.fromkeys(self._log(tracking, "--format=%s").split("\n"))
        message = "\n\n".join([*subjects, TRAILER]) + "\n"
        return self._run("commit-tree", "--no-gpg-sign", "-p", tracking, tree, feed=message)

    def _catch_up(self, branch: str, tracking: str, commit: str) -> None:
        """Move the local branch to what was pushed, unless that would cost the owner anything."""
        self._run("update-ref", PUSHED, "HEAD")
        owners = ("--invert-grep", f"--grep=^{TRAILER}$", "HEAD", f"^{tracking}", "--")
        if not self._run("rev-list", *owners):
            # Git refuses this where it would overwrite an uncommitted edit; the push stands.
            self._ask("checkout", "-q", "--no-track", "-B", branch, commit)

    def _branch(self) -> str:
        branch = self._ask("branch", "--show-current")
        if not branch:
            raise OutletError(
                f"{self._root} is on no branch; finish the rebase there, or switch to a branch"
            )
        return branch

    def _ask(self, *arguments: str) -> str:
        """Git's answer, or nothing when it says no."""
        done = self._git(arguments, "", {})
        return "" if done.returncode else os.fsdecode(done.stdout).rstrip("\n")

    def _run(self, *arguments: str, feed: str = "", **variables: str) -> str:
        done = self._git(arguments, feed, variables)
        if done.returncode:
            said = " ".join((done.stderr or done.stdout).decode(errors="replace").split())
            raise OutletError(
                f"git {arguments[0]} failed in {self._root}: {SECRET_IN_URL.sub('', said)} "
                "(mend that, and the next run tries again)"
            )
        return os.fsdecode(done.stdout).rstrip("\n")

    def _git(
        self, arguments: Sequence[str], feed: str, variables: dict[str, str]
    ) -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                ["git", "-C", str(self._root), "-c", "log.showSignature=false", *arguments],
                input=os.fsencode(feed),
                env=self._environment | variables,
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
                check=False,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except FileNotFoundError as error:
            raise OutletError("git is not installed; install it, or turn git off") from error
        except subprocess.TimeoutExpired as error:
            raise OutletError(
                f"git {arguments[0]} took over {TIMEOUT_SECONDS} s in {self._root}; "
                "check that it works there without a password prompt"
            ) from error
