"""Who may let a draft out: a person, or the auto gate. Pure decisions."""

from collections.abc import Iterable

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


def approval(verdicts: Iterable[Verdict], rendition: Rendition, audit: Audit) -> Verdict | None:
    """The approval of exactly this text. Against a failed audit it needs a recorded reason."""
    id_ = rendition.id
    binding = (v for v in verdicts if v.approved and id_ in v.renditions)
    return next((verdict for verdict in binding if audit.passed or verdict.reason), None)
