"""Decides which modules travel together.

An *entry* is the first module, or one that is imported lazily. Its bundle holds all that it imports, less
what is sure to be in the browser by then. Modules that the same entries need get a *shared* bundle, if
together they are worth a request. Otherwise each of those entries has a copy.
"""

import graphlib
from collections import defaultdict
from collections.abc import Mapping

from impatience.app.web_client.files import SourceError
from impatience.app.web_client.modules import Module

WORTH_A_REQUEST = 12_000
"""In characters of code, which compress to about a third."""

Group = tuple[str, ...]
"""The names of the modules in one bundle. It is named after the first."""


def _importers_first(modules: Mapping[str, Module]) -> list[str]:
    graph = {name: module.imports + module.lazy_imports for name, module in modules.items()}
    try:
        return list(graphlib.TopologicalSorter(graph).static_order())[::-1]
    except graphlib.CycleError as error:
        raise SourceError(f"These modules import each other: {', '.join(error.args[1][1:])}.") from None


def _needs(first: str, modules: Mapping[str, Module]) -> dict[str, set[str]]:
    """For each entry, the modules that the browser may lack when it is imported."""
    order = _importers_first(modules)
    with_imports: dict[str, set[str]] = {}
    for name in reversed(order):
        with_imports[name] = {name}.union(*(with_imports[each] for each in modules[name].imports))

    # What the browser has, on each of the ways by which a module is reached.
    when_imported = defaultdict[str, list[set[str]]](list)
    when_imported_lazily = defaultdict[str, list[set[str]]](list, {first: [set()]})
    needs = {}
    for name in order:
        if ways := when_imported_lazily[name]:
            before = set.intersection(*ways)
            needs[name] = with_imports[name] - before
            when_imported[name].append(before | needs[name])
        certain = set.intersection(*when_imported[name])
        for each in modules[name].imports:
            when_imported[each].append(certain)
        for each in modules[name].lazy_imports:
            when_imported_lazily[each].append(certain)
    return needs


def split(first: str, modules: Mapping[str, Module]) -> dict[str, list[Group]]:
    """The bundles of each entry. `modules` are all that `first` leads to."""
    needs = _needs(first, modules)
    groups = defaultdict[frozenset[str], list[str]](list)
    for name in sorted(modules, key=lambda name: (-len(modules[name].code), name)):
        groups[frozenset(entry for entry in needs if name in needs[entry])].append(name)
    shared = {
        entries: tuple(names)
        for entries, names in groups.items()
        if len(entries) > 1 and sum(len(modules[name].code) for name in names) >= WORTH_A_REQUEST
    }

    def bundles_of(entry: str) -> list[Group]:
        used = [group for entries, group in shared.items() if entry in entries]
        own = sorted(needs[entry].difference(*used), key=lambda name: (name != entry, name))
        return [tuple(own), *used] if own else used

    return {entry: bundles_of(entry) for entry in sorted(needs)}
