"""A small site for the blog outlets: layouts, a stylesheet, an Atom feed, About and Status."""

import json
from collections.abc import Mapping
from pathlib import Path
from zoneinfo import ZoneInfo

from byline.files import write_whole
from byline.fit.blog import front_matter
from byline.fit.markdown import one_line
from byline.fit.status import status_page
from byline.publish.sites import Site

PARTS = Path(__file__).with_name("sites")
DESCRIPTION = "Notes on the news, with the evidence for each sentence."
# A folder with any of these is somebody's site already, with a look of its own.
CONFIGS = ("_config.*", "hugo.*", "config.toml", "config.y*ml", "config.json", "config/_default")


def scaffold_site(
    folder: Path, kind: str, *, title: str, timezone: str, baseurl: str = "", url: str = ""
) -> list[Path]:
    """The site will be served at url + baseurl. An existing site is left wholly alone."""
    if any(any(folder.glob(pattern)) for pattern in CONFIGS):
        return []
    site, url = Site(folder, kind), url.rstrip("/")
    baseurl = f"/{baseurl.strip('/')}".rstrip("/")
    about = {"layout": "page", "title": "About", "permalink": "/about/"}
    assets = folder / "static" / "assets" if kind == "hugo" else folder / "assets"
    files = {
        folder / path.relative_to(PARTS / kind): _read(path)
        for path in sorted((PARTS / kind).rglob("*"))
        if path.is_file()
    }
    files[assets / "site.css"] = _read(PARTS / "site.css")
    files[site.pages / "about.md"] = f"{front_matter(about)}\n{_read(PARTS / 'about.md')}"
    files[site.status_page] = status_page([], ZoneInfo(timezone))
    values = {
        "TITLE": title,
        "DESCRIPTION": DESCRIPTION,
        "TIMEZONE": timezone,
        "URL": url,
        "BASEURL": baseurl,
        "ADDRESS": f"{url}{baseurl}/",
    }
    config = folder / ("hugo.toml" if kind == "hugo" else "_config.yml")
    quoted = {name: json.dumps(one_line(text), ensure_ascii=False) for name, text in values.items()}
    # The configuration goes last, so that a scaffold cut short is finished by the next try.
    files[config] = files.pop(config).format_map(quoted)
    return write_new(files)


def write_new(files: Mapping[Path, str]) -> list[Path]:
    """Write those that do not exist yet, and return them."""
    new = [path for path in files if not path.exists()]
    for path in new:
        write_whole(path, files[path].encode())
    return new


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
