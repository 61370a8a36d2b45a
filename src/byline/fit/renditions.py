"""One draft as each kind of outlet gets it."""

from collections.abc import Mapping
from functools import partial

from byline.config.blogs import BlogSettings
from byline.config.publishing import OutletSettings
from byline.config.settings import Settings
from byline.fit import linkedin
from byline.fit.lengths import MASTODON_LIMITS, fits_bluesky, fits_mastodon
from byline.fit.social import Room, fit_social
from byline.records.chosen import Fact
from byline.records.published import Limits, Rendition
from byline.records.written import Draft


def fit(
    draft: Draft,
    facts: Mapping[str, Fact],
    outlet: OutletSettings,
    settings: Settings,
    limits: Limits | None = None,
) -> Rendition:
    """The same inputs always give the same rendition. Raises `DoesNotFit`."""
    if isinstance(outlet, BlogSettings):
        from byline.fit.blog import fit_blog

        return fit_blog(draft, facts, outlet, settings.zone)
    return fit_social(draft, facts, outlet.destination, _room(outlet.kind, limits))


def _room(kind: str, limits: Limits | None) -> Room:
    on_linkedin = Room(linkedin.fits, links_bare_domains=True)
    return {
        "linkedin": on_linkedin,
        "linkedin-browser": on_linkedin,
        "text": on_linkedin,
        "mastodon": Room(partial(fits_mastodon, limits=limits or MASTODON_LIMITS), digest_parts=6),
        "bluesky": Room(fits_bluesky, post_parts=3, digest_parts=10, has_card=True),
    }[kind]
