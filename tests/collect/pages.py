"""A page's lines as the collector cuts and screens them."""

from byline.collect.spans import cut_spans
from byline.collect.standalone import fault_of
from byline.records.gathered import Snapshot

SOUND = "Torvik sold 4,000 gearboxes in Norway during the first quarter."


def spans_of(*lines, kinds="", title="A title"):
    text = "\n".join([title, *lines])
    snapshot = Snapshot("id", "url", "url", title, "Torvik", "raw", "text", kinds=kinds)
    spans = cut_spans(list(snapshot.passages(text)), title)
    assert all(text[span.start : span.end] == span.text for span in spans)
    return spans


def standing(*lines, **options):
    return [span.text for span in spans_of(*lines, **options) if not fault_of(span)]
