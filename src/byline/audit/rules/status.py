"""No rank, status, sweep or cause is added to what the evidence says."""

import re
from collections.abc import Iterator

import simplemma

from byline.audit.case import Case, Fault, Passage, phrases

# Words on one line may stand for each other.
CLAIMS = tuple(
    map(
        phrases,
        (
            "former*, ex, previous*, once, onetime",
            "first, debut*, inaugural, unprecedented",
            "only, sole*, exclusive*, just, alone",
            "record, all time",
            "open sourc*, opensource",
            "open weight*",
            "free, no cost, nothing",
            "leading, top, premier, foremost, best, state of the art, sota, world class",
            "largest, biggest",
            "latest, newest, new, recent*",
            "breakthrough*, groundbreaking, revolution*, landmark, historic, pioneer*, game chang*",
            "award winning, acclaimed, renowned, famous*, celebrated, legendary, veteran",
            "controversial, embattled, troubled, struggling, disgraced, notorious",
            "official*",
            "independent*, third party",
            "peer review*",
            "illegal*, unlawful*",
            "deliberate*, intentional*, knowingly, on purpose",
            "secret*, quietly, covert*",
            "unanimous*",
            "permanent*, forever, for good",
            "unlimited, limitless",
            "worldwide, global*, world, international*",
            "always, every*, all, each, entire*, whole, both, any*",
        ),
    )
)
NOT_SUPERLATIVES = ("least", "most", "latest", "newest", "best", "largest", "biggest")
MOST = re.compile(r"(?:(?<=the )|(?<='s )|(?<=its ))(?:most|least) \w+")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    sources = (*case.passages, *case.voices)
    added = [
        span
        for phrase in CLAIMS
        if not any(source.has(phrase) for source in sources)
        for span in claim.find(phrase)
    ]
    said = {word.plain for source in sources for word in source.words}
    added += [span for span in _superlatives(claim) if claim.plain_at(span[0]) not in said]
    for span in added:
        words = claim.spell(span)
        yield Fault(f"the source does not say {words!r}", words)


def _superlatives(claim: Passage) -> list[range]:
    return claim.find(MOST) + [
        range(index, index + 1)
        for index, word in enumerate(claim.words)
        if (word.plain.endswith("est") or word.plain == "worst")
        and word.plain not in NOT_SUPERLATIVES
        and simplemma.lemmatize(word.plain, lang="en").lower() != word.plain
    ]
