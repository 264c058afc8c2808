"""Joins the client's modules into a few files, each with the texts that it needs and a source map."""

import json
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass

from impatience.app.web_client.catalogue import LANGUAGE, Catalogue
from impatience.app.web_client.files import File
from impatience.app.web_client.modules import FIRST, Module
from impatience.app.web_client.splitting import Group, split

# The start of the first bundle, which is one folder down. A module runs once, when it is first used,
# however many bundles define it. A browser remembers a failed import, so the next try has another address.
_LOADER = """\
{ const files = FILES, failures = {}, at = (file) => new URL(`../${file}`, import.meta.url).href;
const get = (file) => import(at(file) + (failures[file] ?? ""))
.catch((error) => { failures[file] = `#${Date.now()}`; throw error; });
Object.assign(globalThis, {
$modules: {},
$define: (name, run, exports) => { $modules[name] ??= () => (exports ??= run()); },
$use: (name) => $modules[name](),
$load: (name) => Promise.all(files[name].map(get)).then(() => $use(name)),
$address: (name) => at(files[name]),
}); }
"""


@dataclass(frozen=True)
class Bundle:
    file: File
    source_map: File
    modules: Group


def write_bundles(
    modules: Mapping[str, Module], catalogue: Catalogue, assets: Mapping[str, File]
) -> dict[str, list[Bundle]]:
    """What the browser fetches for the first module, and for each one that is imported lazily."""

    def keys_for(group: Group) -> set[str]:
        return catalogue.keys_for(each for name in group for each in modules[name].mentions)

    entries = split(FIRST, modules)
    (first,) = entries.pop(FIRST)
    first_keys = keys_for(first)
    later = {
        group: _write(group, modules, ending=catalogue.statement(keys_for(group) - first_keys))
        for group in {group for groups in entries.values() for group in groups}
    }
    bundles = {name: [later[group] for group in groups] for name, groups in entries.items()}

    addressed = sorted({name for module in modules.values() for name in module.addressed})
    files = {
        **{name: [bundle.file.hashed_name for bundle in each] for name, each in bundles.items()},
        **{name: assets[name].hashed_name for name in addressed},
    }
    loader = _LOADER.replace("FILES", json.dumps(files, separators=(",", ":")))
    declaration = catalogue.declaration() if LANGUAGE in first else ""
    ending = f'{declaration}{catalogue.statement(first_keys)}$use("{FIRST}");\n'
    return {FIRST: [_write(first, modules, start=loader, ending=ending)], **bundles}


def _write(group: Group, modules: Mapping[str, Module], *, start: str = "", ending: str) -> Bundle:
    name = group[0]
    source_map = File(f"{name}.map", _source_map(group, modules, first_line=start.count("\n")))
    link = f"//# sourceMappingURL={posixpath.basename(source_map.hashed_name)}\n"
    text = "".join([start, *(modules[each].code for each in group), ending, link])
    return Bundle(File(name, text.encode()), source_map, group)


def _source_map(group: Group, modules: Mapping[str, Module], first_line: int) -> bytes:
    """Leads from each line to the same line of its module, at the module's plain address."""
    sections, to_root = [], "../" * group[0].count("/")
    for name in group:
        lines = modules[name].code.count("\n")
        mappings = "AAAA" + ";AACA" * (lines - 1)  # The first line, and then "one line on" for each.
        part = {"version": 3, "sources": [to_root + name], "names": [], "mappings": mappings}
        sections.append({"offset": {"line": first_line, "column": 0}, "map": part})
        first_line += lines
    return json.dumps({"version": 3, "sections": sections}).encode()
