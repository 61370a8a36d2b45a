"""What a well-behaved model says about the invented story."""

from byline.report import Report
from byline.write.station import write

RETOLD = (
    "Petrel is a speech model from Norvane Labs that runs on a phone.",
    "Petrel needs 300 MB of memory.",
    "Petrel's weights are under the Apache 2.0 licence.",
)
QUOTING = '[writer]\nengine = "quotes"\n'


def retold(*texts):
    return [{"gist": text} for text in texts]


def rewritten(text):
    return {"reworded": text}


def review(*verdicts):
    return {str(number): verdict for number, verdict in enumerate(verdicts, 1)}


def all_ok(count=3):
    return review(*["ok"] * count)


def using(server, engine="ollama"):
    return f'[writer]\nengine = "{engine}"\nurl = "{server.url}"\n'


def run(desk, **options):
    report = Report(quiet=True, **options)
    write(desk, report)
    return report
