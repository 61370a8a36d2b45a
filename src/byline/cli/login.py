"""Signing in to outlets, and saving other secrets."""

from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import NoKeyring, open_desk
from byline.errors import BylineError, OutletError
from byline.terminal import note, say

if TYPE_CHECKING:
    from byline.config.publishing import OutletSettings
    from byline.desk.desk import Desk

KINDS = ("linkedin", "linkedin-browser", "mastodon", "bluesky")
# Beside Bluesky's, which are named after an account.
SECRETS = (
    "firecrawl-key",
    "openai-key",
    "notify",
    "heartbeat",
    "mastodon-token",
    "linkedin-token",
    "linkedin-app",
)


@app.command()
def login(
    context: typer.Context,
    outlet: Annotated[
        str, typer.Argument(help=f"An outlet's name, or one to add: {', '.join(KINDS)}.")
    ],
    url: Annotated[str, typer.Option(help="A new outlet's Mastodon or Bluesky server.")] = "",
    handle: Annotated[str, typer.Option(help="A new outlet's Bluesky handle.")] = "",
    token: Annotated[
        bool, typer.Option("--token", help="Be asked for a token, and open no browser.")
    ] = False,
    no_keyring: NoKeyring = False,
) -> None:
    """Sign in to an outlet, adding it if it is new."""
    from byline import secrets
    from byline.config.edit import editing, name_publisher
    from byline.publish.outlets.sign_in import SIGN_INS
    from byline.publish.outlets.table import open_outlet

    desk = open_desk(context)
    if desk.is_replay:
        raise OutletError("a replay desk has no network outlets; make a desk with `byline init`")
    given = {key: value for key, value in (("url", url), ("handle", handle)) if value}
    name = _name_of(desk, outlet)
    settings = desk.settings.outlets.get(name)
    if handle and (settings.kind if settings else name) != "bluesky":
        raise OutletError("--handle is for Bluesky alone; leave it out")
    if settings:
        if settings.kind not in KINDS:
            raise OutletError(f"{name} is a folder, and needs no sign-in")
        if _account(_settings(_account(settings) | given)) != _account(settings):
            raise OutletError(
                f"{name} is another account; change it under [outlets.{name}] in "
                f"{desk.settings_file}, or add a second outlet there, then sign in"
            )
    else:
        given = _new_table(name, given)
        settings = _settings(given)
    if no_keyring:
        secrets.avoid_keyring()
    account = SIGN_INS[settings.kind](open_outlet(desk, name, settings), token)
    with editing(desk.settings_file) as document:
        if name not in desk.settings.outlets:
            document.setdefault("outlets", {})[name] = given
            note(f"Added [outlets.{name}]. Each post there waits for your approval.")
        name_publisher(document, desk.machine)
    desk.refresh()
    say(f"Signed in to {name} as {account}.")
    if not desk.holds("publish"):
        note("This machine does not publish; the one that does needs a sign-in of its own.")


@app.command()
def secret(
    name: Annotated[str, typer.Argument(help="Such as firecrawl-key, openai-key or notify.")],
    server: Annotated[
        str, typer.Option(metavar="URL", help="The one server that it may be sent to.")
    ] = "",
    forget: Annotated[bool, typer.Option("--forget", help="Remove it.")] = False,
    no_keyring: NoKeyring = False,
) -> None:
    """Save a key or token outside the desk."""
    from byline import secrets
    from byline.questions import ask_secret

    if name.lower().endswith(("key", "token")) and not server:
        raise BylineError(f"{name} is kept for one server only; add --server with its address")
    if no_keyring:
        secrets.avoid_keyring()
    try:
        variable = secrets.variable(name, server)
    except ValueError as error:
        raise BylineError('write the server like "https://example.org"') from error
    if forget:
        was_saved = secrets.forget(name, server)
        say(f"Forgot {variable}." if was_saved else f"Nothing is saved as {variable}.")
    else:
        _require_used(name)
        say(f"Saved {variable} in {secrets.put(name, ask_secret(name), server)}.")


def _require_used(name: str) -> None:
    if not name.lower().replace("_", "-").startswith((*SECRETS, "bluesky")):
        raise BylineError(f"Byline uses no secret called {name}; name one of {', '.join(SECRETS)}")


def _name_of(desk: Desk, asked: str) -> str:
    outlets = desk.settings.outlets
    if asked in outlets:
        return asked
    named = [name for name, settings in outlets.items() if asked.lower() in (settings.kind, name)]
    if len(named) > 1:
        raise OutletError(f"several outlets are {asked}; name one of {', '.join(named)}")
    if not named and asked.lower() not in KINDS:
        raise OutletError(f"no outlet is called {asked!r}; to add one, name {', '.join(KINDS)}")
    return named[0] if named else asked.lower()


def _new_table(kind: str, given: dict[str, str]) -> dict[str, str]:
    from byline.questions import ask

    table = {"kind": kind, **given}
    if kind == "mastodon" and "url" not in table:
        table["url"] = ask("Your instance, such as mastodon.social")
    if kind == "bluesky" and "handle" not in table:
        table["handle"] = ask("Your handle, such as you.bsky.social")
    return table


def _account(settings: OutletSettings) -> dict[str, str]:
    """The settings that name an account, each in its one spelling."""
    fields = {"kind": "kind", "url": "server", "handle": "account"}
    return {key: value for key, name in fields.items() if (value := getattr(settings, name, ""))}


def _settings(table: dict[str, str]) -> OutletSettings:
    import msgspec

    from byline.config.social import SocialSettings

    try:
        settings: SocialSettings = msgspec.convert(table, SocialSettings)
    except msgspec.ValidationError as error:
        raise OutletError(f"cannot set up {table['kind']}: {error}") from error
    return settings
