"""Outlets that are static sites."""

from typing import Annotated

from byline.config.base import FolderTable, about


class BlogTable(FolderTable, frozen=True, kw_only=True):
    push: Annotated[bool, about("Commit new posts and push them.")] = False

    @property
    def uses_network(self) -> bool:
        return self.push


class JekyllSettings(BlogTable, frozen=True, kw_only=True, tag="jekyll"):
    pass


class HugoSettings(BlogTable, frozen=True, kw_only=True, tag="hugo"):
    pass


BlogSettings = JekyllSettings | HugoSettings
