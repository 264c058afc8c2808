"""Each test that asks for `page` runs in Firefox and in WebKit.

An uncaught exception, a console error, a file that does not load or a Content-Security-Policy violation
fails it.
"""

import shutil
from pathlib import Path

import pytest

from impatience.app.web_client.files import client_folder
from tests.engines import launch
from tests.engines.page import Page

NOTE_ERRORS = Path(__file__).with_name("note-errors.js")


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    with getattr(launch, request.param)(tmp_path_factory.mktemp(request.param)) as driver:
        yield driver


@pytest.fixture(scope="module", autouse=True)
def client_that_notes_errors(tmp_path_factory):
    """WebKit's driver cannot read the console or run a script ahead of a page, so the page brings one."""
    folder = shutil.copytree(client_folder(), tmp_path_factory.mktemp("client") / "client_web")
    first_script = folder / "net/head-start.js"
    first_script.write_bytes(NOTE_ERRORS.read_bytes() + first_script.read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("impatience.app.web_client.routes.client_folder", lambda: folder)
        yield


@pytest.fixture
async def page(driver, start_server):
    # Asking for `start_server` makes the page close first.
    page = Page(driver)
    yield page
    try:
        errors = await page.take_errors()
    finally:
        await page.forget()
    assert errors == []
