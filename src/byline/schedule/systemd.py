"""A systemd user timer."""

import os
from pathlib import Path

from byline.schedule.wake import Scheduler, call, succeeds

_SYSTEMCTL = ("systemctl", "--user")
# The colon turns off $NAME expansion in the command.
_SERVICE = """\
[Unit]
Description={description}

[Service]
Type=oneshot
ExecStart=:{command}
{environment}TimeoutStartSec={limit}min
Nice=10
"""
_TIMER = """\
[Unit]
Description={description}

[Timer]
OnCalendar=*:0/{minutes}
Persistent=true

[Install]
WantedBy=timers.target
"""


class Systemd(Scheduler):
    title = "systemd"

    def files(self) -> dict[Path, bytes]:
        wake = self.wake
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd/user")
        values = {
            "description": f"Byline for {_quoted(wake.desk)}",
            "command": " ".join(map(_quoted, [wake.python, *wake.arguments])),
            "environment": "".join(
                f"Environment={_quoted(f'{name}={value}')}\n"
                for name, value in wake.environment.items()
            ),
            "limit": wake.limit_minutes,
            "minutes": wake.minutes,
        }
        return {
            folder / f"{wake.name}.service": _SERVICE.format_map(values).encode(),
            folder / self._timer: _TIMER.format_map(values).encode(),
        }

    def start(self) -> None:
        call(*_SYSTEMCTL, "daemon-reload")
        call(*_SYSTEMCTL, "enable", self._timer)
        call(*_SYSTEMCTL, "restart", self._timer)

    def stop(self) -> None:
        call(*_SYSTEMCTL, "disable", "--now", self._timer)

    def is_active(self) -> bool:
        return succeeds(*_SYSTEMCTL, "is-active", "--quiet", self._timer)

    def advice(self) -> list[str]:
        return [
            "To keep it running while you are logged out: loginctl enable-linger",
            f"Its log: journalctl --user -u {self.wake.name}",
        ]

    @property
    def _timer(self) -> str:
        return f"{self.wake.name}.timer"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
