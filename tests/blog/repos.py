"""Real git repositories in a scratch folder."""

import subprocess

OWNER = ("-c", "user.name=Owner", "-c", "user.email=owner@example.org")


def git(folder, *arguments):
    command = ["git", "-C", str(folder), *OWNER, "-c", "commit.gpgsign=false", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def owner_commits(folder, name, text, *, push):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    git(folder, "add", name)
    git(folder, "commit", "-m", f"Edit {name}")
    if push:
        git(folder, "push", "-u", "origin", "HEAD")


def make_remote(folder):
    git(folder, "init", "--bare", "-b", "main", "remote.git")
    return folder / "remote.git"


def clone(remote, name):
    git(remote.parent, "clone", remote.name, name)
    git(remote.parent / name, "symbolic-ref", "HEAD", "refs/heads/main")
    return remote.parent / name


def files_in(remote):
    return git(remote, "ls-tree", "-r", "-z", "--name-only", "main").split("\0")[:-1]
