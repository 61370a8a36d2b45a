"""What went up does not go down: a word is not turned into its opposite."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, phrases

OPPOSITES = tuple(
    (phrases(one), phrases(other))
    for one, other in (
        (
            """ris(?:e|es|en|ing), rose, rais*, increas*, gr[eo]w*, climb*, jump*, soar*, gain*,
            surg(?:e|es|ed|ing), boost*, higher, highest, up(?! to), expand*, widen*, doubl*,
            tripl*, hike*""",
            """f[ae]ll*, drop*, decreas*, declin*, reduc*, lower*, lowest, cut*, shr[aiu]nk*, down,
            plung*, slump*, slid*, s[aiu]nk*, narrow*, halv*, slash*, dip(?:s|ped)?, tumbl*""",
        ),
        (
            "more(?! than), greater, larger, bigger, most",
            "less(?! than), fewer(?! than), smaller, least",
        ),
        ("faster, fastest, quicker, speeds? up, accelerat*", "slow*"),
        ("cheap*, less expensive, inexpensive", "(?<!less )expensive, costlier, pricier"),
        ("longer, lengthen*, extend*", "shorter, shorten*"),
        (
            "better, improv*, outperform*, beat*, ahead",
            "worse*, underperform*, trail(?:s|ed), behind",
        ),
        ("before, earlier, prior", "after, later, following"),
        ("above, exceed*", "below"),
        ("wins?, won, winning, profit*", "los(?:e|es|t|ing|s|ses)"),
        (
            "approv*, accept*, allow*, permit*, uph[eo]ld*",
            "reject*, den(?:y|ies|ied), ban(?:s|ned)?, block*, prohibit*, veto*",
        ),
        ("add(?:s|ed|ing)?, includ*, enabl*", "remov*, exclud*, disabl*"),
        ("hir(?:e|es|ed|ing), join*", "fir(?:es|ed|ing), la(?:y|ys|id) off, leav*, left, quit*"),
        ("voluntar*, optional", "mandatory, compulsory"),
        ("public*", "private*"),
        ("import(?:s|ed|ing)?", "export*"),
        ("input*", "output*"),
        ("minimum", "maximum"),
    )
)


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for pair in OPPOSITES:
        for mine, opposite in (pair, pair[::-1]):
            if claim.has(opposite) or any(source.has(mine) for source in case.sentences):
                continue
            for _, source, other in list(case.found(opposite))[:1]:
                for span in claim.find(mine):
                    words = claim.spell(span)
                    yield Fault(f"the source says {source.spell(other)!r}, not {words!r}", words)
