"""Outlets that are accounts on a social network, and the text to paste into one."""

from typing import Annotated

from byline.config.base import FolderTable, OutletTable, about


class TextSettings(FolderTable, frozen=True, kw_only=True, tag="text"):
    path: Annotated[str, about("The folder, relative to the desk.")] = "paste"


class LinkedInTable(OutletTable, frozen=True, kw_only=True):
    @property
    def destination(self) -> str:
        # One person has one profile, whichever route reaches it.
        return "linkedin"


class LinkedInSettings(LinkedInTable, frozen=True, kw_only=True, tag="linkedin"):
    pass


class LinkedInBrowserSettings(LinkedInTable, frozen=True, kw_only=True, tag="linkedin-browser"):
    pass


class MastodonSettings(OutletTable, frozen=True, kw_only=True, tag="mastodon"):
    url: Annotated[str, about("Your instance's address.")]

    @property
    def destination(self) -> str:
        return "mastodon:" + self.url.lower().split("://")[-1].strip("/")


class BlueskySettings(OutletTable, frozen=True, kw_only=True, tag="bluesky"):
    handle: Annotated[str, about("Your handle, such as you.bsky.social.")]

    @property
    def destination(self) -> str:
        return "bluesky:" + self.handle.lower().lstrip("@")


SocialSettings = (
    TextSettings | LinkedInSettings | LinkedInBrowserSettings | MastodonSettings | BlueskySettings
)
