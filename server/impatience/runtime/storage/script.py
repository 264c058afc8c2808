"""Lua scripts. Each is a file in a `lua` folder beside the module that runs it."""

import hashlib
from pathlib import Path
from typing import Self


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.may_write = "no-writes" not in source.partition("\n")[0]
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    @classmethod
    def beside(cls, module_file: str, name: str) -> Self:
        return cls(Path(module_file).with_name("lua").joinpath(f"{name}.lua").read_text(encoding="utf-8"))
