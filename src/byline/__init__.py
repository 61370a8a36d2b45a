"""Byline reads the news, writes the best of it, proves each sentence and publishes."""

import sys

__version__ = "0.2.0"

# A clone can be pulled while its scheduled job still runs in an older environment.
if sys.version_info < (3, 14):  # noqa: UP036
    sys.exit("Byline needs Python 3.14; in its folder, run: python3 start.py status")
