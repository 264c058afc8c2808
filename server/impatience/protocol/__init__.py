"""The messages on the wire, one module for each direction. docs/protocol.md describes them."""

VERSION = 1
