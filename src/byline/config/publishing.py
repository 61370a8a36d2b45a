"""What holds for every outlet."""

from typing import Annotated

from byline.config.base import Table, about
from byline.config.blogs import BlogSettings
from byline.config.social import SocialSettings

OutletSettings = BlogSettings | SocialSettings


class PublishSettings(Table, frozen=True, kw_only=True):
    expire_hours: Annotated[
        float, about("Hours after which an unsent draft expires.", ge=1, le=8760)
    ] = 48
    spacing_minutes: Annotated[
        float, about("Minutes kept between late posts on an outlet with `times`.", ge=0, le=1440)
    ] = 120
    push_desk: Annotated[
        bool, about("Commit and push the journal with git, before each send and after each run.")
    ] = False
