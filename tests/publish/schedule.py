"""One seeded run of mishaps against the real outbox and outlets, on strict fake services."""

import os
import random
import shutil
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from byline.desk import states
from byline.desk.desk import DeskBusy
from byline.desk.journal import Journal
from byline.errors import DeskError, OutletError
from byline.gate import verdicts
from byline.gate.queue import waiting
from byline.gate.standing import standing
from byline.publish import mending
from byline.publish.outlets.service import Service
from byline.records.written import Draft
from byline.report import Report
from byline.sending import send
from tests.conftest import NOW, ClockedDesk
from tests.fakes.drafts import add_draft
from tests.fakes.service import FAULTS

SETTINGS = """
[publish]
expire_hours = 400
[machines.here]
roles = ["collect", "write", "publish"]
"""
STORIES = ("Petrel", "Skua", "Fulmar")
# Long enough that Bluesky needs a thread.
QUOTES = (
    "Norvane Labs released {name}, a speech model that runs on a phone, in wording {n}.",
    "{name} transcribes 41 languages (and 12 dialects) and needs 300 MB of memory to do so.",
    "The weights of {name} are available under the Apache 2.0 licence, with a guide to tuning.",
    "A larger version of {name} is planned for the autumn, for laptops and small servers.",
)


class Killed(BaseException):
    """The process is gone: nothing that it does from here on has any effect."""


