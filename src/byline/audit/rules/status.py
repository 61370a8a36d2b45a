"""No rank, status, stance, cause or launch is added to what the evidence says."""

import re
from collections.abc import Iterator

import simplemma

from byline.audit.case import Case, Fault, Passage, phrases

# On each line, the words before the slash need one of the line's words in the evidence.
STATUSES = """
    former, formerly, ex / previous*, once, onetime, left, retired, then
    first, unprecedented / debut*, inaugural, initial*, 1 st, never, earliest, opening
    only, sole, solely, exclusive* / just, alone, limited, single, few, unless, requir*
    record, all time / highest, best, ever
    open sourc*, opensource
    open weight*
    free / no cost, no charge, nothing, without
    (?:an?|the|industry|world|market) leading, foremost, top / leading, best, lead*, first
    best, state of the art, sota, world class / top, leading, highest, first
    largest, biggest
    latest, newest / new, recent*, today, now
    breakthrough*, groundbreaking, revolutionary, landmark, historic, game chang*
    award winning, acclaimed, renowned, famous*, legendary / award*, famed, iconic
    controversial, embattled, troubled, disgraced, notorious / controvers*
    officially / official, formal*
    independent, independently / third party, outside, external
    peer review*
    illegal*, unlawful* / violat*, law, laws
    deliberate*, intentional*, knowingly, on purpose
    secretly, quietly, covert* / secret
    unanimous*
    permanent*, forever
    unlimited, limitless / no limit*, no cap
    worldwide, globally / global, world, international*
    always, every, everyone, all, entire* / every*, each, whole, any*, both, total*, full*, per
    concerns?, concerned, worr*, fear* / warn*, caution*, alarm*, afraid, risk*, uneas*, anxi*
    critici[sz]*, slam(?:s|med), condemn* / critic*, attack*, blast*, accus*, complain*, object*
    prais*, hail(?:s|ed), applaud* / welcom*, commend*, laud*, credit*, thank*
    admit(?:s|ted), conced* / acknowledg*, confess*, admission, guilty, apolog*
    proves?, proved, proven, guarantee* / proof
"""
NEEDS = tuple(
    (phrases(line.partition("/")[0]), phrases(line.replace("/", ",")))
    for line in STATUSES.strip().splitlines()
)
CAUSE = phrases("because, due to, as a result, thanks to, owing to, caused by")
CAUSAL = phrases(
    """because, due, result*, thanks, owing, caus*, since, after, following, so, as, by, over,
    for \\w+ing, from, led, leads?, trac*, blam*, attribut*, amid, driven, reason*, why, with"""
)
LAUNCH = phrases("(?:introduc|unveil|launch|releas)(?:e|es|s|ed|ing), debut(?:s|ed)")
ARRIVAL = phrases(
    """introduc*, unveil*, launch*, releas*, debut*, announc*, present*, propos*, new, availab*,
    ship*, roll*, publish*, opens?, out, live, arriv*, add*, shar*, offer*, start(?:s|ed)?,
    beg[aiu]n*, creat*, buil[dt]*, develop*, meet, here, bring*, deploy*, issu*, public*"""
)
LISTED = ("least", "most", "latest", "newest", "best", "largest", "biggest")
MOST = re.compile(r"(?:(?<=the )|(?<='s )|(?<=its ))(?:most|least) \w+")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    sources = (*case.sentences, *case.voices)
    added = [
        span
        for status, grounds in (*NEEDS, (CAUSE, CAUSAL), (LAUNCH, ARRIVAL))
        for span in claim.find(status)
        if not any(source.has(grounds) for source in sources)
    ]
    added += [
        span
        for span in _superlatives(claim)
        if not any(claim.plain_at(span[0]) in source.plain.split() for source in sources)
    ]
    for span in added:
        words = claim.spell(span)
        yield Fault(f"the source does not say {words!r}", words)


def _superlatives(claim: Passage) -> list[range]:
    return claim.find(MOST) + [
        range(index, index + 1)
        for index, word in enumerate(claim.words)
        if (word.plain.endswith("est") or word.plain == "worst")
        and word.plain not in LISTED
        and simplemma.lemmatize(word.plain, lang="en").lower() != word.plain
    ]
