"""Takes the catalogue apart, so that each bundle can carry just the texts that its modules mention."""

import ast
import fnmatch
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict

from impatience.app.web_client.files import File, SourceError
from impatience.app.web_client.languages import Language
from impatience.app.web_client.syntax import Script, field, text_of

LANGUAGE = "i18n/en.js"
"""The module whose `messages` the texts are put back into, whichever language they are in."""

_FOLDER = "i18n/"
_MAY_BE_A_KEY = re.compile(r"(?=.*\w)[\w*-]+(\.[\w*-]+)+")
_KEY_IN_TEMPLATE = re.compile(r"\{\{([\w.-]+)\}\}")


def cut_texts(script: Script) -> dict[str, str]:
    """Takes every `"some.key": text` out of a module of the catalogue, and gives their source by key."""
    texts = {}
    for pair in script.nodes["quoted_pair"] if script.name.startswith(_FOLDER) else ():
        if _MAY_BE_A_KEY.fullmatch(key := field(pair, "key")[1:-1]):
            texts[key] = field(pair, "value")
            script.replace(pair, "")
            if (comma := pair.next_sibling) and comma.type == ",":
                script.replace(comma, "")
    return texts


def mentions(script: Script) -> frozenset[str]:
    """The script's strings that look like keys. The template `lobby.bot.${level}` gives "lobby.bot.*"."""
    strings = [text_of(string)[1:-1] for string in script.nodes["string"]]
    templates = [
        "".join(text_of(part) if part.type == "string_fragment" else "*" for part in template.named_children)
        for template in script.nodes["template"]
    ]
    return frozenset(filter(_MAY_BE_A_KEY.fullmatch, strings + templates))


class Catalogue:
    def __init__(
        self, parts: Iterable[Mapping[str, str]], language: Language, offered: Iterable[Language]
    ) -> None:
        """A later part's texts replace an earlier one's."""
        self.language, self._offered = language, offered
        self.texts = {key: text for part in parts for key, text in part.items()}
        """The source of each text, by key."""
        self._matches = {key: [key] for key in self.texts}

    def keys_for(self, mentioned: Iterable[str]) -> set[str]:
        keys = set[str]()
        for mention in mentioned:
            if "*" in mention and mention not in self._matches:
                self._matches[mention] = fnmatch.filter(self.texts, mention)
            keys.update(self._matches.get(mention, ()))
        return keys

    def declaration(self) -> str:
        """JavaScript that says which language this is, and which there are."""
        offered = json.dumps([{"tag": each.tag, "name": each.name} for each in self._offered])
        return (
            f'Object.assign($use("{LANGUAGE}").language, {json.dumps(asdict(self.language))});\n'
            f'$use("{LANGUAGE}").languages.push(...{offered});\n'
        )

    def statement(self, keys: set[str]) -> str:
        """JavaScript that adds those texts to the catalogue in the browser."""
        pairs = ",\n".join(f'"{key}":{text}' for key, text in self.texts.items() if key in keys)
        return f'Object.assign($use("{LANGUAGE}").messages, {{\n{pairs}}});\n' if keys else ""

    def fill(self, template: File, escape: Callable[[str], str]) -> str:
        """For a file that no script draws: its text, with each `{{some.key}}` worded."""

        def word(found: re.Match[str]) -> str:
            if found[1] not in self.texts:
                raise SourceError(f"{template.name} names {found[1]}, which is not in the catalogue.")
            # Python quotes a string as JavaScript does.
            return escape(ast.literal_eval(self.texts[found[1]]))

        return _KEY_IN_TEMPLATE.sub(word, template.text)
