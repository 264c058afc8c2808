"""The client's languages, one for each file in i18n/, and which of them a visitor gets."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from impatience.app.web_client.files import File, SourceError

ENGLISH = "en"
COOKIE = "impatience-language"
"""The player's own choice. The page sets it."""

_LONGEST_READ = 256
_FILE = re.compile(r"i18n/([a-z]{2,3}(?:-[A-Za-z0-9]+)*)\.js")
_DECLARATION = re.compile(r"export const language = \{(.*?)\}", re.DOTALL)
_WISH = re.compile(r"\s*([A-Za-z0-9-]+)\s*(?:;\s*q=([01](?:\.\d{0,3})?)\s*)?")


@dataclass(frozen=True, slots=True)
class Language:
    tag: str
    name: str
    """In the language itself."""
    locale: str
    direction: str

    @property
    def file(self) -> str:
        return f"i18n/{self.tag}.js"


def tags_among(names: Collection[str]) -> list[str]:
    return [found[1] for name in names if (found := _FILE.fullmatch(name))]


def languages_in(sources: Mapping[str, File]) -> dict[str, Language]:
    return {tag: _declared(tag, sources[f"i18n/{tag}.js"]) for tag in tags_among(sources)}


def choose(tags: Collection[str], chosen: str | None, accept_language: str) -> str:
    """The player's choice, or else the browser's best wish that can be met: `pt-PT` gets `pt`."""
    wishes = [
        found for each in accept_language[:_LONGEST_READ].split(",") if (found := _WISH.fullmatch(each))
    ]
    weights = [(wish[1], weight) for wish in wishes if (weight := float(wish[2] or 1))]
    offered = {tag.lower(): tag for tag in tags}
    for wish, _ in [((chosen or "")[:_LONGEST_READ], 1), *sorted(weights, key=lambda each: -each[1])]:
        parts = wish.lower().split("-")
        for length in range(len(parts), 0, -1):
            if tag := offered.get("-".join(parts[:length])):
                return tag
    return ENGLISH


def _declared(tag: str, file: File) -> Language:
    declaration = _DECLARATION.search(file.text)
    fields = dict(re.findall(r'(\w+): "([^"]+)"', declaration[1] if declaration else ""))
    if fields.keys() != set(Language.__slots__) or fields["tag"] != tag:
        raise SourceError(
            f'{file.name} must export a `language` with the tag "{tag}", a name, a locale and a direction.'
        )
    return Language(**fields)
