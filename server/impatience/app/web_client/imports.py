"""Which files a page needs, read from the client's source.

The formatter gives every import the same shape, so patterns can find them. One that is missed costs a round
trip and no more: the browser finds it itself, and the import map still gives it the right address.
"""

import re
from collections.abc import Iterable

from impatience.app.web_client.files import ClientFiles, resolve

ENTRY = "app/main.js"
_ROUTES = "app/routes.js"

_IMPORT = re.compile(r'^(?:import|export)\s(?:[\w\s{},*$]+\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)
_STYLES = re.compile(r'^useStyles\(import\.meta\.resolve\("(\.[^"]+)"\)\);', re.MULTILINE)
_ROUTE = re.compile(r'paths: \[([^\]]*)\],\s*load: \(\) => import\("(\.[^"]+)"\)')


def read_routes(files: ClientFiles) -> list[tuple[re.Pattern[str], str]]:
    """Each of the client's paths as a pattern, with the name of its page's module."""
    return [
        (re.compile(re.sub(r":\w+", "[^/]+", path), re.IGNORECASE), resolve(_ROUTES, module))
        for paths, module in _ROUTE.findall(files.by_name[_ROUTES].text)
        for path in re.findall(r'"([^"]+)"', paths)
    ]


def needed_by(files: ClientFiles, modules: Iterable[str]) -> list[str]:
    """The modules, with all that they import and their style sheets. Lazy imports are left out."""
    needed: dict[str, None] = {}

    def visit(name: str) -> None:
        if name in needed or name not in files.by_name:
            return
        needed[name] = None
        source = files.by_name[name].text
        for relative in _STYLES.findall(source) + _IMPORT.findall(source):
            visit(resolve(name, relative))

    for module in modules:
        visit(module)
    return list(needed)
