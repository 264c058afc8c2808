"""Calls the inner loops in `core.wasm`, which `scripts/build-core` compiles from `solver_core/`.

A request and its answer are bytes. `solver_core/src/wire.rs` is the other side.
"""

import atexit
import struct
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from impatience.engine.cards import DECK, RANK, SUITS, Card
from impatience.solver.steps import Step

if TYPE_CHECKING:
    import wasmtime

_MAX_REQUEST = 4096

CODES: dict[Card, int] = {card: 16 * SUITS.index(card[1]) + RANK[card] for card in DECK}
"""In the core a card is a number: 16 times its suit plus its rank."""


class Answer(NamedTuple):
    """`solver_core/src/lib.rs` says what each function means by these."""

    number: float
    steps: list[Step]


class Core:
    """A running copy of the module. Its memory only grows, so a large search gets one to itself."""

    def __init__(self) -> None:
        import wasmtime

        try:
            self._store, exports = _instantiate(frugal=False)
        except wasmtime.WasmtimeError:
            self._store, exports = _instantiate(frugal=True)
        self._exports, self._memory = exports, exports["memory"]
        self._requests_at = exports["reserve"](self._store, _MAX_REQUEST)

    def call(self, function: str, *request: bytes) -> Answer:
        import wasmtime

        store, memory = self._store, self._memory
        memory.write(store, bytearray().join(request), self._requests_at)
        try:
            address, size = divmod(self._exports[function](store) % 2**64, 2**32)
        except wasmtime.Trap as trap:
            # A trap cannot be pickled, and so could not be reported from a worker process.
            raise RuntimeError(
                f"The solver stopped in {function}, perhaps for lack of memory: {trap}"
            ) from None
        answer = memory.read(store, address, address + size)
        return Answer(struct.unpack_from("<f", answer)[0], list(struct.iter_unpack("3b", answer[4:])))


def _instantiate(*, frugal: bool) -> tuple["wasmtime.Store", Any]:
    import wasmtime

    engine, module = _compiled(frugal=frugal)
    store = wasmtime.Store(engine)
    return store, wasmtime.Instance(store, module, []).exports(store)


@cache
def _compiled(*, frugal: bool) -> tuple["wasmtime.Engine", "wasmtime.Module"]:
    """A copy reserves 4 GB of addresses, which spares it bounds checks. A frugal one suits `ulimit -v`."""
    # Imported only now: a server's own process never searches, and should not pay for it at start-up.
    import wasmtime

    config = wasmtime.Config()
    config.parallel_compilation = False
    if frugal:
        config.memory_reservation, config.memory_guard_size = 0, 2**16
        config.memory_reservation_for_growth = 2**26
    engine = wasmtime.Engine(config)
    return engine, wasmtime.Module(engine, files(__package__).joinpath("core.wasm").read_bytes())


def load() -> None:
    """Compile the module now. It takes a moment once in each process, which is no part of a search's time."""
    _compiled(frugal=False)


_idle: list[Core] = []


def call(function: str, *request: bytes) -> Answer:
    """For a function that needs little memory, and keeps nothing between calls."""
    # A copy is taken out while in use: no two threads share one, and one whose call failed is dropped.
    try:
        core = _idle.pop()
    except IndexError:
        core = Core()
    answer = core.call(function, *request)
    _idle.append(core)
    return answer


@atexit.register
def _release() -> None:
    """Wasmtime cannot free its objects once the interpreter has begun to take it apart."""
    _idle.clear()
    _compiled.cache_clear()


def numbers(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def reals(*values: float) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def steps(line: Iterable[Step]) -> bytes:
    packed = b"".join(struct.pack("3b", *step) for step in line)
    return numbers(len(packed)) + packed


def encode(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))
