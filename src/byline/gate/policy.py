"""Who may let a draft out: a person, or the auto gate. Pure decisions."""

from collections.abc import Iterable

from byline.config.settings import Settings
from byline.records.published import Rendition, Verdict
from byline.records.written import Audit, Draft

# What must have judged a sentence of each kind. Quotes and template text need no model.
_LAYERS = {"claim": ("rules", "entailment", "reviewer"), "take": ("rules", "reviewer")}


def auto_objection(draft: Draft, audit: Audit) -> str:
    """Why the auto gate holds this draft for a person; empty when it would pass it."""
    if draft.shape == "discussion":
        return "a discussion always needs approval"
    if draft.caution:
        return draft.caution
    if not audit.passed or len(audit.sentences) != len(draft.sentences):
        return "a sentence failed the audit"
    if audit.advice:
        return f"the reviewer objects: {audit.advice[0].message}"
    kinds = {sentence.kind for sentence in (draft.headline, *draft.sentences)}
    needed = {layer for kind in kinds for layer in _LAYERS.get(kind, ())}
    if needed and (missing := audit.missing or sorted(needed - set(audit.layers))):
        return f"part of the audit did not run: {'; '.join(missing)}"
    return ""


def change_of_mind(draft: Draft, settings: Settings) -> str:
    """What the owner has ruled out, or asked for, since the draft was written."""
    voice = settings.voice
    if voice.disclosure and not draft.disclosure:
        return "it was written before the disclosure was set; `byline edit` adds that"
    if not (voice.banned or settings.muted):
        return ""
    from byline.unwanted import find_phrase, why_muted

    sentences = (draft.headline, *draft.sentences)
    if phrase := find_phrase("\n".join(s.text for s in sentences), voice.banned):
        return f"it holds the banned phrase “{phrase}”"
    # As when a story is chosen, a term counts only where it says what the story is about.
    leads = (*sentences[:2], *(s for s in sentences if s.section == "tldr"))
    muted = why_muted("\n".join(s.text for s in leads if s.facts), settings.muted)
    return muted and f"it {muted}"


def approval(verdicts: Iterable[Verdict], rendition: Rendition, audit: Audit) -> Verdict | None:
    """The approval of exactly this text. Against a failed audit it needs a recorded reason."""
    id_ = rendition.id
    binding = (v for v in verdicts if v.approved and id_ in v.renditions)
    return next((verdict for verdict in binding if audit.passed or verdict.reason), None)
