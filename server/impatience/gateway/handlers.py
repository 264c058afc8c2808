"""How a feature answers requests. It has a class whose methods are marked with the requests that they take:

    class NameHandlers:
        @handles(requests.Rename)
        async def rename(self, session: Session, request: requests.Rename) -> replies.Renamed:
            return replies.Renamed(name=...)

The reply that a method returns is sent with the request's `id`, and a `RefusedError` becomes an `error`. A
method that returns None has seen to its own answer. One that is not `async` is a bare `Handler`.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from impatience.gateway.session import Gateway, Handler, Session
from impatience.protocol.replies import Done, Reply
from impatience.protocol.requests import Request

_Method = TypeVar("_Method", bound=Callable[..., object])

_REQUESTS_OF: dict[object, tuple[type[Request], ...]] = {}


def handles(*kinds: type[Request]) -> Callable[[_Method], _Method]:
    def mark(method: _Method) -> _Method:
        _REQUESTS_OF[method] = kinds
        return method

    return mark


def add_handlers(gateway: Gateway, *features: object) -> None:
    for feature in features:
        for _, method in inspect.getmembers(feature, inspect.ismethod):
            for kind in _REQUESTS_OF.get(method.__func__, ()):
                gateway.handlers[kind] = _in_a_task(method) if inspect.iscoroutinefunction(method) else method


def _in_a_task(method: Callable[[Session, Any], Awaitable[Reply | None]]) -> Handler:
    async def answer(session: Session, request: Request) -> None:
        reply = await method(session, request)
        if reply is not None and not (type(reply) is Done and request.id is None):
            session.send(reply, request.id)

    return lambda session, request: session.finish_after(answer(session, request))
