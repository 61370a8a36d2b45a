"""What holds in part, on average or on a condition is not told as holding outright."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.words import vocabulary

# Each kind of limit, and the other words that keep it.
LIMITS = tuple(
    (phrases(limit), phrases(f"{limit}, {others}"))
    for limit, others in (
        (
            r"""some(?! \d), certain, select, a few, a handful, sometimes, occasionally, partly,
            partially, in part, rarely""",
            r"several, few, limited, part*, can, may, \d*, group",
        ),
        (
            """mostly, largely, primarily, (?<!the )most of, in most, in many,
            (?:^|like )(?:most|many)""",
            r"""some*, certain, several, many, most, few, majority, numerous, limited, part*, can,
            may, often, mainly, \d*, group""",
        ),
        ("on average, (?:an|the) average, median", "average*, typical*, mean, about, around"),
        (
            "almost(?! \\d), nearly(?! \\d), virtually",
            "close to, about, roughly, most, near, under",
        ),
        ("in simulations?, simulated, in mice, in the lab", "simulat*, mice, mouse, lab*"),
        ("non commercial, for research (?:use|purposes)", "noncommercial, research*, business*"),
        ("temporar*, for now, for a limited time", "paus*, suspend*, until, brief*, yet"),
        ("(?:while in|during(?: the)?) (?:beta|preview|trial)", "beta, preview, trial, for now"),
        ("except, besides, other than, apart from, aside from, excluding", "but, only, beyond"),
        ("^without", "unless, if, lack*, absen*, no, not"),
        ("preliminary, provisional*, tentative*", "early, initial*, draft, interim"),
        (
            "(?<!even )(?<!as )if, unless, provided that, subject to, pending",
            "when*, once, whether, should, would, could, may, might, must, need*, requir*, await*",
        ),
    )
)
CONDITIONS = vocabulary(
    """if unless provided subject pending while except besides other apart aside excluding
    without"""
)


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for limit, keeps in LIMITS:
        if claim.has(keeps):
            continue
        for number, source, span in case.found(limit):
            limited = _limited(source, span)
            kept = case.carried(number, range(limited[0], limited[-1] + 1)) if limited else []
            if len(kept) >= max(2, len(limited) / 2):
                words = claim.spell(range(min(kept), max(kept) + 1))
                yield Fault(f"the source limits {words!r} with {source.spell(span)!r}", words)


def _limited(source: Passage, span: range) -> list[int]:
    """The content words that a limit bears on: for a condition or an aside, the main clause's."""
    clause = source.clauses[span[0]]
    content = [at for at, word in enumerate(source.words) if word.is_content and at not in span]
    inside = [at for at in content if source.clauses[at] == clause]
    if source.plain_at(span[0]) in CONDITIONS:
        before = [at for at in content if at < span[0]]
        return before[-4:] or [at for at in content if source.clauses[at] != clause][:4]
    if len(inside) < 2:
        return content
    after = [at for at in inside if at > span[0]][:3]
    return after if len(after) > 1 else inside
