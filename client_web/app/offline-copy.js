/** Has service-worker.js store the client, once that costs the player nothing. */

import { withBase } from "../lib/site.js";
import { loadWhenIdle } from "../ui/loading.js";

/** The page, and what it fetches ahead, come first. */
const WAIT_MS = 3000;

async function register() {
  const { serviceWorker } = navigator;
  const firstBundle = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  const dropUnused = () => serviceWorker.controller?.postMessage(location.origin + firstBundle);
  serviceWorker.addEventListener("controllerchange", dropUnused);
  dropUnused();
  const registration = await serviceWorker.register(withBase("/service-worker.js"));
  // Registering again does not look for another release, or another language.
  if (registration.active) await registration.update();
}

/** @param {import("../net/rooms.js").Rooms} rooms */
export function keepOfflineCopy(rooms) {
  // Plain HTTP has no service workers, except on this machine.
  if (!("serviceWorker" in navigator)) return;
  const timer = setInterval(() => {
    const phase = rooms.current?.phase;
    if (document.readyState !== "complete" || phase === "countdown" || phase === "running") return;
    clearInterval(timer);
    loadWhenIdle(register);
  }, WAIT_MS);
  // The first try may have been made in a tunnel.
  addEventListener("online", () => keepOfflineCopy(rooms), { once: true });
}
