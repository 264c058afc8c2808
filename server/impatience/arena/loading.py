"""Finds a user's bot from what they typed: a file or a module, and perhaps `:function`."""

import importlib
import importlib.util
import inspect
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Self, cast

from impatience.arena.model import BotError
from impatience.engine import Bot
from impatience.solver.levels import LEVELS

_USUAL_FUNCTION = "choose"


@dataclass(frozen=True, slots=True)
class Source:
    place: str
    function: str

    @classmethod
    def parse(cls, text: str) -> Self:
        place, _, function = text.rpartition(":")
        # A path on Windows has a colon too.
        return cls(place, function) if place and function.isidentifier() else cls(text, _USUAL_FUNCTION)

    def load(self) -> Bot:
        """Runs the user's code, which may raise anything."""
        module = self._file() if self._is_file() else self._module()
        bot = getattr(module, self.function, None)
        if not callable(bot):
            raise BotError(
                f"has no function {self.function}(board). Write one, or name yours: {self.place}:function."
            )
        if inspect.iscoroutinefunction(bot) or inspect.isclass(bot):
            kind = "a class" if inspect.isclass(bot) else "async"
            raise BotError(f"must be a plain function of the board, but {self.function} is {kind}.")
        return cast(Bot, bot)

    def _is_file(self) -> bool:
        return self.place.lower().endswith(".py") or not all(map(str.isidentifier, self.place.split(".")))

    def _file(self) -> ModuleType:
        path = Path(self.place).expanduser().resolve()
        if not path.is_file():
            raise BotError(f"was not found: there is no file {path}.")
        # A file may be called random.py, and must not take that module's place.
        name = f"{path.stem}_bot" if path.stem in sys.modules else path.stem
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise BotError("is not a Python file: its name must end in .py.")
        sys.path.insert(0, str(path.parent))
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def _module(self) -> ModuleType:
        sys.path.insert(0, str(Path.cwd()))
        try:
            return importlib.import_module(self.place)
        except ModuleNotFoundError as error:
            if not f"{self.place}.".startswith(f"{error.name}."):
                raise  # The module is there, and something that it imports is not.
            raise BotError(
                f"was not found. Name a level ({', '.join(LEVELS)}), a .py file or a module."
            ) from None
