"""LinkedIn's feed and share box, in its older and newer markup, for a real browser to drive."""

from string import Template

from tests.fakes.service import FakeService

BOXES = {
    "older": """<div id="box" role="dialog" aria-label="Create post modal" hidden>
        <div id="editor" class="ql-editor" contenteditable="true" role="textbox"
             aria-label="Text editor for creating content">$draft</div> $controls</div>""",
    "newer": """<dialog id="box" data-testid="dialog" class="_9f3c">
        <div id="editor" class="tiptap ProseMirror" contenteditable="true">$draft</div>
        $controls</dialog>""",
}
CONTROLS = """<p id="card">An old link <button onclick="card.remove()">Remove preview</button></p>
    <button>Post to Anyone</button> <button id="post" disabled>Post</button>"""
FEED = Template("""<!doctype html><meta charset="utf-8"><title>Feed</title>
<a href="#" onclick="show()">Start a post</a>
<div class="ProseMirror" contenteditable="true">A comment box</div><button>Post</button>
$box <div id="toast" role="$toast"></div>
<script>
const newer = box.tagName == "DIALOG"
const show = () => newer ? box.showModal() : box.hidden = false
if (newer && location.search.includes("shareActive")) setTimeout(show, 50)
editor.oninput = () => {
  if ($meddles && editor.innerText.trim()) editor.append(" (edited)")
  post.disabled = !editor.innerText.trim()
}
post.onclick = async () => {
  const lines = [...editor.childNodes].map(line => line.textContent)
  const sent = {text: lines.join("\\n").replaceAll("\\u00a0", " "), card: !!window.card,
                webdriver: navigator.webdriver}
  const reply = await fetch("/share", {method: "POST", body: JSON.stringify(sent),
                                       headers: {"Content-Type": "application/json"}})
  newer ? box.close() : box.hidden = true
  toast.innerHTML = `$words <a href="$${(await reply.json()).link}">View post</a>`
}
</script>""")
HTML = {"Content-Type": "text/html"}


class ShareBox(FakeService):
    def reset(self):
        super().reset()
        self.ui = "newer"
        self.cookie = "li_at=secret"
        self.meddles = False

    def toml(self, name="linkedin-browser"):
        return (
            f'[outlets.{name}]\nkind = "linkedin-browser"\nurl = "{self.url}"\nwait_seconds = 12\n'
        )

    def expire_token(self):
        self.cookie += "0"

    def publishes(self, request):
        return request.path == "/share"

    def serve(self, request):
        if request.path == "/login":  # The owner signs in at once.
            cookie = f"{self.cookie}; Max-Age=86400; Path=/"
            return 302, b"", {"Set-Cookie": cookie, "Location": "/feed/"}
        if request.path.startswith("/checkpoint"):
            return 200, b"<h1>Let's do a quick security check</h1>", HTML
        if request.headers["Cookie"] != self.cookie:
            return 302, b"", {"Location": "/checkpoint/challenge/"}
        if self.publishes(request):
            urn = f"urn:li:share:{len(self.posts) + 1}"
            self.posts[urn] = {**request.json, "agent": request.headers["User-Agent"]}
            return 201, {"link": f"/feed/update/{urn}/"}
        newer = self.ui == "newer"
        box = Template(BOXES[self.ui]).substitute(draft="An old draft", controls=CONTROLS)
        page = FEED.substitute(
            box=box,
            toast="status" if newer else "alert",
            words="Post published." if newer else "Post successful.",
            meddles=int(self.meddles),
        )
        return 200, page.encode(), HTML
