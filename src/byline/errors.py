"""Errors meant for the owner. Each message names the cause and the next step."""


class BylineError(Exception):
    """Printed as it is, with no traceback."""


class SettingsError(BylineError):
    """The settings file cannot be used."""


class DeskError(BylineError):
    """The desk cannot be read or written, or this machine may not do what was asked."""


class FetchError(BylineError):
    """A feed or page could not be had or read."""


class ModelError(BylineError):
    """A model is missing, down, or gave an unusable reply."""


class OutletError(BylineError):
    """An outlet could not do what was asked."""


class Offline(FetchError):
    """No source can be reached, because this computer has no network."""


def explained(error: Exception) -> str:
    """The operating system's errors name no next step, so one is added."""
    if not isinstance(error, BylineError | OSError):
        # Not its words: they could quote a token, and a journal may be public.
        return f"a fault in Byline ({type(error).__name__}); please report it"
    if isinstance(error, BylineError) or not error.strerror:
        return str(error)
    place = f" ({error.filename})" if error.filename else ""
    return f"{error.strerror}{place}; check the path, its permissions and the free disk space"
