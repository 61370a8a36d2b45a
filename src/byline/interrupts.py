"""A request to stop that outlives its exception.

A compiled library can discard the KeyboardInterrupt that is raised inside it, as msgspec does
while it first reads a type. The run would then go on and publish.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_heard = False


def stop_if_asked() -> None:
    """For the moment before a step that cannot be taken back."""
    if _heard:
        raise KeyboardInterrupt


def _interrupt(*_: object) -> None:
    global _heard
    _heard = True
    raise KeyboardInterrupt


@contextmanager
def never_lost() -> Iterator[None]:
    """Ends in KeyboardInterrupt if one was signalled inside it, whoever caught that."""
    global _heard
    is_main = threading.current_thread() is threading.main_thread()
    stops = [
        number
        for number in (signal.SIGINT, signal.SIGTERM)
        if is_main and signal.getsignal(number) is signal.default_int_handler
    ]
    for number in stops:
        signal.signal(number, _interrupt)
    try:
        yield
    finally:
        for number in stops:
            signal.signal(number, signal.default_int_handler)
        if stops and _heard:
            _heard = False
            raise KeyboardInterrupt
