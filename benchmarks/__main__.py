"""Measure Byline against the alternatives, both sides in one run. Linux only."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

TOPICS = ("polling", "scale", "auditing", "writing")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/benchmarks.md describes")
    parser.add_argument("--only", choices=TOPICS)
    arguments = parser.parse_args()
    for topic in [arguments.only] if arguments.only else TOPICS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["BYLINE_HOME"] = str(Path(scratch, "home"))
            for ratio in import_module(f"benchmarks.{topic}").measure(
                arguments.data, Path(scratch)
            ):
                print(ratio, flush=True)


main()