class Steps:
    """Counts each moment around a durable write or a request, and strikes at a chosen one."""

    def __init__(self, monkeypatch):
        self.arm()
        append, call = Journal.append, Service.call

        def stepped_append(journal, machine, lines):
            if not self.dead and self.kill_at == self.count + 1 and self.tears:
                append(journal, machine, [lines[0][: len(lines[0]) // 2]])
            self.step()
            append(journal, machine, lines)

        def stepped_call(*arguments, **options):
            self.step()
            if intruder := self.intruder:
                self.intruder = None
                intruder()
            try:
                return call(*arguments, **options)
            finally:
                self.step()

        monkeypatch.setattr(Journal, "append", stepped_append)
        monkeypatch.setattr(Service, "call", stepped_call)
        monkeypatch.setattr(os, "fsync", lambda _: self.step())

    def arm(self, kill_at=None, *, tears=False, intruder=None):
        self.count, self.dead = 0, False
        self.kill_at, self.tears, self.intruder = kill_at, tears, intruder

    def step(self):
        self.count += 1
        self.dead = self.dead or self.count == self.kill_at
        if self.dead:
            raise Killed


class Schedule:
    def __init__(self, seed, folder, fakes, steps, kinds=None):
        self.random, self.folder, self.steps = random.Random(seed), folder, steps
        self.time, self.clock_error = NOW, timedelta()
        every = [*fakes, "jekyll", "text"]
        self.kinds = kinds or self.random.sample(every, self.random.randint(1, 2))
        self.fakes = {kind: fake for kind, fake in fakes.items() if kind in self.kinds}
        for fake in self.fakes.values():
            fake.reset()
            fake.clock = lambda: self.time
            fake.sign_in()
        self.gate = "auto" if kinds else self.random.choice(["auto", "auto", "human"])
        self.path, self.backups, self.serial = folder / "desk", [], 0
        self.stories, self.rejected, self.happened = [], set(), Counter()
        self.path.mkdir(parents=True)
        self.rename()
        self.write()
        self.back_up()

    def play(self):
        mishaps = [self.kill] * 5 + [self.spoil] * 4 + [self.run, self.write, self.attend] * 2
        mishaps += [self.expire_token, self.overlap, self.rename, self.back_up, self.restore]
        mishaps += [self.edit, self.reject, self.set_clock, self.lose_cache, self.outage]
        for _ in range(10):
            mishap = self.random.choice(mishaps)
            self.happened[mishap.__name__] += 1
            mishap()
            self.wait(self.random.choice([0, 1, 5, 20, 70, 300]))
            self.check_nothing_doubled()
        self.heal()

    def heal(self):
        """The faults stop, and the owner does what Byline asks. Then every post must be live."""
        self.clock_error = timedelta()
        for fake in self.fakes.values():
            fake.faults.clear()
        for _ in range(6):
            self.wait(13 * 60)
            self.attend()
            self.run()
            self.check_nothing_doubled()
            if not self.missing():
                return
        raise AssertionError(f"lost: {self.missing()}")

    def open(self, path=None):
        desk = ClockedDesk(path or self.path, machine="here")
        desk.clock = self.time + self.clock_error
        return desk

    def wait(self, minutes):
        self.time += timedelta(minutes=minutes)
        if minutes >= 5:
            for fake in self.fakes.values():
                fake.land()

    def run(self, path=None):
        with self.open(path) as desk, suppress(OutletError):
            try:
                send(desk, Report(quiet=True))
            except DeskError as error:
                assert isinstance(error, DeskBusy) or "--restored" in str(error)
                self.happened["a run was stopped"] += 1

    def kill(self, step=None, tears=None):
        """Whether the run was cut short, rather than ending before that step."""
        tears = self.random.random() < 0.3 if tears is None else tears
        self.steps.arm(step or self.random.randint(1, 30), tears=tears)
        with suppress(Killed):
            self.run()
        dead = self.steps.dead
        self.steps.arm()
        self.happened["a run was killed"] += dead
        return dead

    def spoil(self):
        for fake in self.fakes.values():
            fake.fail(self.random.choice(FAULTS), after=self.random.choice([0, 0, 1]))
        self.random.choice([self.run, self.run, self.kill])()

    def expire_token(self):
        for fake in self.fakes.values():
            fake.expire_token()
        self.run()

    def outage(self):
        for down in (True, False):
            for fake in self.fakes.values():
                fake.down = down
            self.run()

    def overlap(self):
        """A second run starts in the middle of the first, on this desk or on a copy of it."""
        other = self.random.choice([self.path, self.copy(self.path)])
        self.steps.arm(intruder=lambda: self.run(other))
        self.run()
        self.steps.arm()

    def rename(self):
        self.serial += 1
        toml = SETTINGS
        for kind in self.kinds:
            name = f"{kind}-{self.serial}"
            folder = f'[outlets.{name}]\nkind = "{kind}"\npath = "../{kind}"\n'
            toml += self.fakes[kind].toml(name) if kind in self.fakes else folder
            toml += f'gate = "{self.gate}"\nper_day = 5\nper_run = 2\n'
        (self.path / "byline.toml").write_text(toml, encoding="utf-8")

    def copy(self, path):
        self.serial += 1
        return shutil.copytree(path, self.folder / f"copy-{self.serial}")

    def back_up(self):
        self.backups.append(self.copy(self.path))

    def restore(self):
        """In place or to another path. The collector then finds the lost stories again."""
        restored = self.copy(self.random.choice(self.backups))
        if self.random.random() < 0.5:
            shutil.rmtree(self.path)
            restored = restored.rename(self.path)
        self.path = restored
        with self.open() as desk:
            for name in self.stories:
                if not self.drafts(desk, name):
                    self.draft(desk, name)
        self.run()

    def lose_cache(self):
        with self.open() as desk:
            desk.index.database.discard()
            desk.cache.database.discard()

    def set_clock(self):
        self.clock_error = timedelta(minutes=self.random.choice([-1800, -90, -4, 4, 90, 1800]))

    def drafts(self, desk, name):
        return [draft for draft in desk.find(Draft) if name in draft.headline.text]

    def draft(self, desk, name, **changes):
        self.serial += 1
        add_draft(desk, name, [q.replace("{n}", str(self.serial)) for q in QUOTES], **changes)

    def write(self):
        with self.open() as desk:
            self.stories = list(STORIES[: len(self.stories) + 1])
            self.draft(desk, self.stories[-1])
            self.approve(desk)

    def edit(self):
        with self.open() as desk:
            name = self.random.choice(self.stories)
            self.draft(desk, name, replaces=self.drafts(desk, name)[-1].id)

    def reject(self):
        with self.open() as desk:
            name = self.random.choice(self.stories)
            for draft in self.drafts(desk, name):
                verdicts.reject(desk, draft)
        self.rejected.add(name)

    def approve(self, desk):
        for draft in waiting(desk):
            if not any(name in draft.headline.text for name in self.rejected):
                verdicts.approve(desk, standing(desk, draft))

    def attend(self):
        """The owner signs in, recovers, approves, and looks at LinkedIn for unknown posts."""
        self.wait(20)
        for fake in self.fakes.values():
            fake.sign_in()
        with self.open() as desk:
            self.happened["the desk was recovered"] += mending.recover(desk) is not None
            for intent in states.unknown(desk):
                if intent.kind == "linkedin":
                    is_there = intent.rendition.parts[0] in self.fakes["linkedin"].texts
                    mending.resolve(desk, intent, sent=is_there)
                    self.happened["the owner resolved a post"] += 1
            self.approve(desk)

    def copies(self, kind, name):
        """How often each of the story's sentences stands at that outlet."""
        if kind in self.fakes:
            texts = self.fakes[kind].texts
        else:
            files = (self.folder / kind).rglob("[0-9]*.*")
            texts = [file.read_text(encoding="utf-8") for file in files]
        marks = (f"released {name}", f"{name} transcribes", f"version of {name}")
        return [sum(mark in text for text in texts) for mark in marks]

    def check_nothing_doubled(self):
        for kind in self.kinds:
            for name in self.stories:
                assert max(self.copies(kind, name)) <= 1, f"{name} stands twice on {kind}"

    def missing(self):
        wanted = [name for name in self.stories if name not in self.rejected]
        return [(k, name) for k in self.kinds for name in wanted if min(self.copies(k, name)) < 1]
