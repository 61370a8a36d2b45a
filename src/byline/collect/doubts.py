"""Why a person must see a chosen story, even at the auto gate."""

from collections.abc import Sequence
from datetime import datetime

from byline.caveats import is_denial
from byline.collect.accounts import Account, Page
from byline.collect.developments import disagreement
from byline.collect.screen import SOON, caution, unfit_page
from byline.collect.standalone import INSTRUCTION
from byline.corrections import shown, update_in
from byline.patterns import pattern
from byline.records.chosen import Fact

_OPENING_CHARS = 600
_ANIMALS = pattern(
    r"\b(?:mice|mouse|rats?|rodents?|zebrafish|monkeys?|macaques?|pigs?|animals?|cell cultures?)\b"
)
_TRIED_ON = pattern(
    r"""\b(?:experiments?|stud(?:y|ies)|trials?|test(?:s|ed)|research|work)\b[^.]{0,60}
    \b(?:in|on) (?:\S+ ){0,3}(?:mice|mouse models?|rats|rodents|zebrafish|monkeys|macaques
    |cell cultures)\b"""
)
_UNNAMED_SOURCE = pattern(
    r"""\b(?:understands(?=[.,])|(?:is|are) (?:understood|rumou?red) to|(?:people|person
    |sources?) (?:familiar with|close to|with knowledge)|(?:sources|insiders) (?:say|said|claim\w*
    |told))\b"""
)


def doubt_about(
    account: Account, facts: Sequence[Fact], headlines: Sequence[str], now: datetime
) -> str:
    """The first reason, or nothing."""
    primary = account.pages[0]
    opening = primary.text[:_OPENING_CHARS].split("\n")
    if doubt := caution([*headlines, *(fact.quote for fact in facts), *opening]):
        return doubt
    if counts := disagreement(headlines):
        return f"its headlines disagree: {counts}"
    # Only a page that the owner named gets this far with such a fault.
    if primary.item.origin == "request" and (
        fault := unfit_page(primary.text, primary.item.url, (), now)
    ):
        return f"Byline would not have chosen its page ({fault})"
    if soon := SOON.search(primary.snapshot.title):
        return f"its headline speaks of a time that may have passed (“{soon[0]}”)"
    if len(headlines) == 1 and (unnamed := _UNNAMED_SOURCE.search(account.lead.span.text)):
        return f"one report, from unnamed sources, is all that it has (“{unnamed[0]}”)"
    if not _ANIMALS.search(account.lead.span.text):
        for span in primary.spans:
            if _TRIED_ON.search(span.text):
                return f"its opening may not say what the work was done on: {shown(span.text)}"
    return next(filter(None, map(_doubt_on, account.pages)), "")


def _doubt_on(page: Page) -> str:
    if INSTRUCTION.search(page.text):
        return "its page holds instructions for a model"
    if denial := next((span.text for span in page.spans if is_denial(span.text)), ""):
        return f"its page reports a denial, which a post may leave out: {shown(denial)}"
    if update := update_in(page.text):
        return f"its page has an update, which a post may leave out: {update}"
    return ""
