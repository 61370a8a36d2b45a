"""A task in the Windows Task Scheduler."""

import os
import re
from html import escape
from pathlib import Path, PureWindowsPath
from subprocess import list2cmdline

from byline.errors import BylineError
from byline.schedule.log import log_file
from byline.schedule.wake import Scheduler, call, succeeds

# A repetition with no Duration never ends. Both battery settings are true unless set.
_TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>Byline for {desk}</Description>
  </RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <Repetition>
        <Interval>PT{minutes}M</Interval>
        <StopAtDurationEnd>false</StopAtDurationEnd>
      </Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
      <Enabled>true</Enabled>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Author">
      <LogonType>InteractiveToken</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT{limit}M</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>"{python}"</Command>
      <Arguments>{arguments}</Arguments>
    </Exec>
  </Actions>
</Task>
"""


class TaskScheduler(Scheduler):
    title = "Task Scheduler"

    def files(self) -> dict[Path, bytes]:
        wake = self.wake
        task = _TASK.format(
            desk=escape(wake.desk),
            minutes=wake.minutes,
            limit=wake.limit_minutes,
            # The same Python, without a console window.
            python=escape(str(PureWindowsPath(wake.python).with_name("pythonw.exe"))),
            arguments=escape(list2cmdline(wake.arguments), quote=False),
        )
        return {self._file: task.replace("\n", "\r\n").encode("utf-16")}

    def install(self) -> None:
        variables = {name.upper() for name in os.environ}
        for path in (self.wake.desk, self.wake.python):
            for name in re.findall(r"(?=%([^%]+)%)", path):
                if name.upper() in variables:
                    raise BylineError(
                        f"Windows would replace %{name}% in {path} with that variable's value, "
                        "and has no way to escape it; rename the folder"
                    )
        super().install()

    def start(self) -> None:
        call("schtasks", "/Create", "/TN", self.wake.name, "/XML", str(self._file), "/F")

    def stop(self) -> None:
        call("schtasks", "/Delete", "/TN", self.wake.name, "/F")

    def is_active(self) -> bool:
        return succeeds("schtasks", "/Query", "/TN", self.wake.name)

    def advice(self) -> list[str]:
        return [
            "It runs while you are signed in, on battery too, and opens no window.",
            f"Its log: {log_file()}",
            *(
                f'A task sees only saved variables, so run: setx {name} "{value}"'
                for name, value in self.wake.environment.items()
            ),
        ]

    @property
    def _file(self) -> Path:
        return self.wake.folder / "task.xml"
