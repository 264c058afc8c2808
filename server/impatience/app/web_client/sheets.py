"""A style sheet as browsers get it."""

import re
from collections.abc import Mapping

import tinycss2

from impatience.app.web_client.files import File, SourceError, resolve

_IMPORT = re.compile(r'^@import "(\.[^"]+)";$', re.MULTILINE)
_LINE_BREAKS = re.compile(r"\n\s+")


def whole_sheet(name: str, sources: Mapping[str, File]) -> File:
    """With its imports written out, so that it costs one request and its hash covers its parts."""

    def with_imports(name: str, importers: tuple[str, ...]) -> str:
        if name in importers or name not in sources:
            raise SourceError(f"{importers[-1]} imports {name}, which is missing or imports it in turn.")
        return _IMPORT.sub(
            lambda found: with_imports(resolve(name, found[1]), (*importers, name)), sources[name].text
        )

    # Spaces within a line stay, since a minifier can misread a selector in a newer kind of rule.
    unindented = _LINE_BREAKS.sub("\n", with_imports(name, ()))
    tokens = tinycss2.parse_component_value_list(unindented, skip_comments=True)
    return File(name, tinycss2.serialize(tokens).encode())
