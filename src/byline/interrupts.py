"""A request to stop that outlives its exception.

A compiled library can discard the KeyboardInterrupt that is raised inside it, as msgspec does
while it first reads a type. The run would then go on and publish.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def never_lost() -> Iterator[None]:
    """Ends in KeyboardInterrupt if one was signalled inside it, whoever caught that."""
    heard = False

    def interrupt(*_: object) -> None:
        nonlocal heard
        heard = True
        raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    stops = [
        number
        for number in (signal.SIGINT, signal.SIGTERM)
        if is_main and signal.getsignal(number) is signal.default_int_handler
    ]
    for number in stops:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in stops:
            signal.signal(number, signal.default_int_handler)
        if heard:
            raise KeyboardInterrupt
