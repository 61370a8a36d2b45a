"""A desk with something for every page, all of it invented."""

from datetime import timedelta

from msgspec.structs import replace

from byline.collect.explain import MEANINGS
from byline.gate import verdicts
from byline.gate.standing import standing
from byline.records.chosen import Story
from byline.records.gathered import Item, SourceHealth
from byline.records.published import Delivery, Flag, Intent, Receipt
from byline.records.runs import Failure, Pass, Run
from byline.records.written import Audit, Finding, SentenceAudit, Turn
from tests.fakes.drafts import QUOTES, add_draft

HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script> {{7*7}} ![i](/x)'
FEED, DEAD_FEED = "https://tern.example/feed", "https://auk.example/feed"
SETTINGS = f"""
timezone = "Europe/Paris"
sources = [{{url = "{FEED}", name = "The Daily Tern"}}, {{url = "{DEAD_FEED}", name = "Auk Wire"}}]
outlets.blog.kind = "jekyll"
outlets.sky = {{kind = "bluesky", handle = "owner.example"}}
"""


def fill(desk):
    """Returns its drafts by the part that each plays."""
    desk.clock -= timedelta(minutes=30)
    read(desk)
    drafts = {
        "queued": add_draft(desk, "Petrel"),
        "failed": fail(desk, add_draft(desk, "Skua")),
        "hostile": add_draft(desk, HOSTILE, (*QUOTES[:1], "It is " + "long" * 40 + ".")),
        "published": publish(desk, add_draft(desk, "Fulmar")),
        "rejected": add_draft(desk, "Gannet"),
        "discussion": discuss(desk),
    }
    verdicts.reject(desk, drafts["rejected"], "Too close to last week's post")
    desk.append(Flag(drafts["published"].id, "fact", "a quote has gone from its page"))
    desk.clock += timedelta(minutes=30)
    return drafts


def read(desk):
    for number in range(40):
        url, title = f"https://tern.example/{number}", f"Harbour notice {number}"
        if not number:
            url, title = "javascript:alert(1)", HOSTILE
        scores = {name: (number + place) % 10 / 10 for place, name in enumerate(MEANINGS)}
        story = (f"story{number:02}", title, (f"item{number}",), (url,), (url,), scores)
        desk.append(
            Item(f"item{number}", url, url, title, "The Daily Tern", FEED),
            Story(*story, (39 - number) / 100, "dropped", "scored under the threshold"),
        )
    failure = Failure("Auk Wire", f"answered 503 {HOSTILE}")
    desk.append(
        SourceHealth(DEAD_FEED, failure.subject, failure.message),
        Run((Pass("collect", 4.2, {"items": 40}, (failure,)),)),
        Run((Pass("write", 9.1, {"drafts": 5}, notes=("Writing with quotes.",)),)),
    )


def fail(desk, draft):
    passed = SentenceAudit(True)
    failed = SentenceAudit(False, 0.1, (Finding("quantities", "the source differs", "300 MB"),))
    desk.append(Audit(draft.id, passed, (passed, failed, passed), ("rules",)))
    return draft


def publish(desk, draft):
    for place in verdicts.approve(desk, standing(desk, draft)):
        delivery = Delivery(f"https://owner.example/{place.outlet}", ("1",))
        desk.append(
            Intent(place.outlet, place.outlet, place.rendition, draft.clean_urls, {}),
            Receipt(place.outlet, draft.id, place.outlet, delivery),
        )
    return draft


def discuss(desk):
    said = add_draft(desk, "Puffin").sentences
    return add_draft(
        desk,
        "Puffin",
        shape="discussion",
        stories=(),
        clean_urls=(),
        sentences=tuple(replace(one, turn=min(n, 1)) for n, one in enumerate(said)),
        turns=(Turn("Statler", "attic", "small:1b"), Turn("Waldorf", "here", "large:9b")),
    )
