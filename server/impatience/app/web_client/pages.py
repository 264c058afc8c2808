"""index.html as each address gets it: with the import map, and preloads for that page's files."""

import base64
import hashlib
import json
import re

import regex

from impatience.app.web_client.files import STATIC, ClientFiles, File
from impatience.app.web_client.imports import ENTRY, needed_by, read_routes

_TEMPLATE = "index.html"
_HEAD_START = "net/head-start.js"
_PLACEHOLDER = "<!-- The server puts head-start.js, the import map and the preloads here. -->"
_LINKED_FILE = re.compile(f'"{STATIC}([^"]+)"')
# What a link picks up from the sentence around it. `(?r)` matches from the end.
_SENTENCE_END = regex.compile(r"(?r)[^\p{Letter}\p{Number}]*\Z")

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def _allow(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


class Pages:
    def __init__(self, files: ClientFiles, base: str) -> None:
        self.files, self._base = files, base
        self._addresses = {name: base + address for name, address in files.addresses.items()}
        self._routes = read_routes(files)
        self._by_module: dict[str | None, File] = {}
        # Modules import each other by plain names, and this sends the browser to the hashed addresses.
        imports = {base + STATIC + name: address for name, address in self._addresses.items()}
        self._import_map = json.dumps({"imports": imports}, separators=(",", ":"))
        self._head_start = files.for_browsers(_HEAD_START).decode().strip()
        self.policy = f"{POLICY}; script-src 'self' {_allow(self._import_map)} {_allow(self._head_start)}"
        """The Content-Security-Policy, which allows those two inline scripts and no other."""

    def at(self, path: str) -> File | None:
        """None if the path names a file. The client has a page of its own for other unknown addresses."""
        path = _SENTENCE_END.sub("", path, count=1) or "/"
        module = next((module for pattern, module in self._routes if pattern.fullmatch(path)), None)
        if module is None and "." in path:
            return None
        if module not in self._by_module:
            self._by_module[module] = self._write([ENTRY, module] if module else [ENTRY])
        return self._by_module[module]

    def _write(self, modules: list[str]) -> File:
        template, addresses = self.files.by_name[_TEMPLATE], self._addresses
        stated_base = f' data-base="{self._base}"' if self._base else ""
        head = [
            f"<script{stated_base}>{self._head_start}</script>",
            f'<script type="importmap">{self._import_map}</script>',
        ]
        for name in needed_by(self.files, modules):
            relation = 'rel="preload" as="style"' if name.endswith(".css") else 'rel="modulepreload"'
            head.append(f'<link {relation} href="{addresses[name]}">')
        html = _LINKED_FILE.sub(lambda found: f'"{addresses[found[1]]}"', template.text)
        return File(template.type, html.replace(_PLACEHOLDER, "\n    ".join(head)).encode())
