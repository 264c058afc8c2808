/** Has service-worker.js store the client, once that costs the player nothing. */

import { withBase } from "../lib/site.js";
import { loadWhenIdle } from "../ui/loading.js";

/** The page, and what it fetches ahead, come first. */
const WAIT_MS = 2000;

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

/** @param {Pick<import("../ui/page.js").PageContext, "connection" | "rooms">} services */
export function keepOfflineCopy(services) {
  const { connection, rooms } = services;
  // Plain HTTP has no service workers, except on this machine.
  if (!("serviceWorker" in navigator)) return;
  const timer = setInterval(() => {
    const phase = rooms.current?.phase;
    const isLoading = document.readyState !== "complete" || connection.state === "connecting";
    if (isLoading || phase === "countdown" || phase === "running") return;
    clearInterval(timer);
    loadWhenIdle(register);
  }, WAIT_MS);
  // The first try may have been made in a tunnel.
  addEventListener("online", () => keepOfflineCopy(services), { once: true });
}
