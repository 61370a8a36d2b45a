"""Each outlet set up against something that can be looked into, and posts to send there."""

import os
from dataclasses import dataclass

from msgspec.structs import replace

from byline.fit.renditions import fit
from byline.publish.outlets.table import open_outlet
from byline.records.chosen import Fact
from byline.records.published import Intent, Receipt
from tests.fakes.drafts import add_draft

AWKWARD = (
    "Norvane Labs released {name} (beta) [sic], a café-sized 模型 👩‍👩‍👧 for @phones & <tablets>.",
    "{name} transcribes 41 languages in C# at ~300 MB, with *no* fine_tuning | quantising.",
)
LONG = tuple(
    f"{{name}} passed the {trial} trial, which the engineers ran over many weeks on ordinary "
    "phones in noisy kitchens, on trains and in the open air."
    for trial in ("first", "second", "third")
)


@dataclass
class Place:
    desk: object
    server: object = None

    @property
    def outlet(self):
        """Opened afresh, as each run opens it."""
        ((name, settings),) = self.desk.settings.outlets.items()
        return open_outlet(self.desk, name, settings)

    @property
    def texts(self):
        if self.server:
            return self.server.texts
        files = sorted((self.desk.path / "out").rglob("*.*"))
        return [file.read_text(encoding="utf-8") for file in files]

    def rendition(self, name="Petrel", quotes=AWKWARD, **changes):
        draft = add_draft(self.desk, name, quotes, tags=("Speech",))
        (settings,) = self.desk.settings.outlets.values()
        facts = self.desk.get_many(Fact, draft.cited())
        return replace(fit(draft, facts, settings, self.desk.settings), **changes)

    def intent(self, rendition=None):
        rendition = rendition or self.rendition()
        keys = self.outlet.prepare(rendition)
        return Intent(os.urandom(8).hex(), "out", rendition, (), keys, at=self.desk.now())

    def thread(self):
        return self.intent(self.rendition(parts=("First (1)", "Second café", "Third #Speech")))


def receipt(intent, delivery):
    return Receipt(intent.id, intent.rendition.draft, intent.outlet, delivery)
