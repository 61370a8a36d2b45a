"""A launchd agent, for macOS."""

import plistlib
from pathlib import Path

from byline.schedule.log import log_file
from byline.schedule.wake import Scheduler, call, succeeds


class Launchd(Scheduler):
    title = "launchd"

    def files(self) -> dict[Path, bytes]:
        wake = self.wake
        agent = {
            "Label": wake.name,
            "ProgramArguments": [wake.python, *wake.arguments],
            "EnvironmentVariables": wake.environment,
            # Unlike StartInterval, a calendar time that passes during sleep fires on waking.
            "StartCalendarInterval": [{"Minute": minute} for minute in range(0, 60, wake.minutes)],
            "RunAtLoad": True,
            "Nice": 10,
            "StandardOutPath": str(log_file()),
            "StandardErrorPath": str(log_file()),
        }
        return {self._file: plistlib.dumps(agent)}

    def start(self) -> None:
        log_file().parent.mkdir(parents=True, exist_ok=True)
        if self.is_active():
            self.stop()
        call("launchctl", "bootstrap", _domain(), str(self._file))

    def stop(self) -> None:
        call("launchctl", "bootout", f"{_domain()}/{self.wake.name}")

    def is_active(self) -> bool:
        return succeeds("launchctl", "print", f"{_domain()}/{self.wake.name}")

    def advice(self) -> list[str]:
        advice = ["It runs while you are logged in.", f"Its log: {log_file()}"]
        guarded = (Path.home() / name for name in ("Desktop", "Documents", "Downloads"))
        if any(map(Path(self.wake.desk).is_relative_to, guarded)):
            advice.append(
                "macOS guards this folder from background programs. If the log says "
                '"Operation not permitted", move the desk to your home folder and install again.'
            )
        return advice

    @property
    def _file(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{self.wake.name}.plist"


def _domain() -> str:
    return f"gui/{Path.home().stat().st_uid}"
