"""What each preset is, as a short commented settings file."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from jinja2 import Environment, StrictUndefined

from byline.config.source_list import as_toml
from byline.config.sources import SourceSettings
from byline.setup.workflow import MACHINE

Preset = Literal["default", "autopilot", "blog", "pair"]
SITE_KINDS = ("jekyll", "hugo")
LINKEDIN_KINDS = ("linkedin", "linkedin-browser", "text")
ALL_KINDS = (*SITE_KINDS, *LINKEDIN_KINDS, "mastodon", "bluesky")
# The first is the preset's default.
OUTLET_KINDS: dict[Preset, tuple[str, ...]] = {
    "default": ALL_KINDS,
    "autopilot": LINKEDIN_KINDS,
    "blog": ("jekyll",),
    "pair": ALL_KINDS,
}
# Their settings need an account's address, so `byline login` writes them.
ADDED_BY_LOGIN = ("mastodon", "bluesky")
STARTER_INTERESTS = (
    "artificial intelligence",
    "large language models",
    "machine learning research",
)


@dataclass
class Plan:
    """The owner's answers."""

    preset: Preset = "default"
    timezone: str = "UTC"
    interests: list[str] = field(default_factory=list)
    sources: list[SourceSettings] = field(default_factory=list)
    outlets: list[str] = field(default_factory=list)
    engine: str = "auto"
    model: str = ""
    url: str = ""
    site_title: str = "Reading notes"
    site_url: str = ""
    site_baseurl: str = ""
    install_url: str = ""
    has_jekyll_site: bool = False


def outlet_name(kind: str, plan: Plan) -> str:
    kinds = ["jekyll"] if plan.has_jekyll_site else plan.outlets
    first_site = next((one for one in kinds if one in SITE_KINDS), None)
    return "blog" if kind == first_site else kind


def site_path(kind: str, plan: Plan) -> str:
    return "site" if outlet_name(kind, plan) == "blog" else f"site-{kind}"


def settings_text(plan: Plan) -> str:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True)
    # A JSON string, or list of strings, is also valid TOML.
    environment.filters["toml"] = lambda value: json.dumps(value, ensure_ascii=False)
    template = Path(__file__).with_name("byline.toml.jinja").read_text(encoding="utf-8")
    outlets = [
        (outlet_name(kind, plan), kind, site_path(kind, plan) if kind in SITE_KINDS else "")
        for kind in plan.outlets
        if kind not in ADDED_BY_LOGIN
    ]
    head = environment.from_string(template).render(plan=plan, outlets=outlets, runner=MACHINE)
    return f"{head}\n{as_toml(plan.sources)}"
