import json

import pytest

from byline.config.load import load_settings
from byline.starter import FEEDS, SEEDS
from tests.conftest import NOW
from tests.fakes.gathering import poll
from tests.fakes.web import LOOPBACK, PARAGRAPHS, article, entry, rss, source

FEED = rss(entry("Tides 潮", "https://courier.example/tide", NOW))
COMMENTED = f"""# My desk
{LOOPBACK}
# The local paper
[[sources]]
url = "https://courier.example/feed"
name = "Courier"
# authority = 0.9

[[sources]]  # noisy
url = "https://quay.example/rss"

# Where posts go
[outlets.blog]
kind = "jekyll"  # for now
"""
OPML = """<?xml version="1.0" encoding="UTF-8"?>
<opml version="1.0"><body><outline text="Folder">
  <outline text="Café &amp; Quay" xmlUrl="https://cafe.example/?feed=rss&lang=fr"/>
  <outline TITLE="Tides" XMLURL=" feed://tides.example/atom "/>
  <outline text="Known" xmlUrl="http://www.courier.example/feed/"/>
  <outline text="Twice" xmlUrl="https://tides.example/atom"/>
  <outline text="Local" xmlUrl="file:///feed.xml"/>
</outline></body></opml>"""


@pytest.fixture
def desk(make_desk):
    return make_desk(COMMENTED)


@pytest.fixture
def sources(byline, desk):
    return lambda *words: byline("--desk", desk.path, "sources", *words)


def listed(desk):
    return [(one.name, one.url, one.kind) for one in load_settings(desk.settings_file).sources]


def test_read_gives_a_line_for_each_input_in_order(byline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"feed": FEED, "page.html": article(), "empty": ""}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    code, out, _ = byline("read", "--json", "feed", "missing.xml", "page.html", "empty")
    feed, missing, page, empty = map(json.loads, out.splitlines())
    assert code == 0
    assert feed["items"] == [
        {"title": "Tides 潮", "url": "https://courier.example/tide", "published": NOW.isoformat()}
    ]
    assert (page["title"], page["text"].split("\n")[-1]) == ("Tidal battery opens", PARAGRAPHS[2])
    assert "check the path" in missing["error"]
    assert empty["error"]
    assert byline("read", "--json", "missing.xml", "empty")[0] == 1


