"""The app, and browser pages that notice when it misbehaves."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests import harness

# A wait ends as soon as it is met, so only a failure pays for patience with a busy machine.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    """The app, warmed up; None when WORKINGS_SITE names one that is running."""
    if os.environ.get("WORKINGS_SITE"):
        yield None
        return
    with harness.warmed_up() as running:
        yield running


@pytest.fixture(scope="session")
def site(server):
    """The app's base URL, without the final slash."""
    return server.url if server else os.environ["WORKINGS_SITE"].rstrip("/")


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as launched:
        yield launched


@pytest.fixture
def new_page(browser, server, site):
    """Opens pages, each a new visitor, with Playwright's context options such as `has_touch`.

    The test fails on an error in a page, a request to another host or a fault in the server.
    """
    contexts, faults = [], []
    already_printed = len(server.output) if server else 0

    def is_foreign(url):
        parts = urlsplit(url)
        return parts.netloc != "" and parts.hostname != urlsplit(site).hostname

    def note_if_foreign(request):
        if is_foreign(request.url):
            faults.append(f"Request to another host: {request.url}")

    def open_page(**options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "base_url": f"{site}/"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.on("request", note_if_foreign)
        context.on("page", lambda page: page.on("websocket", note_if_foreign))
        context.on("weberror", lambda event: faults.append(event.error.stack or str(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    if server and "Traceback" in (printed := server.output[already_printed:]):
        faults.append(printed)
    assert not faults, "\n".join(faults)


@pytest.fixture
def page(new_page):
    """A page the size of a school laptop's screen."""
    return new_page()
