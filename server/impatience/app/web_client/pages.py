"""index.html as each address gets it: with head-start.js, and preloads for that page's files."""

import base64
import hashlib
import html
import re
from typing import NamedTuple

import regex

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import STATIC, File, resolve
from impatience.app.web_client.modules import FIRST
from impatience.app.web_client.syntax import Script
from impatience.app.web_client.worker import write_worker

_TEMPLATE = "index.html"
_HEAD_START = "net/head-start.js"
_ROUTES = "app/routes.js"
_ROUTE = re.compile(r'paths: \[([^\]]*)\],\s*load: \(\) => import\("(\.[^"]+)"\)')
_PLACEHOLDER = "<!-- The server puts head-start.js, the first bundle and the preloads here. -->"
_PREVIEW_TAG = re.compile(r'(<meta property="og:(title|description)" content=")[^"]*"')
_LINKED_FILE = re.compile(f'"{STATIC}([^"]+)"')
# What a link picks up from the sentence around it. `(?r)` matches from the end.
_SENTENCE_END = regex.compile(r"(?r)[^\p{Letter}\p{Number}]*\Z")

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


class Preview(NamedTuple):
    """What a chat app shows for a link."""

    title: str
    description: str


def with_preview(page: File, preview: Preview) -> File:
    def fill(tag: re.Match[str]) -> str:
        return f'{tag[1]}{html.escape(getattr(preview, tag[2]))}"'

    return File(page.name, _PREVIEW_TAG.sub(fill, page.text).encode())


def _allow(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def read_routes(build: Build) -> list[tuple[re.Pattern[str], str]]:
    """Each of the client's paths as a pattern, with the name of its page's module."""
    return [
        (re.compile(re.sub(r":\w+", "[^/]+", path), re.IGNORECASE), resolve(_ROUTES, module))
        for paths, module in _ROUTE.findall(build.sources[_ROUTES].text)
        for path in re.findall(r'"([^"]+)"', paths)
    ]


class Pages:
    def __init__(self, build: Build, base: str) -> None:
        self.build, self._base = build, base
        self._routes = read_routes(build)
        self._head_start = Script(build.sources[_HEAD_START]).trimmed().strip()
        self.policy = f"{POLICY}; script-src 'self' {_allow(self._head_start)}"
        """The Content-Security-Policy, which allows that inline script and no other."""
        self._by_module = {module: self._write(module) for _, module in self._routes}
        self.shell = self._write()
        """With no page's preloads, so it suits any address."""
        self.worker = write_worker(build, self.shell, (pattern for pattern, _ in self._routes))

    def at(self, path: str) -> File | None:
        """None if the path names a file. The client has a page of its own for other unknown addresses."""
        path = _SENTENCE_END.sub("", path, count=1) or "/"
        for pattern, module in self._routes:
            if pattern.fullmatch(path):
                return self._by_module[module]
        return None if "." in path else self.shell

    def _address(self, file: File) -> str:
        return self._base + STATIC + file.hashed_name

    def _write(self, *entries: str) -> File:
        build = self.build
        first, *rest = dict.fromkeys(file for entry in (FIRST, *entries) for file in build.needed_by(entry))
        stated_base = f' data-base="{self._base}"' if self._base else ""
        head = [
            f"<script{stated_base}>{self._head_start}</script>",
            f'<script type="module" src="{self._address(first)}"></script>',
        ]
        for file in rest:
            relation = 'rel="preload" as="style"' if file.name.endswith(".css") else 'rel="modulepreload"'
            head.append(f'<link {relation} href="{self._address(file)}">')
        page = build.catalogue.fill(build.sources[_TEMPLATE], html.escape)
        language = build.catalogue.language
        page = page.replace('<html lang="en">', f'<html lang="{language.tag}" dir="{language.direction}">')
        page = _LINKED_FILE.sub(lambda found: f'"{self._address(build.assets[found[1]])}"', page)
        return File(_TEMPLATE, page.replace(_PLACEHOLDER, "\n    ".join(head)).encode())