def test_read_follows_the_desks_fetch_settings(byline, site, desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = site.put("/feed", FEED)
    assert "not a valid web address" in byline("read", "https://[oops")[2]
    assert "allow_hosts" in byline("read", url)[2]
    assert "2031-03-04 06:00  Tides 潮" in byline("--desk", desk.path, "read", url)[1]


@pytest.mark.parametrize(
    ("head", "path"),
    [
        (
            '<link rel="alternate" type="application/rss+xml" href="/comments/feed">'
            '<link rel="alternate" type="Application/Atom+XML" href="news.xml">',
            "/blog/news.xml",
        ),
        ('</head><a href="/all.rss">RSS</a>', "/all.rss"),
        ("", "/blog/index.xml"),
    ],
    ids=["announced", "linked", "usual place"],
)
def test_add_finds_the_feed_from_a_page_and_changes_nothing_else(site, desk, sources, head, path):
    feed, home = site.put(path, FEED), site.put("/blog/", article(head=head))
    site.put("/comments/feed", rss(title="Comments"))
    assert "1 entry" in sources("add", home)[1]
    assert "already a source" in sources("add", home)[1]
    assert listed(desk)[2:] == [("The Elwin Courier", feed, "feed")]
    assert desk.settings_file.read_text("utf-8").startswith(COMMENTED)


def test_a_page_with_no_feed_is_refused_but_can_be_watched(site, desk, sources):
    url = site.put("/log", article())
    code, _, err = sources("add", url)
    assert (code, len(listed(desk))) == (1, 2)
    assert "--watch" in err
    sources("add", url, "--watch", "--name", 'The "log"')
    assert listed(desk)[2:] == [('The "log"', url, "watch")]


def test_remove_keeps_every_line_of_comment(desk, sources):
    assert sources("remove", "nobody")[0] == 1
    sources("remove", "QUAY.example")
    assert listed(desk) == [("Courier", "https://courier.example/feed", "feed")]
    sources("remove", "courier")
    assert listed(desk) == []
    text = desk.settings_file.read_text("utf-8")
    assert all(line in text for line in COMMENTED.splitlines() if line.startswith("#"))
    assert text.endswith('# Where posts go\n[outlets.blog]\nkind = "jekyll"  # for now\n')


def test_an_inline_list_stays_one(site, desk, sources):
    inline = 'sources = [\n  # first\n  {url = "https://quay.example/rss"},\n]\n'
    desk.settings_file.write_text(inline + LOOPBACK, encoding="utf-8")
    sources("add", url := site.put("/feed", FEED))
    sources("remove", "quay.example/rss")
    assert listed(desk) == [("The Elwin Courier", url, "feed")]
    assert "# first" in desk.settings_file.read_text("utf-8")


@pytest.mark.parametrize(
    "content",
    [
        OPML.encode(),
        OPML.replace("\n", "\r\n").encode("utf-8-sig"),
        f"\n{OPML}".replace("UTF-8", "windows-1252").encode("cp1252"),
        OPML.replace("UTF-8", "UTF-16").replace("&l", "&amp;l").encode("utf-16"),
    ],
    ids=["plain", "windows", "cp1252", "utf16"],
)
def test_import_takes_each_new_feed_once(desk, sources, tmp_path, content):
    (tmp_path / "feeds.opml").write_bytes(content)
    _, out, err = sources("import", tmp_path / "feeds.opml")
    assert listed(desk)[2:] == [
        ("Café & Quay", "https://cafe.example/?feed=rss&lang=fr", "feed"),
        ("Tides", "https://tides.example/atom", "feed"),
    ]
    assert out == "Added 2 sources; 1 already there.\n"
    assert "file:///feed.xml" in err


@pytest.mark.parametrize(
    ("text", "message"),
    [(OPML[:200], "damaged"), (FEED, "not an OPML list"), ("<opml ><body/></opml>", "no feeds")],
)
def test_import_refuses_a_bad_file_whole(desk, sources, tmp_path, text, message):
    (tmp_path / "feeds.opml").write_text(text, encoding="utf-8")
    assert message in sources("import", tmp_path / "feeds.opml")[2]
    assert desk.settings_file.read_text("utf-8") == COMMENTED


def test_export_and_import_carry_every_kind_of_source(byline, make_desk, tmp_path):
    tables = [source(one.url, one.kind, one.name) for one in (*FEEDS, *SEEDS)]
    old = make_desk("".join([*tables, source("https://quay.example/log", "watch")]), folder="old")
    new = make_desk(folder="new")
    opml = byline("--desk", old.path, "sources", "export")[1]
    (tmp_path / "all.opml").write_text(opml, encoding="utf-8")
    byline("--desk", new.path, "sources", "import", tmp_path / "all.opml")
    assert listed(new) == listed(old)


def test_export_replaces_only_an_earlier_export(byline, make_desk, tmp_path):
    desk = make_desk(source("https://quay.example/feed"))
    export = ("--desk", desk.path, "sources", "export")
    assert [byline(*export, tmp_path / "all.opml")[0] for _ in range(2)] == [0, 0]
    assert "is no earlier export" in byline(*export, desk.settings_file)[2]
    assert "is a folder" in byline(*export, tmp_path)[2]
    assert listed(desk)


def test_a_source_is_added_beside_one_in_single_brackets(site, make_desk, sources):
    desk = make_desk(f'{LOOPBACK}[sources]\nurl = "https://quay.example/feed"\n')
    assert sources("add", site.put("/a", FEED))[0] == 0
    assert len(listed(desk)) == 2


def test_list_says_which_sources_are_failing_and_why(site, make_desk, sources):
    poll(make_desk(LOOPBACK + source(site.put("/a", FEED)) + source(site.put("/b", status=403))))
    fine, failing = map(json.loads, sources("list", "--json")[1].splitlines())
    assert (fine["error"], failing["failures"]) == (None, 1)
    assert "failing since 04 Mar 06:00" in sources("list")[1]
    assert "HTTP 403" in failing["error"]
