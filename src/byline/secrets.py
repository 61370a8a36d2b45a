"""Tokens and keys: from the environment, else the keyring, else a file for its owner alone.

A secret that is sent to a server is filed under that server. So renaming an outlet loses
nothing, and changing an address in the settings cannot send an old token to a new place.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from byline import home
from byline.errors import BylineError
from byline.files import read_text, write_whole

_SERVICE = "byline"
# Stands in the file of a secret that the keyring holds. Asking for one that was never saved
# then costs no import and opens no unlock dialog, and a locked keyring is told from an empty one.
_IN_KEYRING = "(in the keyring)"


def variable(name: str, server: str = "") -> str:
    """The environment variable, such as BYLINE_MASTODON_TOKEN_MASTODON_SOCIAL."""
    words = ["byline", name.replace("-", "_")]
    if server:
        address = urlsplit(server if "://" in server else f"https://{server}")
        port = address.port or (443 if address.scheme == "https" else 80)
        # One, two and three underscores keep a.b, a-b and a:b apart.
        host = (address.hostname or "").encode("idna").decode().replace("-", "__")
        words.append(host if port == 443 else f"{host}___{port}")
    return re.sub(r"[^A-Z0-9]", "_", "_".join(words).upper())


def get(name: str, server: str = "") -> str | None:
    key = variable(name, server)
    if value := os.environ.get(key, "").strip():
        return value
    if (saved := _saved(key)) != _IN_KEYRING:
        return saved
    import keyring

    try:
        return keyring.get_password(_SERVICE, key)
    except Exception:  # Back ends raise errors of their own.
        raise BylineError(
            f"the keyring that holds {key} is locked or out of reach; "
            "unlock it, save the secret again with --no-keyring, or set that variable"
        ) from None


def put(name: str, value: str, server: str = "") -> str:
    """Returns where it went, in words."""
    import keyring

    key = variable(name, server)
    try:
        keyring.set_password(_SERVICE, key, value)
        # The null back end accepts anything and keeps nothing.
        kept = keyring.get_password(_SERVICE, key) == value
    except Exception:  # Back ends raise errors of their own.
        kept = False
    write_whole(_file(key), (_IN_KEYRING if kept else value).encode(), private=True)
    return "the keyring" if kept else f"{_file(key)}, which only you can read"


def avoid_keyring() -> None:
    """For the rest of this process. Cron, for one, cannot reach a keyring."""
    import keyring

    keyring.set_keyring(keyring.core.load_keyring("keyring.backends.null.Keyring"))


def forget(name: str, server: str = "") -> bool:
    """Returns whether there was one."""
    key = variable(name, server)
    if (saved := _saved(key)) == _IN_KEYRING:
        import keyring

        with suppress(keyring.errors.KeyringError):
            keyring.delete_password(_SERVICE, key)
    _file(key).unlink(missing_ok=True)
    return saved is not None


def _file(key: str) -> Path:
    return home.state_folder() / "secrets" / key


def _saved(key: str) -> str | None:
    return read_text(_file(key)).strip() if _file(key).exists() else None
