"""A digest's "My take" when no chat model writes it."""

from datetime import date

from byline.desk.desk import Desk
from byline.errors import BylineError
from byline.records.written import Sentence
from byline.report import Report

# None of these claims anything, or puts an opinion in the owner's mouth.
_TEMPLATES = (
    "These are notes, not conclusions. The links above have the full context.",
    "No verdict today. Each point is only as good as its source, so the sources are linked.",
    "Filed for later. The originals say more than a few lines can.",
    "A reading log, not an endorsement. Follow the links and judge for yourself.",
)


def plain_take(desk: Desk, day: date, report: Report) -> Sentence:
    """The tiny voice's verse if it was chosen and can run, else the template."""
    if desk.settings.digest.take == "verse":
        try:
            return Sentence("verse", _verse(desk, day), section="take")
        except BylineError as error:
            report.fail("tiny voice", f"{error}. The template wrote the take instead.")
    return Sentence("template", _TEMPLATES[day.toordinal() % len(_TEMPLATES)], section="take")


def _verse(desk: Desk, day: date) -> str:
    from byline.config.blogs import BlogTable
    from byline.models.tiny.verse import compose_verse

    for name, outlet in desk.settings.outlets.items():
        if outlet.shape == "digest" and not isinstance(outlet, BlogTable):
            raise BylineError(f"verse is for blogs only, and {name} takes the digest too")
    own = desk.settings.digest.checkpoint
    return compose_verse(desk.path / own if own else None, day.toordinal())
