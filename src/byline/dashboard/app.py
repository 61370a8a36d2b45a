"""The routes. Every one is a GET, and none serves a snapshot's raw bytes."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from byline.dashboard import posts, reading, today
from byline.dashboard.asking import Query, View
from byline.dashboard.wording import render
from byline.desk.desk import Desk
from byline.errors import BylineError

# Each is drawn by the template of its own name.
PAGES: dict[str, Callable[[Desk, Query], View]] = {
    "/": today.today,
    "/stories": reading.stories,
    "/stories/{id}": reading.story,
    "/facts": reading.facts,
    "/facts/{id}": reading.fact,
    "/sources": reading.sources,
    "/queue": posts.queue,
    "/published": posts.published,
    "/drafts/{id}": posts.draft,
    "/verdicts": posts.verdicts,
    "/transcripts": posts.transcripts,
    "/runs": posts.runs,
}
# Any other name means that a web site has pointed its own at this computer.
HOSTS = ["127.0.0.1", "localhost"]
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def make_app(desk: Desk) -> Starlette:
    def respond(template: str, view: View, status: int = 200) -> HTMLResponse:
        return HTMLResponse(render(desk, template, **view), status, HEADERS)

    def route(path: str, page: Callable[[Desk, Query], View]) -> Route:
        def endpoint(request: Request) -> HTMLResponse:
            desk.refresh()
            query = {**request.query_params, **request.path_params}
            return respond(f"{page.__name__}.html", {"query": query, **page(desk, query)})

        return Route(path, endpoint)

    def explain(request: Request, error: Exception) -> HTMLResponse:
        if isinstance(error, HTTPException):
            title = "No such page" if error.status_code == 404 else "That cannot be done"
            return respond(
                "error.html", {"title": title, "message": error.detail}, error.status_code
            )
        return respond(
            "error.html", {"title": "The desk cannot be read", "message": str(error)}, 503
        )

    static = Mount("/static", StaticFiles(packages=[("byline.dashboard", "static")]))
    return Starlette(
        routes=[*(route(path, page) for path, page in PAGES.items()), static],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=HOSTS, www_redirect=False)],
        exception_handlers=dict.fromkeys((HTTPException, BylineError, OSError), explain),
    )
