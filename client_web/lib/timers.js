/** Timers that end with an AbortSignal. */

/** Calls `action` once, after `ms`. @param {number} ms @param {() => void} action @param {AbortSignal} signal */
export function after(ms, action, signal) {
  setTimeout(() => signal.aborted || action(), ms);
}

/** Calls `tick` now and every `ms`. @param {number} ms @param {() => void} tick @param {AbortSignal} signal */
export function every(ms, tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}

/**
 * Returns a function that asks for `draw` before the next frame. However often it is called, one frame draws once.
 * @param {() => void} draw @param {AbortSignal} signal
 */
export function oncePerFrame(draw, signal) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      if (!signal.aborted) draw();
    });
  };
}
