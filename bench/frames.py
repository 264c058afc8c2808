"""Timing a page's frames in Chromium, while a pointer moves over it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from playwright.async_api import Browser, CDPSession, Page

SCREENS = {"phone": (360, 740, 3), "desktop": (1440, 900, 1)}
"""Width, height and pixel ratio."""
POINTER_HZ = 120
GOOD_ENOUGH = 0.95
"""The share of its frame rate at rest that a busy page must hold."""

Point = tuple[float, float]

_RECORD_FRAMES = """(ms) => new Promise((done) => {
  const times = [];
  const frame = (now) => (times.push(now), now - times[0] < ms ? requestAnimationFrame(frame) : done(times));
  requestAnimationFrame(frame);
})"""


async def open_screen(browser: Browser, name: str, **options: Any) -> Page:
    width, height, scale = SCREENS[name]
    return await browser.new_page(
        viewport={"width": width, "height": height}, device_scale_factor=scale, **options
    )


@dataclass(frozen=True)
class Frames:
    gaps: list[float]
    """The milliseconds from each animation frame to the next."""
    busy_ms: float
    """The CPU time of the page's main thread."""

    @property
    def rate(self) -> float:
        return 1000 * len(self.gaps) / sum(self.gaps)

    @property
    def cpu_ms(self) -> float:
        return self.busy_ms / len(self.gaps)


@dataclass(frozen=True)
class FrameTimer:
    page: Page
    devtools: CDPSession

    @classmethod
    async def on(cls, page: Page, slowdown: float) -> Self:
        """From now on, the page's CPU runs so many times slower."""
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        return cls(page, devtools)

    async def record(self, seconds: float) -> Frames:
        before = await self._busy_ms()
        times = await self.page.evaluate(_RECORD_FRAMES, seconds * 1000)
        return Frames([later - earlier for earlier, later in pairwise(times)], await self._busy_ms() - before)

    async def record_drag(
        self, seconds: float, path: Callable[[float], Point], *, touch: bool = False
    ) -> Frames:
        """Move a pointer that is already down. `path` gives its place after so many seconds."""
        pointer = asyncio.create_task(self._follow(path, touch))
        try:
            return await self.record(seconds)
        finally:
            pointer.cancel()
            await asyncio.wait([pointer])

    async def _follow(self, path: Callable[[float], Point], touch: bool) -> None:
        """Events go out at a real device's rate, whether or not the page keeps up."""
        start = time.monotonic()
        async with asyncio.TaskGroup() as events:
            while True:
                events.create_task(self._move(*path(time.monotonic() - start), touch))
                await asyncio.sleep(1 / POINTER_HZ)

    async def _move(self, x: float, y: float, touch: bool) -> None:
        if touch:
            moved = {"type": "touchMove", "touchPoints": [{"x": x, "y": y}]}
            await self.devtools.send("Input.dispatchTouchEvent", moved)
        else:
            dragged = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            await self.devtools.send("Input.dispatchMouseEvent", dragged)

    async def _busy_ms(self) -> float:
        metrics = (await self.devtools.send("Performance.getMetrics"))["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
