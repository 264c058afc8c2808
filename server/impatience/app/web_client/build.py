"""What browsers get of the client in one language, as its files were at one moment."""

import json
from collections.abc import Mapping
from pathlib import Path

from impatience.app.web_client.bundles import write_bundles
from impatience.app.web_client.catalogue import LANGUAGE, Catalogue
from impatience.app.web_client.files import File
from impatience.app.web_client.languages import ENGLISH, languages_in
from impatience.app.web_client.modules import read_module, read_modules
from impatience.app.web_client.sheets import whole_sheet

_MANIFEST = "manifest.json"


class Build:
    """A request can only name a file that is here, so none reaches the disk."""

    def __init__(self, paths: Mapping[str, Path], tag: str = ENGLISH) -> None:
        self.sources = {name: File(name, path.read_bytes()) for name, path in paths.items()}
        self._modules = read_modules(self.sources)
        languages = languages_in(self.sources)
        # English rewords some refusals, and stands in for whatever a translation lacks.
        parts = [module.texts for name, module in self._modules.items() if name != LANGUAGE]
        parts += [read_module(self.sources[languages[each].file]).texts for each in (ENGLISH, tag)]
        self.catalogue = Catalogue(parts, languages[tag], languages.values())
        self.assets = {name: self._asset(name) for name in self.sources if not name.endswith(".js")}
        """What is served in place of each source that is not a script."""
        self.addressed = {self.assets[name] for module in self._modules.values() for name in module.addressed}
        """Those of them that the modules ask for."""
        self.bundles = write_bundles(self._modules, self.catalogue, self.assets)
        bundles = [bundle for each in self.bundles.values() for bundle in each]
        files = [*self.assets.values(), *(file for each in bundles for file in (each.file, each.source_map))]
        self.by_hashed_name = {file.hashed_name: file for file in files}

    def needed_by(self, entry: str) -> list[File]:
        """The bundles and sheets that importing that module fetches."""
        bundles = self.bundles[entry]
        sheets = {sheet for each in bundles for name in each.modules for sheet in self._modules[name].sheets}
        return [each.file for each in bundles] + [self.assets[sheet] for sheet in sorted(sheets)]

    def _asset(self, name: str) -> File:
        if name.endswith(".css"):
            return whole_sheet(name, self.sources)
        if name == _MANIFEST:
            worded = self.catalogue.fill(self.sources[name], lambda text: json.dumps(text)[1:-1])
            return File(name, worded.encode())
        return self.sources[name]
