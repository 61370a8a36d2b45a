"""`byline notify`: where the owner hears of what needs them."""

from typing import Annotated

import typer

from byline.cli.app import app
from byline.cli.common import NoKeyring
from byline.errors import BylineError

notify = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(notify, name="notify", help="Be told of waiting drafts and of failures.")

Heartbeat = Annotated[
    bool, typer.Option("--heartbeat", help="The address that is pinged after each good run.")
]


@notify.command("set")
def set_address(heartbeat: Heartbeat = False, no_keyring: NoKeyring = False) -> None:
    """Save where notifications go, as Apprise addresses.

    They hold tokens, so they are asked for, or read from a pipe, and kept with this computer's
    secrets. Set several apart with spaces.
    """
    import sys

    from byline import secrets
    from byline.notify import channels
    from byline.terminal import say

    question = "Heartbeat address" if heartbeat else "Apprise addresses"
    typed = typer.prompt(question, hide_input=True) if sys.stdin.isatty() else sys.stdin.read()
    words = [word.strip("\"',\ufeff") for word in typed.split()]
    if not words:
        raise BylineError("no address was given; type one, or pipe it in")
    if not heartbeat:
        channels.services(" ".join(words))
    elif len(words) > 1 or not words[0].lower().startswith(("http://", "https://")):
        raise BylineError("a heartbeat is one address that starts with https://")
    if no_keyring:
        secrets.avoid_keyring()
    place = secrets.put(channels.HEARTBEAT if heartbeat else channels.ADDRESSES, " ".join(words))
    say(f"Saved in {place}. Try it with `byline notify test`.")


@notify.command()
def test() -> None:
    """Send a test notification and ping the heartbeat."""
    from byline import secrets
    from byline.notify import channels
    from byline.terminal import say

    addresses, heartbeat = secrets.get(channels.ADDRESSES), secrets.get(channels.HEARTBEAT)
    if not (addresses or heartbeat):
        raise BylineError("there is no address yet; save one with `byline notify set`")
    if addresses:
        if refusals := channels.send(addresses, "Byline: a test", "Notifications reach you here."):
            raise BylineError(f"{', and '.join(refusals)}; mend it with `byline notify set`")
        say("Sent a test notification.")
    if heartbeat:
        channels.ping(heartbeat)
        say("Pinged the heartbeat.")


@notify.command()
def remove(heartbeat: Heartbeat = False) -> None:
    """Forget the saved addresses."""
    from byline import secrets
    from byline.notify import channels
    from byline.terminal import say

    name = channels.HEARTBEAT if heartbeat else channels.ADDRESSES
    secrets.forget(name)
    still = (
        f" {secrets.variable(name)} is still set in the environment." if secrets.get(name) else ""
    )
    say(f"Forgotten.{still}")
