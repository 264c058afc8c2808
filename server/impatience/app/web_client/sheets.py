"""A style sheet as browsers get it."""

import re
from collections.abc import Mapping

from rcssmin import cssmin

from impatience.app.web_client.files import File, SourceError, resolve

_IMPORT = re.compile(r'^@import "(\.[^"]+)";$', re.MULTILINE)


def whole_sheet(name: str, sources: Mapping[str, File]) -> File:
    """Minified, with its imports written out, so that it costs one request and its hash covers its parts."""

    def with_imports(name: str, importers: tuple[str, ...]) -> str:
        if name in importers or name not in sources:
            raise SourceError(f"{importers[-1]} imports {name}, which is missing or imports it in turn.")
        return _IMPORT.sub(
            lambda found: with_imports(resolve(name, found[1]), (*importers, name)), sources[name].text
        )

    return File(name, cssmin(with_imports(name, ())).encode())
