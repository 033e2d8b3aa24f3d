"""A real browser where there is one."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def built():
    if not (DOCS / "_build" / "_static" / "answers.js").exists():
        pytest.skip("the site is not built: run `make docs` first")
    return DOCS / "_build"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture(scope="module")
def site(built):
    """The address of the built site, served on loopback."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=built)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(browser):
    """Open an address on a phone. A console error or a request to elsewhere fails the test."""
    troubles, contexts = [], []

    def open_page(address, width=375, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 740}, **options))
        page, home = contexts[-1].new_page(), "/".join(address.split("/")[:3]) + "/"
        page.set_default_timeout(120_000)
        page.on("console", lambda said: said.type == "error" and troubles.append(said.text))
        page.on("pageerror", troubles.append)

        def refuse(route):
            troubles.append(route.request.url)
            route.abort()

        page.route(lambda url: not url.startswith(home), refuse)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
