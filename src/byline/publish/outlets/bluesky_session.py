"""A Bluesky session that outlives the run, because the server rations sign-ins."""

from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec

from byline import secrets
from byline.publish.outlets.base import NotSent
from byline.publish.outlets.service import Refused, Reply, Service

_STALE = ("ExpiredToken", "InvalidToken")


class _Tokens(msgspec.Struct, rename="camel"):
    did: str
    handle: str
    access_jwt: str
    refresh_jwt: str


class Session:
    def __init__(self, service: Service, handle: str) -> None:
        self.service = service
        self.handle = handle
        # A doubled dash keeps the handles a-b.c and a.b-c apart.
        self.password_name = f"bluesky-{handle.replace('-', '--')}-password"
        self._session_name = f"bluesky-{handle.replace('-', '--')}-session"

    @property
    def did(self) -> str:
        return self._tokens.did

    def call(self, verb: str, method: str, **options: Any) -> Reply:
        path = f"/xrpc/com.atproto.{method}"
        token = self._tokens.access_jwt
        try:
            return self.service.call(verb, path, token=token, **options)
        except Refused as error:
            if not _is_stale(error):
                raise
        self._renew()
        return self.service.call(verb, path, token=self._tokens.access_jwt, **options)

    def start(self, password: str) -> _Tokens:
        account = {"identifier": self.handle, "password": password}
        return self._keep("createSession", json=account, hide=(password,))

    @cached_property
    def _tokens(self) -> _Tokens:
        # A locked keyring need not stop an owner whose password is in the environment.
        with suppress(msgspec.DecodeError, NotSent):
            return msgspec.json.decode(self.service.saved(self._session_name) or "", type=_Tokens)
        return self.start(self.service.secret(self.password_name))

    def _renew(self) -> None:
        try:
            self._keep("refreshSession", token=self._tokens.refresh_jwt)
        except Refused as error:
            if not _is_stale(error):
                raise
            self.start(self.service.secret(self.password_name))

    def _keep(self, method: str, **options: Any) -> _Tokens:
        reply = self.service.call("POST", f"/xrpc/com.atproto.server.{method}", **options)
        self._tokens = reply.read(_Tokens)
        with suppress(OSError):  # Unsaved, it only costs another sign-in.
            saved = msgspec.json.encode(self._tokens).decode()
            secrets.put(self._session_name, saved, self.service.server)
        return self._tokens


def _is_stale(error: Refused) -> bool:
    return error.status == 401 or error.code in _STALE
