"""Finds things in JavaScript source, and cuts and replaces them. Every line keeps its number."""

import functools
import re
from collections import defaultdict

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from impatience.app.web_client.files import File, SourceError

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_KINDS = """
(comment) @comment
(import_statement) @import
(export_statement) @export
(call_expression function: (import)) @lazy_import
(meta_property "import") @meta
(program (lexical_declaration kind: "let" (variable_declarator name: (identifier) @variable)))
(await_expression) @await
(pair key: (string)) @quoted_pair
(string) @string
(template_string) @template
[(string_fragment) (regex_pattern)] @verbatim
(ERROR) @error
(MISSING) @error
"""
_TIGHT = rb"[\n=,:;?|&!<>*(){}\[\]]"
"""Code needs no space beside these. Beside `+`, `-` or `/` it can."""
_NEEDLESS_SPACE = re.compile(rb"(?<=%b) +| +(?=%b)" % (_TIGHT, _TIGHT))


@functools.cache
def _query() -> Query:
    return Query(_JAVASCRIPT, _KINDS)


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def field(node: Node, name: str) -> str:
    """The source of that part of the node, or "" if it has none."""
    return text_of(node.child_by_field_name(name))


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.named_children if child.type == kind]


class Script:
    def __init__(self, file: File) -> None:
        self.name, self._source = file.name, file.text.encode()
        self._edits: list[tuple[int, int, bytes]] = []
        found = QueryCursor(_query()).captures(Parser(_JAVASCRIPT).parse(self._source).root_node)
        self.nodes = defaultdict[str, list[Node]](list)
        """Those of each of `_KINDS`, in the order of the source."""
        for kind, nodes in found.items():
            self.nodes[kind] = sorted(nodes, key=lambda node: node.start_byte)
        for node in self.nodes["error"]:
            raise self.fault(node, "This is not JavaScript.")
        for node in self.nodes["comment"]:
            is_set_apart = self._source[node.start_byte - 1 : node.start_byte] in b" \n("
            self.replace(node, "" if is_set_apart else " ")
        for node in self.nodes["verbatim"]:  # Its spaces are part of a string or a pattern.
            self.replace(node, text_of(node))

    def fault(self, node: Node, problem: str) -> SourceError:
        line = self._source.count(b"\n", 0, node.start_byte) + 1
        return SourceError(f"{self.name}:{line}: {problem}")

    def replace(self, node: Node, text: str) -> None:
        line_breaks = text_of(node).count("\n") - text.count("\n")
        self._edits.append((node.start_byte, node.end_byte, text.encode() + b"\n" * line_breaks))

    def trimmed(self) -> str:
        """With the replacements made, and without comments or needless spaces."""
        pieces, done = [], 0
        for start, end, replacement in sorted(self._edits, key=lambda edit: (edit[0], -edit[1])):
            if start >= done:  # Otherwise it is inside something that has been replaced.
                pieces += [_NEEDLESS_SPACE.sub(b"", self._source[done:start]), replacement]
                done = end
        return b"".join([*pieces, _NEEDLESS_SPACE.sub(b"", self._source[done:])]).decode()
