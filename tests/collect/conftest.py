from contextlib import ExitStack

import pytest

from byline.records.written import Audit, Draft
from byline.verify import verify
from tests.collect.newsroom import GEARBOX, Newsroom, Piece
from tests.collect.posts import BLOG
from tests.write.scripts import QUOTING, run


@pytest.fixture
def room(make_desk):
    with ExitStack() as stack:
        yield Newsroom(make_desk, stack)


@pytest.fixture
def draft(room):
    """The draft that is made of a page with these paragraphs."""

    def draft(*paragraphs, tables=""):
        room.publish("Torvik", Piece(GEARBOX.title, paragraphs))
        desk = room.open(tables=QUOTING + tables)
        room.collect()
        run(desk)
        made = desk.latest(Draft)
        assert desk.get(Audit, made.id).clean
        assert not verify(desk).breaks
        return made

    return draft


@pytest.fixture
def waiting(room):
    """A desk with a draft of the gearbox, at that gate."""

    def waiting(gate):
        room.publish("Torvik", GEARBOX, slug=GEARBOX.title[:4])
        desk = room.open(tables=f'{QUOTING}{BLOG}gate = "{gate}"\n')
        room.collect()
        run(desk)
        return desk, desk.latest(Draft)

    return waiting
