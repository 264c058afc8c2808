"""The service worker as browsers get it: its script, after a description of one release in one language."""

import json
import re
from collections.abc import Iterable

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import File
from impatience.app.web_client.syntax import Script

ADDRESS = "/service-worker.js"
"""At the top of the site, as a worker serves only the addresses under its own folder."""

_SOURCE = "app/service-worker.js"


def write_worker(build: Build, shell: File, paths: Iterable[re.Pattern[str]]) -> File:
    """`shell` is the page that opens without a network, at any of those paths."""
    bundles = {bundle.file for each in build.bundles.values() for bundle in each}
    linked = {file for file in build.assets.values() if file.hashed_name in shell.text}
    release = {
        "shell": shell.hashed_name,
        "files": sorted(file.hashed_name for file in {*bundles, *build.addressed, *linked}),
        "pages": [path.pattern for path in paths],
    }
    script = Script(build.sources[_SOURCE]).trimmed()
    return File(_SOURCE, f"self.release = {json.dumps(release)};{script}".encode())
