"""What goes over the wire: the one source of the JSON Schema, and so of the browser's types.

docs/protocol.md describes it.
"""

VERSION = 1
