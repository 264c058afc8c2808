/**
 * Keeps a copy of the client, so that it opens without a network. It is no module: the server sends it with
 * `self.release` set, so each release and each language is another worker, with a cache of its own.
 *
 * Only addresses that hold a hash of their content are stored, so no page can be given another release's file.
 * That is why a new worker can take over at once, and why no page is ever reloaded for it.
 */

/**
 * @typedef {object} Release
 * @property {string} shell the page, with no preview. Its hash covers every file that it leads to.
 * @property {string[]} files
 * @property {string[]} pages a pattern for each path of the client
 */
/** tsc cannot hold a worker's types beside a page's, so these are the parts in use.
 * @typedef {{ waitUntil(work: Promise<unknown>): void }} LongEvent
 * @typedef {{ request: Request, preloadResponse?: Promise<Response | undefined>,
 *   respondWith(response: Promise<Response>): void }} Fetch
 * @typedef {{ install: LongEvent, activate: LongEvent, fetch: Fetch, message: LongEvent & MessageEvent }} Events
 * @typedef {object} Scope
 * @property {Release} release
 * @property {ServiceWorkerRegistration} registration
 * @property {() => Promise<void>} skipWaiting
 * @property {{ claim(): Promise<void>, matchAll(options: object): Promise<{ url: string }[]> }} clients
 * @property {<K extends keyof Events>(type: K, listener: (event: Events[K]) => void) => void} addEventListener
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const { release, registration } = worker;
const { scope } = registration;

/** In a tunnel, a request may hang for minutes before it fails. */
const PATIENCE_MS = 4000;
const STATIC = `${scope}static/`;
const HASHED = /\.[0-9a-f]{10}\.\w+(#|$)/;
const PAGE = new RegExp(`^(${release.pages.join("|")})/?$`, "i");
/** Other sites on the domain have caches too. */
const CACHE_PREFIX = `impatience ${scope} `;
const CACHE = CACHE_PREFIX + release.shell;

/** One file at a time, so that the page's own requests never queue. If one fails, the worker before stays. */
async function install() {
  const cache = await caches.open(CACHE);
  for (const name of [...release.files, release.shell]) {
    const held = await caches.match(STATIC + name, { ignoreVary: true });
    await (held ? cache.put(STATIC + name, held) : cache.add(STATIC + name));
  }
  await worker.skipWaiting();
}

async function activate() {
  // The request for a page then does not wait for this script to start.
  await registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/**
 * Drops the other releases and languages, unless an open page may still need one.
 * @param {string} firstBundle that of the page which asks
 */
async function dropUnused(firstBundle) {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  if (windows.filter(({ url }) => `${url}/`.startsWith(scope)).length > 1) return;
  if (!release.files.some((name) => STATIC + name === firstBundle)) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  // One of them may be the next worker's.
  if (registration.installing || registration.waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** The server's page if it comes in time, and otherwise the stored one. @param {Fetch} event */
async function openPage({ request, preloadResponse }) {
  const fresh = Promise.resolve(preloadResponse).then((preloaded) => preloaded ?? fetch(request));
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, tooLate]).catch(() => undefined);
  // Above 500, a proxy says that the server is away.
  if (response && response.status <= 500) return response;
  return (await caches.match(STATIC + release.shell, { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

/** From any release's cache, as the page may be older than this worker. @param {Request} request */
const openFile = async (request) => (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(dropUnused(event.data)));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = new URL(url).pathname.slice(new URL(scope).pathname.length - 1);
  if (mode === "navigate" && PAGE.test(path)) event.respondWith(openPage(event));
  else if (url.startsWith(STATIC) && HASHED.test(url)) event.respondWith(openFile(event.request));
});
