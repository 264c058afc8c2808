"""Real touches, which go through the browser's gesture recognition as a finger's do."""

import time

NARROW, USUAL = (320, 568), (390, 844)
PHONES = [NARROW, USUAL]
TOUCH_SCREEN = {"has_touch": True, "is_mobile": True}


class Finger:
    """Its events carry their own times, so a gesture is as quick on a busy machine."""

    def __init__(self, devtools):
        self._devtools, self._time = devtools, time.time()

    @classmethod
    async def on(cls, page):
        return cls(await page.context.new_cdp_session(page))

    async def stroke(self, first, *rest):
        await self._send("touchStart", first)
        for point in rest:
            await self._send("touchMove", point)
        await self._send("touchEnd")

    async def tap(self, target):
        """On a point, or the middle of a locator."""
        await self.stroke(target if isinstance(target, list | tuple) else await middle(target))

    async def flick(self, start, end, steps=6):
        shares = (step / steps for step in range(steps + 1))
        await self.stroke(
            *([a + (b - a) * share for a, b in zip(start, end, strict=True)] for share in shares)
        )

    async def _send(self, kind, *points):
        self._time += 0.012
        touches = [{"x": x, "y": y} for x, y in points]
        await self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": self._time}
        )


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
