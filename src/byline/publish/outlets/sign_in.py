"""Each outlet's sign-in, as a talk with the owner. Nothing is saved until the server accepts it."""

import os
import sys
import webbrowser
from collections.abc import Callable
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from secrets import token_urlsafe
from time import monotonic
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec import Struct

from byline import secrets
from byline.errors import OutletError
from byline.publish.outlets import linkedin, mastodon
from byline.publish.outlets.bluesky import Bluesky
from byline.publish.outlets.linkedin_browser import SIGN_IN_MINUTES, LinkedInBrowser
from byline.publish.outlets.service import Service
from byline.questions import ask, ask_secret, confirm
from byline.terminal import note

CALLBACK_PORT = 8765
MASTODON_SCOPES = "read:accounts read:statuses write:statuses"
LINKEDIN_SCOPES = "openid profile w_member_social"
LINKEDIN_STEPS = f"""\
LinkedIn lets you post through an app of your own, which is free and needs no review:
  1. Create one at https://www.linkedin.com/developers/apps (it must name a company Page).
  2. Under Products, add "Share on LinkedIn" and "Sign In with LinkedIn using OpenID Connect".
  3. Under Auth, add the redirect URL http://localhost:{CALLBACK_PORT}/callback"""
BROWSER_TERMS = """\
LinkedIn's User Agreement (section 8.2) forbids posting through an automated browser, and
LinkedIn may restrict or close your account for it. Byline does not hide that it is one.
The official API is allowed, and is the route to choose: `byline login linkedin`."""


class _App(Struct):
    client_id: str
    client_secret: str


class _Grant(Struct):
    access_token: str
    expires_in: float = linkedin.TOKEN_LIFE.total_seconds()


def to_mastodon(outlet: mastodon.Mastodon, paste: bool) -> str:
    service = outlet.service
    if paste:
        note(f"Make a token at {service.server}/settings/applications with {MASTODON_SCOPES}.")
        token = ask_secret("Access token")
    else:
        back = "urn:ietf:wg:oauth:2.0:oob"
        wanted = {"client_name": "Byline", "redirect_uris": back, "scopes": MASTODON_SCOPES}
        app = service.call("POST", "/api/v1/apps", data=wanted).read(_App)
        _send_owner_to(f"{service.server}/oauth/authorize", app, back, scope=MASTODON_SCOPES)
        code = ask_secret("The code that it shows")
        token = _exchange(service, "/oauth/token", app, back, code).access_token
    account = outlet.account(token)
    _save(service, mastodon.TOKEN, token)
    return f"@{account.acct}"


def to_bluesky(outlet: Bluesky, paste: bool) -> str:
    note("Make an app password at https://bsky.app/settings/app-passwords (not your main one).")
    password = ask_secret("App password")
    handle = outlet.session.start(password).handle
    _save(outlet.session.service, outlet.session.password_name, password)
    return f"@{handle}"


def to_linkedin(outlet: linkedin.LinkedIn, paste: bool) -> str:
    site = Service(outlet.desk, outlet.service.outlet, outlet.settings.server)
    if paste:
        note(f"Make a new token with the scopes {LINKEDIN_SCOPES} at")
        note("https://www.linkedin.com/developers/tools/oauth/token-generator")
        grant = _Grant(ask_secret("Access token"))
    else:
        app = _linkedin_app(site)
        code, back = _catch_code(site, app)
        grant = _exchange(site, "/oauth/v2/accessToken", app, back, code)
        secrets.put("linkedin-app", f"{app.client_id} {app.client_secret}", site.server)
    member = outlet.member(grant.access_token)
    _save(outlet.service, linkedin.TOKEN, grant.access_token)
    ends = linkedin.note_token_end(
        grant.access_token, (outlet.desk.now() + timedelta(seconds=grant.expires_in)).date()
    )
    note(f"The token ends on {ends}; Byline will remind you two weeks before.")
    return member.name


def to_linkedin_browser(outlet: LinkedInBrowser, paste: bool) -> str:
    note(BROWSER_TERMS)
    if not confirm("Use the browser all the same?"):
        raise OutletError("nothing was changed; for the API, run `byline login linkedin`")
    note("Sign in in the window that opens. Byline neither reads nor stores your password.")
    outlet.sign_in()
    return "yourself"


# Each returns the account's name.
SIGN_INS: dict[str, Callable[[Any, bool], str]] = {
    "linkedin": to_linkedin,
    "linkedin-browser": to_linkedin_browser,
    "mastodon": to_mastodon,
    "bluesky": to_bluesky,
}


def _save(service: Service, name: str, value: str) -> None:
    note(f"Saved in {secrets.put(name, value, service.server)}.")
    if secrets.get(name, service.server) != value:
        note(f"{secrets.variable(name, service.server)} is set and overrides it; unset that.")


def _linkedin_app(site: Service) -> _App:
    client_id, _, secret = (site.saved("linkedin-app") or "").partition(" ")
    if secret and confirm(f"Use your app {client_id} again?", default=True):
        return _App(client_id, secret)
    note(LINKEDIN_STEPS)
    return _App(ask("Client ID"), ask_secret("Client secret"))


def _send_owner_to(page: str, app: _App, back: str, **extra: str) -> None:
    query = {"response_type": "code", "client_id": app.client_id, "redirect_uri": back, **extra}
    url = f"{page}?{urlencode(query)}"
    note(f"Allow Byline on this page:\n  {url}")
    # With no screen, a text browser would take over the terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        webbrowser.open(url)


def _exchange(service: Service, path: str, app: _App, back: str, code: str) -> _Grant:
    form = {
        "grant_type": "authorization_code",
        "code": code,
        "client_id": app.client_id,
        "client_secret": app.client_secret,
        "redirect_uri": back,
    }
    return service.call("POST", path, data=form, hide=(code, app.client_secret)).read(_Grant)


def _catch_code(site: Service, app: _App) -> tuple[str, str]:
    """The code that LinkedIn sends back through the owner's browser, and where it sent it."""
    state, answer = token_urlsafe(16), dict[str, str]()

    class Callback(BaseHTTPRequestHandler):
        timeout = 5  # Browsers open spare connections and say nothing on them.

        def do_GET(self) -> None:
            query = dict(parse_qsl(urlsplit(self.path).query))
            if query.get("state") != state:
                return self.send_error(404)
            answer.update(query)
            self.send_response(200)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"You can close this tab and go back to Byline.")
            return None

        def log_message(self, *_: object) -> None:
            """The request's line holds the code."""

    try:
        server = HTTPServer(("127.0.0.1", CALLBACK_PORT), Callback)
    except OSError as error:
        raise OutletError(f"port {CALLBACK_PORT} is in use; free it, or add --token") from error
    with server:
        back = f"http://localhost:{server.server_port}/callback"
        page = f"{site.server}/oauth/v2/authorization"
        _send_owner_to(page, app, back, scope=LINKEDIN_SCOPES, state=state)
        server.timeout, deadline = 1, monotonic() + SIGN_IN_MINUTES * 60
        while not answer and monotonic() < deadline:
            server.handle_request()
    if "code" not in answer:
        cause = answer.get("error_description", "no answer came back")
        raise OutletError(f"LinkedIn did not sign you in ({cause}); try again, or add --token")
    return answer["code"], back
