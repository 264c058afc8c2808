/**
 * Opens the socket, says hello and takes an invite link's seat while the modules are still loading, which saves
 * two round trips. Connection and Rooms take over from here. It also says whether the browser is recent enough.
 *
 * It is no module: the server writes it into the page, so that it runs first.
 */

/**
 * @typedef {object} HeadStart
 * @property {WebSocket} socket
 * @property {{ type: "join", id: string, code: string, next: boolean } | null} join
 * @property {number | null} helloAt by performance.now()
 * @property {{ data: string, at: number }[]} received
 * @property {number | null} closeCode
 */

// A browser that cannot run the client must not take a seat. These two features mark the oldest that can.
if (HTMLScriptElement.supports?.("importmap") && "toSorted" in Array.prototype) {
  document.documentElement.dataset.supported = "";
  try {
    // The server states the base, and these two lines do with it what lib/site.js does.
    const base = document.currentScript?.dataset.base ?? "";
    const scope = base && `${base}:`;
    const token = localStorage.getItem(`${scope}impatience.token`)?.slice(0, 200);
    const name = localStorage.getItem(`${scope}impatience.name`) ?? undefined;
    const code = /^\/r\/([A-Z0-9]{6})$/.exec(location.pathname.slice(base.length))?.[1];
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${base}/ws`);
    /** @type {HeadStart} */
    const headStart = {
      socket,
      join: code
        ? { type: "join", id: "head-start", code, next: new URLSearchParams(location.search).has("next") }
        : null,
      helloAt: null,
      received: [],
      closeCode: null,
    };
    socket.addEventListener("open", () => {
      headStart.helloAt = performance.now();
      socket.send(JSON.stringify({ type: "hello", id: "hello", protocol: 1, token, name }));
      if (headStart.join) socket.send(JSON.stringify(headStart.join));
    });
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      headStart.received.push({ data, at: performance.now() });
      // Otherwise a reload before the modules have come would make a second guest, in a second seat.
      if (message.type === "welcome" && !token) {
        try {
          localStorage.setItem(`${scope}impatience.token`, message.token);
        } catch {
          // Storage is full. Connection holds the token for as long as the page lasts.
        }
      }
    };
    socket.onclose = (event) => {
      headStart.closeCode = event.code;
    };
    Object.assign(window, { headStart });
  } catch {
    // Storage is blocked. Connection copes with that, and opens a socket of its own.
  }
}
