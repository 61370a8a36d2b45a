"""What a new owner must know, and do next."""

from collections.abc import Iterator

from byline.config.settings import Settings
from byline.publish.outlets.sign_in import BROWSER_TERMS
from byline.setup.presets import SITE_KINDS, Plan, site_path
from byline.setup.workflow import WORKFLOW

_SERVE = {"jekyll": "jekyll serve", "hugo": "hugo server"}


def warnings(plan: Plan) -> Iterator[str]:
    if plan.preset in ("autopilot", "blog"):
        yield (
            "Nobody will approve these posts: whatever passes the audit goes out under your name. "
            '`byline pause` stops that, and gate = "human" brings you back in.'
        )
    if plan.preset == "autopilot" and plan.engine != "quotes":
        yield (
            "The audit misses some of a small model's slips. Watch its drafts under the human "
            'gate first, or set engine = "quotes", which rewords nothing.'
        )
    if "linkedin-browser" in plan.outlets:
        yield BROWSER_TERMS
    if plan.preset == "blog":
        yield (
            "Keep the repository public. In a private one, 96 wakes a day would exceed "
            "GitHub's 2,000 free minutes a month."
        )


def steps(plan: Plan) -> Iterator[str]:
    if plan.preset == "blog":
        yield from _repository_steps(plan)
        return
    if plan.preset == "pair":
        yield "Share this folder between both computers, with Syncthing or Dropbox."
        yield "In it, on the computer that collects: byline join statler"
        yield "In it, on the computer that writes and publishes: byline join waldorf"
    for kind in plan.outlets:
        if kind not in (*SITE_KINDS, "text"):
            yield f"Sign in{' on waldorf' if plan.preset == 'pair' else ''}: byline login {kind}"
    if plan.preset != "pair":
        sends = ", and send any that is due" if plan.preset == "autopilot" else ""
        yield f"Read the news and draft today's posts{sends}: byline run"
        yield "Have that done every morning: byline schedule install"
    for kind in plan.outlets:
        if kind in SITE_KINDS:
            folder = site_path(kind, plan)
            yield f"To see your blog, in the desk's {folder} folder: {_SERVE[kind]}"


def _repository_steps(plan: Plan) -> Iterator[str]:
    if not plan.install_url:
        yield f"Set INSTALL_URL in {WORKFLOW.as_posix()} to Byline's git URL and a commit or tag."
    if not plan.site_url:
        yield 'Set url and baseurl ("/" and the repository\'s name) in site/_config.yml.'
    yield "Create the repository on GitHub, and set Settings > Pages > Source to GitHub Actions."
    yield "Make this folder a repository (git init -b main), commit it all and push it there."


def steps_after_joining(settings: Settings, machine: str) -> Iterator[str]:
    yield "Download the models that this machine needs: byline models fetch"
    yield "Have it run by itself: byline schedule install"
    roles = settings.roles_of(machine)
    if "collect" in roles and "write" not in roles:
        yield (
            "Only for `byline discuss`, the one call between the machines: start Ollama here with "
            "OLLAMA_HOST=0.0.0.0, open port 11434 in the firewall to the writer alone (Ollama has "
            'no password), and set address = "http://THIS-COMPUTER:11434" '
            f"under [machines.{machine}]."
        )
    elif "write" in roles and "collect" not in roles:
        yield (
            "Only for `byline discuss`: the collector's Ollama must listen on your network "
            "(OLLAMA_HOST=0.0.0.0 there), its firewall must let this computer reach port 11434, "
            "and its `address` must be in byline.toml. Otherwise both voices run here."
        )
