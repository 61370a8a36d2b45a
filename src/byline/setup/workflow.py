"""A desk as a repository that writes its own digest on GitHub Actions."""

import json
import re
from pathlib import Path

from byline.errors import BylineError
from byline.setup.site import write_new

MACHINE = "github-actions"
WORKFLOW = Path(".github", "workflows", "byline.yml")
IGNORED = """\
# Other people's whole pages. The journal holds only titles, summaries and quotes.
/snapshots/
_site/
.jekyll-cache/
"""
ATTRIBUTES = """\
# Each line carries a checksum, so git must not change its ending.
/journal/** -text linguist-generated
"""
GITHUB_NAME = re.compile(
    r"(?:(?:\w+://)?(?:[^/@]+@)?github\.com[:/])?([a-z\d][a-z\d-]*)/([\w.-]+?)(?:\.git)?/?",
    re.IGNORECASE | re.ASCII,
)


def make_repository(desk_folder: Path, *, install_url: str) -> list[Path]:
    """Write the workflow and git's own files. An existing one only gains the lines it lacks.

    With no `install_url`, the workflow stops at its first step and says what to set.
    """
    template = Path(__file__).with_name("workflow.yml").read_text(encoding="utf-8")
    workflow = template.replace("@MACHINE@", MACHINE).replace(
        "@INSTALL_URL@", json.dumps(install_url and _pinned(install_url))
    )
    written = write_new({desk_folder / WORKFLOW: workflow})
    for name, lines in {".gitignore": IGNORED, ".gitattributes": ATTRIBUTES}.items():
        with (desk_folder / name).open("a+b") as file:
            file.seek(0)
            held = file.read()
            if new := [
                line for line in lines.encode().splitlines() if line not in held.splitlines()
            ]:
                file.write((b"\n" if held else b"") + b"\n".join(new) + b"\n")
                written.append(desk_folder / name)
    return written


def pages_address(repository: str) -> tuple[str, str]:
    """The `url` and `baseurl` at which GitHub Pages serves owner/name, or a clone's address."""
    if not (named := GITHUB_NAME.fullmatch(repository.strip())):
        raise BylineError("that is no GitHub repository; write it like your-name/notes")
    host = f"{named[1].lower()}.github.io"
    return f"https://{host}", "" if named[2].lower() == host else f"/{named[2]}"


def _pinned(install_url: str) -> str:
    """The workflow may push, so what it installs must not change unasked."""
    url = install_url.strip().removeprefix("git+")
    if re.match(r"https?://[^/]*@", url):
        raise BylineError("the install URL holds a credential, which a repository would publish")
    if not re.fullmatch(r"\w+://[^/\s]*/[^\s@{}]+@[\w./-]+", url):
        raise BylineError(
            "the workflow needs Byline's git URL with a commit or tag; "
            "write it like https://example.org/byline.git@v0.1.0"
        )
    return url
