"""A line for the owner to put in their crontab, which Byline never edits."""

import shlex
from pathlib import Path

from byline.errors import BylineError
from byline.schedule.log import log_file
from byline.schedule.wake import Scheduler, call


class Cron(Scheduler):
    title = "cron"

    @property
    def line(self) -> str:
        wake = self.wake
        variables = (f"{name}={shlex.quote(value)}" for name, value in wake.environment.items())
        command = " ".join([*variables, shlex.join([wake.python, *wake.arguments])])
        command += f" >> {shlex.quote(str(log_file()))} 2>&1"
        # Cron reads a bare % as a line break.
        command = command.replace("%", "\\%")
        return f"*/{wake.minutes} * * * * {command} # {wake.name}"

    def files(self) -> dict[Path, bytes]:
        return {}

    def start(self) -> None:
        log_file().parent.mkdir(parents=True, exist_ok=True)

    def stop(self) -> None:
        raise BylineError(
            f"Byline does not edit your crontab; run `crontab -e` and delete the line that ends "
            f"with {self.wake.name}"
        )

    def is_active(self) -> bool:
        return any(line.endswith(self.wake.name) for line in _crontab())

    def is_current(self) -> bool:
        return self.line in _crontab()

    def advice(self) -> list[str]:
        return [
            "Cron cannot open a keyring, so save each secret with --no-keyring.",
            f"Its log: {log_file()}",
        ]


def _crontab() -> list[str]:
    try:
        lines = [line.strip() for line in call("crontab", "-l").splitlines()]
    except BylineError:
        return []
    return [line for line in lines if not line.startswith("#")]
