"""Outlets that are static sites."""

from typing import Annotated

from byline.config.base import FolderTable, about


class BlogTable(FolderTable, frozen=True, kw_only=True):
    url: Annotated[
        str, about('Where readers find the site, such as "https://example.org/blog".')
    ] = ""
    commit: Annotated[bool, about("Commit new posts with git.")] = False
    push: Annotated[bool, about("Commit new posts and push them.")] = False
    git_name: Annotated[str, about('The name on those commits. Empty means "Byline".')] = ""
    git_email: Annotated[str, about("The e-mail address on those commits.")] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.url and not self.url.lower().startswith(("https://", "http://")):
            raise ValueError(f'url needs its scheme; write it like "https://{self.url}"')

    @property
    def uses_network(self) -> bool:
        return self.push


class JekyllSettings(BlogTable, frozen=True, kw_only=True, tag="jekyll"):
    pass


class HugoSettings(BlogTable, frozen=True, kw_only=True, tag="hugo"):
    pass


BlogSettings = JekyllSettings | HugoSettings
