"""Rewrites an ES module as a function, which can share a file with others.

    import { t } from "../i18n/index.js";     $define("ui/a.js", () => { const { t } = $use("i18n/index.js");
    export const title = () => t("a.b");      const title = () => t("a.b");
                                              return { title }; });

That means the same so long as no export is assigned again, no imports form a cycle, and nothing is awaited
outside a function. Each of those is refused. `import(…)` becomes `$load(…)`, and `import.meta.resolve(…)`
becomes `$address(…)`. bundles.py defines all four.
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

from tree_sitter import Node

from impatience.app.web_client import catalogue
from impatience.app.web_client.files import File, SourceError, resolve
from impatience.app.web_client.syntax import Script, children, field, text_of

FIRST = "app/main.js"

_FUNCTIONS = ("function", "method", "generator")
_EXPORT_ADVICE = "Export a const, a function or a class, by name."


@dataclass(frozen=True)
class Module:
    """Other files are given by name."""

    code: str
    """Line for line with the source, and then a line that returns the exports."""
    imports: tuple[str, ...]
    lazy_imports: tuple[str, ...]
    addressed: tuple[str, ...]
    """The files that it names with `import.meta.resolve`."""
    sheets: tuple[str, ...]
    """Those of them that it uses as soon as it runs."""
    texts: dict[str, str]
    """If it is part of the catalogue: the source of each text, by key. They are left out of `code`."""
    mentions: frozenset[str]
    """What may be keys of the catalogue. A `*` stands for any text."""


class _Rewriter:
    def __init__(self, file: File) -> None:
        self._script = Script(file)
        self._imports: list[str] = []
        self._bindings: list[str] = []
        self._exports: dict[str, str] = {}

    def module(self) -> Module:
        script, nodes = self._script, self._script.nodes
        for statement in sorted(nodes["import"] + nodes["export"], key=lambda node: node.start_byte):
            if statement.type == "import_statement":
                self._import(statement)
            else:
                self._export(statement)
        for node in nodes["await"]:
            self._check_in_function(node)
        lazy_imports = [self._redirect(call, "$load") for call in nodes["lazy_import"]]
        addressed = {call: self._redirect(call, "$address") for call in map(self._resolving, nodes["meta"])}
        texts = catalogue.cut_texts(script)
        returned = ",".join(
            name if name == value else f"{name}:{value}" for name, value in self._exports.items()
        )
        return Module(
            code=f'$define("{script.name}",()=>{{{"".join(self._bindings)}{script.trimmed().rstrip()}\n'
            f"return{{{returned}}};}});\n",
            imports=tuple(self._imports),
            lazy_imports=tuple(lazy_imports),
            addressed=tuple(addressed.values()),
            sheets=tuple(name for call, name in addressed.items() if _is_used_as_styles(call)),
            texts=texts,
            mentions=frozenset() if texts else catalogue.mentions(script),
        )

    def _name_in(self, node: Node | None, statement: Node) -> str:
        path = text_of(node)[1:-1]
        if not node or node.type != "string" or not path.startswith("."):
            raise self._script.fault(statement, 'Name the file by a plain relative path, as in "./a.js".')
        return resolve(self._script.name, path)

    def _use(self, statement: Node) -> str:
        self._imports.append(self._name_in(statement.child_by_field_name("source"), statement))
        return f'$use("{self._imports[-1]}")'

    def _import(self, statement: Node) -> None:
        used = self._use(statement)
        parts = [part for clause in children(statement, "import_clause") for part in clause.named_children]
        for part in parts:
            if part.type == "named_imports":
                pairs = _pairs(part, "import_specifier")
                target = "{" + ",".join(a if a == b else f"{a}:{b}" for a, b in pairs) + "}"
            elif part.type == "namespace_import":
                target = f" {text_of(part.named_children[-1])}"
            else:
                raise self._script.fault(statement, "Import by name, as there are no default exports.")
            self._bindings.append(f"const{target}={used};")
        if not parts:
            self._bindings.append(f"{used};")
        self._script.replace(statement, "")

    def _export(self, statement: Node) -> None:
        if clauses := children(statement, "export_clause"):
            pairs, origin = _pairs(clauses[0], "export_specifier"), ""
            if field(statement, "source"):
                self._bindings.append(f"{self._use(statement)};")
                origin = f'$use("{self._imports[-1]}").'
            elif {name for name, _ in pairs} & set(map(text_of, self._script.nodes["variable"])):
                raise self._script.fault(statement, _EXPORT_ADVICE)
            self._exports |= {alias: origin + name for name, alias in pairs}
            self._script.replace(statement, "")
        elif names := _declared_by(statement):
            self._exports |= {name: name for name in names}
            self._script.replace(statement.children[0], "")
        else:
            raise self._script.fault(statement, _EXPORT_ADVICE)

    def _redirect(self, call: Node, function: str) -> str:
        name = self._name_in(call.named_children[-1].named_child(0), call)
        self._script.replace(call, f'{function}("{name}")')
        return name

    def _resolving(self, meta: Node) -> Node:
        """The call around an `import.meta`. Anything else of it would describe the bundle, not the module."""
        call = meta.parent and meta.parent.parent
        if not call or field(call, "function") != "import.meta.resolve":
            raise self._script.fault(meta, "Of `import.meta`, use only `import.meta.resolve(…)`.")
        return call

    def _check_in_function(self, awaited: Node) -> None:
        node = awaited.parent
        while node and not any(word in node.type for word in _FUNCTIONS):
            node = node.parent
        if not node:
            raise self._script.fault(awaited, "Use `await` only inside a function.")


def _pairs(clause: Node, kind: str) -> list[tuple[str, str]]:
    """`{ a, b as c }` gives (a, a) and (b, c)."""
    return [
        (field(each, "name"), field(each, "alias") or field(each, "name")) for each in children(clause, kind)
    ]


def _declared_by(export: Node) -> list[str]:
    """Nothing, unless they are plain names that keep their values."""
    declaration = export.child_by_field_name("declaration")
    if not declaration or export.children[1].type == "default":
        return []
    is_const = field(declaration, "kind") == "const"
    declarers = children(declaration, "variable_declarator") if is_const else [declaration]
    names = [field(each, "name") for each in declarers]
    return names if all(name.replace("$", "_").isidentifier() for name in names) else []


def _is_used_as_styles(address: Node) -> bool:
    call = address.parent and address.parent.parent
    return call is not None and field(call, "function") == "useStyles"


@functools.lru_cache(maxsize=1024)  # After an edit, only that file is parsed again.
def read_module(file: File) -> Module:
    return _Rewriter(file).module()


def read_modules(sources: Mapping[str, File]) -> dict[str, Module]:
    """All that the first module leads to."""
    modules: dict[str, Module] = {}
    waiting = [FIRST]
    while waiting:
        if (name := waiting.pop()) not in modules:
            module = modules[name] = read_module(sources[name])
            for named in module.imports + module.lazy_imports + module.addressed:
                if named not in sources:
                    raise SourceError(f"{name} names {named}, which is missing.")
            waiting += module.imports + module.lazy_imports
    return modules
