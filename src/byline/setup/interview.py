"""Fills in what the flags left open: by asking, or with safe defaults when nobody is there."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from byline import questions
from byline.config.sources import FetchSettings, SourceSettings
from byline.errors import BylineError, FetchError, ModelError
from byline.files import from_home
from byline.models.recommend import RECOMMENDED, memory_gb, recommend
from byline.setup import presets
from byline.setup.presets import Plan
from byline.setup.workflow import pages_address
from byline.terminal import note, progress
from byline.web.opml import load_opml
from byline.web.urls import feed_key, typed_address, web_link

_FEED_WORD = re.compile(r"(?i)[/.=](feeds?|rss2?|atom|xml|rdf|json)(?![\w-])")
_OUTLETS = {
    "jekyll": "a Jekyll blog",
    "hugo": "a Hugo blog",
    "linkedin": "LinkedIn, by its API (recommended)",
    "linkedin-browser": "LinkedIn, in a browser (its terms forbid this)",
    "text": "a text file that you paste yourself",
    "mastodon": "Mastodon",
    "bluesky": "Bluesky",
}


def ask_about(plan: Plan, repository: str) -> None:
    if not plan.interests:
        question = "What do you follow? Separate topics with commas"
        plan.interests = listed([questions.ask_or(question, ", ".join(presets.STARTER_INTERESTS))])
    if not plan.sources:
        plan.sources = questions.until_usable(_ask_for_sources)
    kinds = presets.OUTLET_KINDS[plan.preset]
    if not plan.outlets and len(kinds) > 1:
        note("".join(f"\n  {kind:17} {_OUTLETS[kind]}" for kind in kinds))
        question = "Where do you post? Name one or more"
        plan.outlets = questions.until_usable(
            lambda: outlets_from([questions.ask_or(question, kinds[0])], plan)
        )
    if plan.preset == "blog":
        if not repository:
            question = "The GitHub repository, as your-name/notes"
            questions.until_usable(lambda: set_repository(plan, questions.ask(question)))
        if not plan.install_url:
            plan.install_url = questions.ask("Byline's git URL, ending in @ and a commit or tag")


def _ask_for_sources() -> list[SourceSettings]:
    question = "Your feeds' addresses, or an OPML file"
    answer = questions.ask_or(question, "", "starter feeds about AI").strip("'\"")
    # A file dragged into a terminal arrives with a backslash before each space or bracket.
    file = from_home(re.sub(r"\\([ ()])", r"\1", answer) if "/" in answer else answer)
    suffix = "" if "://" in answer else file.suffix.lower()
    if suffix == ".opml" or (suffix == ".xml" and file.is_file()):
        return sources_from([], file)
    return sources_from(re.findall(r"[^\s,]+", answer), None)


def listed(answers: list[str]) -> list[str]:
    parts = (part.strip() for answer in answers for part in answer.split(","))
    return list(dict.fromkeys(filter(None, parts)))


def sources_from(feeds: list[str], opml: Path | None) -> list[SourceSettings]:
    sources = []
    for typed in feeds:
        if not (url := web_link(typed_address(typed))):
            raise BylineError(f"{typed!r} is not a web address; write it like https://…/feed.xml")
        sources.append(SourceSettings(url=_feed_of(url)))
    if opml:
        subscriptions = load_opml(opml)
        sources += subscriptions.sources
        for address in subscriptions.unusable:
            note(f"Left out {address}, which is not on the web.")
        if not sources:
            raise BylineError(f"{opml} lists no feed on the web; give another file, or --feed")
    return list({feed_key(source.url): source for source in sources}.values())


def _feed_of(url: str) -> str:
    """One that says it is a feed is believed. So is any other while it cannot be read."""
    if _FEED_WORD.search(url.partition(urlsplit(url).netloc)[2]):
        return url
    from byline.web.discover import discover
    from byline.web.fetcher import Fetcher

    try:
        with Fetcher(FetchSettings()) as fetcher, progress(f"Looking for the feed of {url}"):
            return discover(fetcher, url).url
    except FetchError as error:
        note(
            f"Kept {url} as typed, though it could not be read as a feed. If that lasts, run "
            f"`byline sources remove {url}`, then `byline sources add` with it. ({error})"
        )
        return url


def outlets_from(answers: list[str], plan: Plan) -> list[str]:
    kinds = listed([",".join(answer.lower().split()) for answer in answers])
    allowed = presets.OUTLET_KINDS[plan.preset]
    for kind in kinds:
        if kind not in allowed:
            raise BylineError(
                f"the {plan.preset} preset does not post to {kind!r}; "
                f"choose from {', '.join(allowed)}"
            )
    return kinds


def set_repository(plan: Plan, repository: str) -> None:
    plan.site_url, plan.site_baseurl = pages_address(repository)


def choose_model(plan: Plan, *, may_ask: bool) -> list[str]:
    """Settle the writer, and return what the owner should know about it."""
    if plan.preset == "blog" and plan.engine == "auto":
        plan.engine = "quotes"
    if plan.engine == "openai":
        plan.url = _server_address(plan.url, may_ask)
    if plan.preset == "pair" or plan.engine in ("quotes", "openai"):
        return []
    # Unattended posts should not change their voice when another model is pulled.
    pins = plan.preset == "autopilot"
    installed = None if plan.engine == "embedded" else _ollama_models(plan.url)
    if plan.model or (installed and not pins):
        plan.engine = "ollama" if pins and plan.engine == "auto" else plan.engine
        return []
    if installed:
        question = f"Which model writes? ({', '.join(installed)})"
        plan.engine = "ollama"
        plan.model = questions.ask_or(question, installed[0]) if may_ask else installed[0]
        return []
    engine = "embedded" if installed is None and plan.engine != "ollama" else "ollama"
    best = recommend(engine, memory_gb()) or RECOMMENDED[engine][0]
    command = f"ollama pull {best.model}" if engine == "ollama" else "byline models fetch"
    offer = (
        f"There is no Ollama here. Write with {best.model} ({best.download_gb:g} GB to download)?"
    )
    wanted = pins or plan.engine != "auto"
    if may_ask and engine == "embedded" and plan.engine == "auto":
        wanted = questions.confirm(offer, default=pins)
    if wanted:
        plan.engine, plan.model = engine, best.model
        return [f"Download the model ({best.download_gb:g} GB): {command}"]
    route = command if engine == "ollama" else f"{command} --embedded"
    return [f"For prose in place of quotes, if you like ({best.download_gb:g} GB): {route}"]


def _server_address(given: str, may_ask: bool) -> str:
    from byline.models.openai import api_url

    if not (given or may_ask):
        raise BylineError("the openai engine needs its server; add --url http://127.0.0.1:8080")
    return api_url(given or questions.ask("The model server's address, as http://127.0.0.1:8080"))


def _ollama_models(url: str) -> list[str] | None:
    """None when no Ollama answers."""
    from byline.models.ollama import Server

    try:
        return list(Server(url).chat_models())
    except ModelError:
        return None
