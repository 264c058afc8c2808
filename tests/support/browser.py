"""Finding and launching Chromium."""

import os
import shutil

import pytest
from playwright.async_api import Error

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_path():
    """The browser named by IMPATIENCE_CHROMIUM or found on PATH. None means Playwright's own download."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("IMPATIENCE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


async def launch(playwright, *args):
    path = chromium_path()
    try:
        return await playwright.chromium.launch(executable_path=path, args=[*QUIET, *args])
    except Error:
        if path:
            raise
        missing("No Chromium: put one on PATH, or run `.venv/bin/playwright install chromium`.")


def missing(advice):
    """Skip for want of a tool, except in CI, where every test must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
