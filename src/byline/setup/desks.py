"""Turns a plan into a desk on disk."""

from pathlib import Path

import tzlocal

from byline import home, starter
from byline.config.load import SETTINGS_FILE, parse_settings
from byline.errors import DeskError
from byline.files import write_whole
from byline.setup import presets
from byline.setup.presets import Plan
from byline.setup.site import scaffold_site
from byline.setup.workflow import make_repository

_STAND_IN = b"# Made by `byline run`. Until you change this file, `byline init` may replace it.\n"


def usual_folder() -> Path:
    """Not plain `byline`, which is what a clone of the source is called."""
    return Path.home() / "byline-desk"


def local_timezone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except LookupError, ValueError:
        return "UTC"


def require_no_desk(folder: Path) -> None:
    if (folder / SETTINGS_FILE).exists():
        raise DeskError(
            f"{folder} is a desk already; edit its {SETTINGS_FILE}, or name a new folder"
        )


def make_room(folder: Path, plan: Plan) -> None:
    """The settings that a first `run` stood in give way to the owner's, but to no auto gate."""
    file = folder / SETTINGS_FILE
    if plan.preset == "default" and file.is_file() and file.read_bytes() == _stand_in_settings():
        plan.has_jekyll_site = True
    else:
        require_no_desk(folder)
    # The blog preset's journal is public already.
    if plan.preset != "blog" and (site := _jekyll_site_around(folder)):
        raise DeskError(
            f"{site} is a Jekyll site, and would publish the desk's settings, rejected drafts and "
            "saved pages; make the desk outside it, then set the outlet's `path` to that site"
        )


def _jekyll_site_around(folder: Path) -> Path | None:
    """Jekyll copies into its output every folder whose name does not start with _ or a dot."""
    for place in (folder, *folder.parents):
        if Path.home().is_relative_to(place):
            break
        if (place / "_config.yml").is_file():
            return place
        if place.name.startswith(("_", ".")):
            break
    return None


def make_desk(folder: Path, plan: Plan, *, scaffold: bool = True) -> None:
    """The settings go last, so that a folder is never half a desk."""
    make_room(folder, plan)
    text = _settings_text(plan)
    timezone = parse_settings(text, folder / SETTINGS_FILE).timezone
    if plan.preset == "blog":
        make_repository(folder, install_url=plan.install_url)
    for kind in plan.outlets if scaffold else ():
        if kind in presets.SITE_KINDS:
            site = folder / presets.site_path(kind, plan)
            address = {"url": plan.site_url, "baseurl": plan.site_baseurl}
            scaffold_site(site, kind, title=plan.site_title, timezone=timezone, **address)
    write_whole(folder / SETTINGS_FILE, text.encode())
    adopt(folder)


def _settings_text(plan: Plan) -> str:
    plan.outlets = plan.outlets or [presets.OUTLET_KINDS[plan.preset][0]]
    if not plan.sources:
        plan.sources = [*starter.FEEDS, *(starter.SEEDS if plan.preset == "blog" else ())]
        plan.interests = plan.interests or list(presets.STARTER_INTERESTS)
    return presets.settings_text(plan)


def _stand_in_settings() -> bytes:
    return _STAND_IN + _settings_text(Plan(timezone=local_timezone())).encode()


def adopt(folder: Path) -> None:
    """The first desk on a computer is the one that commands find from any folder."""
    usual = home.recall("desk")
    if not (usual and Path(usual, SETTINGS_FILE).is_file()):
        home.remember("desk", str(folder.resolve()))


def make_first_desk() -> Path:
    folder = usual_folder()
    if not (folder / SETTINGS_FILE).exists():
        make_desk(folder, Plan(timezone=local_timezone()))
        write_whole(folder / SETTINGS_FILE, _stand_in_settings())
    adopt(folder)
    return folder
