"""Finding and launching Chromium."""

import os
import shutil

import pytest
from playwright.async_api import Error

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
"""The same engine without the browser's own windows, which cost more to open than most pages do."""


def chromium_path(names):
    """The browser named by IMPATIENCE_CHROMIUM or found on PATH. None means Playwright's own download."""
    return os.environ.get("IMPATIENCE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


async def launch(playwright, *args, names=WHOLE_BROWSERS + HEADLESS_SHELLS):
    path = chromium_path(names)
    try:
        return await playwright.chromium.launch(executable_path=path, args=[*QUIET, *args])
    except Error:
        if path:
            raise
        missing("No Chromium: put one on PATH, or run `.venv/bin/playwright install chromium`.")


def missing(advice):
    """Skip for want of a tool, except in CI, where every test must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
