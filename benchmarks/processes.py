"""Timing Python as a whole process, start-up included."""

import os
import subprocess
import sys
import time


def seconds(*arguments: object, best_of: int = 1) -> float:
    return min(run(*arguments)[0] for _ in range(best_of))


def run(*arguments: object) -> tuple[float, float]:
    """The seconds and the most megabytes that it takes."""
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"this failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024
