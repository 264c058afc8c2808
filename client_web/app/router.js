/** Shows the page for the address. Links to our own pages navigate without a reload. */

import { t } from "../i18n/index.js";
import { currentPath, withBase, withoutBase } from "../lib/site.js";
import { storage } from "../lib/storage.js";
import { withoutSentenceEnd } from "../net/codes.js";
import { isParting } from "../net/connection.js";
import { setAddress } from "../ui/back.js";
import { toast } from "../ui/dialog.js";
import { loadWhenIdle, withStyles } from "../ui/loading.js";
import { focusMain, showNotLoaded } from "../ui/page.js";
import { element } from "../ui/render.js";
import { routes } from "./routes.js";

/** @import { PageContext } from "../ui/page.js" */

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} pathname @returns {Omit<import("./routes.js").Route, "paths"> & { params: PageContext["params"] }} */
function match(pathname) {
  for (const { paths, ...route } of routes) {
    for (const path of paths) {
      const found = new RegExp(`^${path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`, "i").exec(pathname);
      if (!found) continue;
      const parts = Object.entries(found.groups ?? {});
      return { ...route, params: Object.fromEntries(parts.map(([name, part]) => [name, decode(part)])) };
    }
  }
  return { load: () => import("./not-found.js"), params: {} };
}

/** Where a click leads, if it is a plain click on a link to one of our pages. @param {MouseEvent} event */
function destinationOf(event) {
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (event.defaultPrevented || event.button || modified) return null;
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || link.origin !== location.origin || link.target || link.hasAttribute("download")) return null;
  const withinPage = link.hash && link.pathname === location.pathname;
  const path = withoutBase(link.pathname);
  return withinPage || !path || /^\/(api|static)\//.test(path) ? null : path + link.search + link.hash;
}

/** @param {HTMLElement} outlet @param {Pick<PageContext, "connection" | "rooms" | "attendance">} services */
export function startRouter(outlet, services) {
  let shown = new AbortController();
  let latest = 0;
  let address = "";

  /** @type {PageContext["navigate"]} */
  function navigate(url, { replace = false } = {}) {
    setAddress(withBase(url), replace || url === address).then(show);
  }

  async function show() {
    const turn = ++latest;
    storage.carryOver();
    address = currentPath() + location.search;
    const { load, loadNext, params } = match(withoutSentenceEnd(currentPath()));
    const page = await withStyles(load()).catch((error) => {
      console.warn(error);
      return { mount: showNotLoaded };
    });
    if (turn !== latest) return;

    shown.abort();
    shown = new AbortController();
    const { signal } = shown;
    const root = element("div");
    outlet.replaceChildren(root);
    scrollTo(0, 0);
    const query = new URLSearchParams(location.search);
    await page.mount(root, { ...services, params, query, signal, navigate });
    if (turn > 1) focusMain(root);
    if (loadNext) loadWhenIdle(loadNext);
  }

  services.connection.on("identity", (change) => {
    const { replaced } = change;
    // These pages would seat whoever the player has become.
    const leavesRoom = isParting(change) && /^\/(r|find)(\/|$)/.test(currentPath());
    if (replaced && leavesRoom) navigate("/", { replace: true });
    else if (replaced) show();
  });
  services.attendance.on("summons", (code) => {
    const { current, me } = services.rooms;
    if (currentPath() === `/r/${code}`) return;
    const isInRound = current?.kind === "round" && currentPath().startsWith("/r/");
    if (me?.status === "playing" && !isInRound) toast(t("tournament.calledAway"));
    navigate(`/r/${code}`, { replace: isInRound });
  });
  addEventListener("popstate", () => address === currentPath() + location.search || show());
  document.addEventListener("click", (event) => {
    const destination = destinationOf(event);
    if (!destination) return;
    event.preventDefault();
    navigate(destination);
  });
  show();
}
