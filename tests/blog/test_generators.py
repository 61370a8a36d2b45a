"""The scaffold and its posts, built by the real Jekyll 3, Jekyll 4 and Hugo."""

import os
import subprocess
from pathlib import Path
from urllib.parse import unquote

import lxml.etree
import lxml.html
import pytest

from byline.fit.markdown import inert_title, one_line
from byline.publish.outlets.blog import update_status_pages
from byline.records.runs import Pass, Run
from byline.records.written import Link, Sentence
from byline.setup.site import scaffold_site
from tests import parts
from tests.blog.awkward import awkward_texts
from tests.blog.posts import add_digest, add_discussion, blog_of, intent_for
from tests.fakes.drafts import add_draft, add_story

pytestmark = pytest.mark.real
ADDRESS = "https://ada.example/notes"
TITLES = ["新模型发布", "نموذج جديد", "🚀", '"><script>x</script> {{ site.title }} {{< x >}} &lt;']


class Built:
    def __init__(self, desk, kind, program):
        self.desk, self.kind, self.program = desk, kind, program
        self.out = desk.path / "built"

    def send(self, draft):
        return blog_of(self.desk).send(intent_for(self.desk, draft)).url

    def build(self):
        verb = ["build", "--safe", "--strict_front_matter"] if self.kind == "jekyll" else []
        path = os.pathsep.join([str(Path(self.program).parent), os.environ["PATH"]])
        done = subprocess.run(
            [self.program, *verb, "--destination", self.out],
            cwd=self.desk.path / "site",
            env=os.environ | {"PATH": path, "LC_ALL": "C.UTF-8"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def file_at(self, url):
        path = self.out / unquote(url.removeprefix("https://ada.example").removeprefix("/notes/"))
        return path / "index.html" if url.endswith("/") else path

    def page(self, url):
        return lxml.html.fromstring(self.file_at(url).read_text(encoding="utf-8"))


def straight(text):
    """The one change that a generator may make is to curl an apostrophe."""
    return text.replace("’", "'")


@pytest.fixture(params=["jekyll3", "jekyll", "hugo"])
def site(request, make_desk):
    kind = request.param.rstrip("3")
    old = request.param == "jekyll3"
    program = parts.setting("BYLINE_TEST_JEKYLL3", "a Jekyll 3") if old else parts.program(kind)
    zone = "Asia/Tokyo"
    desk = make_desk(f'timezone = "{zone}"\n[outlets.blog]\nkind = "{kind}"\nurl = "{ADDRESS}"')
    address = {"url": "https://ada.example", "baseurl": "notes/"}
    scaffold_site(desk.path / "site", kind, title='Ada\'s "R&D"', timezone=zone, **address)
    return Built(desk, kind, program)


def test_site_has_each_shape_a_feed_and_no_broken_link(site):
    desk = site.desk
    urls = [site.send(add(desk)) for add in (add_draft, add_digest, add_discussion)]
    urls += [site.send(add_draft(desk, t, headline=Sentence("template", t))) for t in TITLES]
    desk.append(Run((Pass("publish", 1, {"published": 7}),)))
    update_status_pages(desk)
    site.build()

    feed = lxml.etree.parse(site.out / "feed.xml")
    assert {unquote(id_.text) for id_ in feed.iterfind("{*}entry/{*}id")} == set(map(unquote, urls))
    assert feed.findtext("{*}title") == 'Ada\'s "R&D"'
    for url in ("/notes/", "/notes/about/", *urls):
        page = site.page(url)
        assert not page.xpath("//script")
        for _, _, target, _ in page.iterlinks():
            assert not target.startswith("/") or site.file_at(target).is_file()
            assert not target.startswith("#") or page.get_element_by_id(target[1:]) is not None
    assert [site.page(url).findtext(".//h1") for url in urls[3:]] == [*map(inert_title, TITLES)]
    assert len(site.page(urls[0]).xpath("//*[@class='footnotes']//li")) == 4
    assert len(site.page(urls[1]).xpath("//blockquote//br")) == 1
    assert site.page("/notes/status/").xpath("//td/text()")[-2:] == ["7", "Published"]


def test_awkward_text_stays_text(site):
    texts = [text for text in dict.fromkeys(awkward_texts(400, seed=1)) if one_line(text)]
    story, facts = add_story(site.desk, "Awkward", texts)
    draft = add_draft(
        site.desk,
        shape="digest",
        headline=Sentence("template", "".join(texts[:60])),
        sentences=tuple(
            Sentence("claim", fact.quote, (fact.id,), section="tldr", story=str(n))
            for n, fact in enumerate(facts[1:])
        ),
        links=tuple(Link(f"https://tern.example/{t}", t, "Tern", story.id) for t in texts),
        tags=tuple(texts[:20]),
    )
    url = site.send(draft)
    site.build()

    page = site.page(url)
    told, read = page.xpath("//article/ul[not(@class)]")
    expected = [*map(one_line, texts)]
    assert [straight(item.text) for item in told] == expected
    assert {child.tag for item in told for child in item} == {"sup"}
    assert [straight(link.text) for (link,) in read] == expected
    assert all(a.get("href").startswith("https://tern.example/") for a in read.iter("a"))
    notes = page.xpath("//*[@class='footnotes']//li/p")
    assert [straight(note.text) for note in notes] == [f"“{text}” — " for text in expected]
    assert page.findtext(".//h1") == inert_title(draft.headline.text)
    lxml.etree.parse(site.out / "feed.xml")
