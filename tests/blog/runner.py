"""Replays the workflow's shell steps, with plain folders in place of GitHub's own actions."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from byline.models.hub import cache_folder
from byline.setup.workflow import WORKFLOW
from tests.blog.repos import git


@dataclass
class Wake:
    failed: bool
    deployed: bool
    log: str


class Actions:
    """Each wake gets a fresh clone and a fresh home. Only the remote and the cache outlive it."""

    def __init__(self, remote):
        self.remote = remote
        self.cache = {}
        self.runs = 0

    def wake(self, command="", deploy_works=True):
        self.runs += 1
        workflow = yaml.safe_load(git(self.remote, "show", f"main:{WORKFLOW.as_posix()}"))
        values = {"inputs.command": command, "github.run_id": str(self.runs)}
        job = Job(self, workflow, "run", values)
        job.play()
        for name, expression in workflow["jobs"]["run"]["outputs"].items():
            values[f"needs.run.outputs.{name}"] = job.fill(expression)
        deploys = deploy_works and job.holds(workflow["jobs"]["deploy"]["if"])
        if deploys:
            Job(self, workflow, "deploy", values).play()
        return Wake(job.failed, deploys, job.log)


class Job:
    def __init__(self, actions, workflow, name, values):
        self.actions, self.values = actions, values
        self.steps = workflow["jobs"][name]["steps"]
        self.variables = workflow["env"] | workflow["jobs"][name].get("env", {})
        self.failed, self.log = False, ""
        # The same path each time, as on a hosted runner.
        self.home = actions.remote.with_name("runner")
        self.work = self.home / "work"
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir()

    def fill(self, text):
        return re.sub(r"\$\{\{ (\S+) }}", lambda m: self.values.get(m[1], ""), text)

    def holds(self, condition):
        test = condition.removeprefix("${{ !cancelled()").removesuffix("}}").split()
        if not test:
            return True
        _, left, operator, right = test
        same = self.values.get(left, "") == self.values.get(right, right.strip("'"))
        return same == (operator == "==")

    def play(self):
        for step in self.steps:
            if self.holds(step["if"]) if "if" in step else not self.failed:
                outputs = self.shell(step) if "run" in step else self.action(step)
                for name, value in outputs.items():
                    self.values[f"steps.{step.get('id')}.outputs.{name}"] = value

    def shell(self, step):
        outputs = self.home / "outputs"
        outputs.write_bytes(b"")
        variables = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("BYLINE_", "XDG_"))},
            "HOME": str(self.home),
            "HF_HUB_CACHE": str(cache_folder()),
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "GITHUB_OUTPUT": str(outputs),
            "RUNNER_TEMP": str(self.home / "temp"),
            "GITHUB_REF_NAME": "main",
            **{k: self.fill(v) for k, v in (self.variables | step.get("env", {})).items()},
        }
        # The Byline under test stands in for the one that uv would install, given constraints.
        script = 'uv() { test -f "$4"; }\n' + step["run"]
        command = ["bash", "-eo", "pipefail", "-c", script]
        done = subprocess.run(command, cwd=self.work, env=variables, capture_output=True)
        self.failed |= done.returncode != 0
        self.log += (done.stdout + done.stderr).decode()
        return dict(line.split("=", 1) for line in outputs.read_text("utf-8").splitlines())

    def action(self, step):
        name, given = step["uses"].split("@")[0], step.get("with", {})
        cache = self.actions.cache
        places = [self.work / p.replace("~", str(self.home)) for p in given.get("path", "").split()]
        if name == "actions/checkout":
            git(self.home, "clone", "--depth=1", self.actions.remote.as_uri(), "work")
        elif name == "actions/cache/save":
            files = (file for place in places for file in (place, *place.rglob("*")))
            saved = {file: file.read_bytes() for file in files if file.is_file()}
            cache.setdefault(self.fill(given["key"]), saved)
        elif name == "actions/cache/restore":
            key = next((k for k in reversed(cache) if k.startswith(given["restore-keys"])), "")
            for file, content in cache.get(key, {}).items():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            return {"cache-matched-key": key}
        return {}
