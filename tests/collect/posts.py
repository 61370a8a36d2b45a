"""Sentences for a page about the gearbox, to be put together in several ways."""

from tests.collect.newsroom import GEARBOX

LEAD, WEIGHT, TESTED, PRICE = GEARBOX.paragraphs
SHIFTS = "It shifts under full load, even when the rider is standing still on a steep hill."
LIMIT = "But it does not fit any of the bicycle frames that are in the shops this winter."
PASSAGE = f"{LEAD} {SHIFTS} {LIMIT}"
BLOG = '[outlets.blog]\nkind = "jekyll"\nper_day = 1\n'
DIGEST = '[outlets.blog]\nkind = "jekyll"\nshape = "digest"\n'


def texts(draft):
    return [sentence.text for sentence in draft.sentences]
