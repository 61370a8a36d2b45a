"""Invented cycling news on loopback, for a desk to collect."""

from datetime import timedelta
from typing import NamedTuple

from byline.collect.station import collect
from byline.records.chosen import Fact, Story
from byline.report import Report
from tests.conftest import NOW
from tests.fakes.web import LOOPBACK, Site, article, entry, rss, source


class Piece(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]


GEARBOX = Piece(
    "Torvik launches a sealed gearbox for cycling commuters",
    (
        "Torvik today launched a sealed gearbox for cycling commuters, called the Heron.",
        "The Heron gearbox weighs 1,450 grams and offers twelve speeds across a 520% range.",
        "Torvik tested the gearbox for 40,000 kilometres on salted winter roads near Bergen.",
        "Bicycles fitted with the Heron will cost from €2,300 when deliveries begin in June.",
    ),
)
GEARBOX_RETOLD = Piece(
    "Torvik unveils Heron, a sealed cycling gearbox",
    (
        "Torvik has unveiled the Heron, a sealed gearbox meant for cycling commuters.",
        "Three frame builders in Denmark have ordered 9,000 Heron units, Torvik confirmed.",
        "Mechanics need to change the oil only every second autumn, with no special tools.",
    ),
)
BRIDGE = Piece(
    "Port Elwin opens its harbour cycling bridge",
    (
        "Port Elwin opened a cycling bridge across its harbour on Monday, after a long campaign.",
        "The harbour bridge runs 740 metres and swings aside for ships within ninety seconds.",
        "Planners in Port Elwin expect 11,000 crossings a day before the end of next summer.",
        "Building the bridge cost £38 million, of which Elwin council paid roughly one third.",
    ),
)
RACE = Piece(
    "Marta Quill wins the Skarn cycling classic",
    (
        "Marta Quill won the Skarn cycling classic on Sunday with a solo attack in the rain.",
        "Marta Quill finished 48 seconds ahead of the chasing group after 162 hilly kilometres.",
        "Only 61 of the 140 starters completed the Skarn classic, the fewest in its history.",
        "Organisers paid equal prize money of €25,000 to the winners of both Skarn races.",
    ),
)
CHEESE = Piece(
    "Dairy exports climb as cheddar prices recover",
    (
        "Dairy exports climbed on Tuesday as wholesale cheddar prices recovered strongly.",
        "Creameries shipped 52,000 tonnes of cheddar abroad during the winter quarter.",
        "Farmers received 41 pence for each litre of milk, according to Dairy Board figures.",
    ),
)


class Newsroom:
    """Each publisher is a site of its own, with one feed."""

    def __init__(self, make_desk, stack):
        self._make_desk, self._stack = make_desk, stack
        self.sites, self._entries = {}, {}
        self.now = NOW

    def site(self, name):
        if name not in self.sites:
            self.sites[name], self._entries[name] = self._stack.enter_context(Site()), []
            self.sites[name].put("/feed", rss())
        return self.sites[name]

    def publish(self, name, piece, hours_ago=2, slug="", head="", summary=""):
        path = "/" + (slug or f"news-{len(self._entries.get(name, ()))}")
        url = self.site(name).put(path, article(piece.title, piece.paragraphs, name, head))
        self.link(name, piece, url, hours_ago, summary)
        return url

    def link(self, name, piece, url, hours_ago=2, summary=""):
        site = self.site(name)
        published = None if hours_ago is None else self.now - timedelta(hours=hours_ago)
        self._entries[name].append(
            entry(piece.title, url, published, summary or piece.paragraphs[0])
        )
        site.put("/feed", rss(*self._entries[name], title=name))

    def open(self, top="", tables="", engine="words", interests='["cycling"]'):
        feeds = "".join(source(f"{s.origin}/feed", name=name) for name, s in self.sites.items())
        embedding = f'[embedding]\nengine = "{engine}"\n'
        self.desk = self._make_desk(
            f"interests = {interests}\n{top}\n{embedding}{tables}\n{LOOPBACK}{feeds}"
        )
        return self.desk

    def collect(self, **later):
        self.now += timedelta(**later)
        self.desk.clock = self.now
        collect(self.desk, report := Report(quiet=True))
        return report

    def chosen(self):
        return [story.title for story in self.desk.find(Story, decision="chosen")]

    def story(self, url):
        (story,) = (s for s in self.desk.find(Story) if url in s.urls and not s.joined)
        return story

    def facts(self, url):
        return list(self.desk.get_many(Fact, self.story(url).facts).values())

    def pages_asked(self):
        return [path for site in self.sites.values() for path in site.asked() if path != "/feed"]
