"""What each machine is, and what it did."""

from byline.records.base import Lookups, Record, Value


class Seat(Record, frozen=True):
    """A computer takes a machine's name. It is that machine's first record."""

    computer: str
    nonce: str  # tells this journal from any other that began at the same moment
    replay: bool = False

    def key(self) -> str:
        return self.machine


class Failure(Value, frozen=True):
    subject: str
    message: str


class Pass(Value, frozen=True):
    """One station's share of a run."""

    station: str
    seconds: float
    counts: dict[str, int]
    failures: tuple[Failure, ...] = ()
    notes: tuple[str, ...] = ()
    error: str = ""  # set when the whole station failed


class Run(Record, frozen=True):
    """A run that did something."""

    passes: tuple[Pass, ...]

    @property
    def failed(self) -> bool:
        return any(one.error for one in self.passes)

    def lookups(self) -> Lookups:
        return [("machine", self.machine), *(("station", one.station) for one in self.passes)]


class Pruned(Record, frozen=True):
    """Snapshot files that the owner had removed, so `verify` does not miss them."""

    snapshots: tuple[str, ...]

    def lookups(self) -> Lookups:
        return [("snapshot", snapshot) for snapshot in self.snapshots]
