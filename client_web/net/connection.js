/**
 * The page's one WebSocket. It says hello, keeps the identity, notices a dead socket and comes back by itself.
 *
 *   connection.on("chat", (message) => ..., signal)    any message by its type, or "message" for all
 *   connection.on("status", () => ..., signal)         `state` or `available` has changed
 *   await connection.request(message, { signal })      the answer; throws a Refusal
 *   connection.follow(message, { signal, onUpdate })   a document, now and whenever it changes
 *   connection.outbox                                  for what must not be lost: see outbox.js
 *   connection.on("identity", ({ why }) => ...)        the player is not who they were
 *   connection.send(message)                           expects no answer; false if the connection is down
 *   await connection.welcomed                          `player`, `name`, `variants` and `origin` are known
 *   connection.now()                                   the server's clock
 *
 * "welcome" comes again after every reconnect. Enter rooms through rooms.js, which enters them again.
 */

import { t } from "../i18n/index.js";
import { parseWithNames } from "../i18n/names.js";
import { Emitter } from "../lib/emitter.js";
import { socketUrl } from "../lib/site.js";
import { ServerClock } from "./clock.js";
import { identity } from "./identity.js";
import { Outbox } from "./outbox.js";
import { Refusal } from "./refusal.js";
import { Requests } from "./requests.js";

/** @import { HeadStart } from "./head-start.js" */
/** @import { ClientMessage, ServerMessage, Variant } from "./protocol.js" */

/** The server's messages by type. @typedef {{ [M in ServerMessage as M["type"]]: M }} Received */
/**
 * The type of the message that answers each request. Any other request is answered with `done`.
 * @typedef {{ rename: "renamed", forget: "forgotten", identify: "identified", qr: "qr", profile: "profile",
 *   create_league: "league", join_league: "league", leave_league: "left_league",
 *   create: "room", join: "room", watch: "room", daily: "room", sync: "room", rematch: "room", leave: "left",
 *   exit: "exited", ping: "pong", follow_leaderboard: "leaderboard", follow_club: "club",
 *   club_room: "room", set_season: "season", follow_season: "season_table", create_tournament: "tournament",
 *   attend_tournament: "tournament", follow_tournament: "tournament", follow_round: "round",
 *   follow_rooms: "rooms", follow_crowd: "crowd", queue: "queued", unqueue: "unqueued", statistics: "statistics", csv: "csv",
 *   move: "ack", undo: "ack", restart: "ack", hint: "hint", review: "review", peek: "room_access",
 *   account: "account", export: "export", device_link: "device_link", recovery_code: "recovery_code",
 *   passkey_options: "passkey_options", sign_in: "signed_in", sign_out: "signed_out", sign_out_others: "signed_out" }} Answers
 */
/** @template Type @typedef {Type extends keyof Answers ? Received[Answers[Type]] : Received["done"]} Answer */

/** @template Message @typedef {Message extends unknown ? Omit<Message, "id"> : never} WithoutId */
/** @typedef {WithoutId<Extract<ClientMessage, { type: `follow_${string}` }>>} Follow */

const LONGEST_TOKEN = 200;
/** A ping goes out after this much silence, or sooner if the silence follows something sent. */
const IDLE_MS = 10_000;
const UNANSWERED_MS = 2500;
/** A socket that leaves a ping unanswered for this long is replaced. */
const DEAD_MS = 6000;
/** The same for a page that has just woken. Its socket has often died unnoticed, and the player is waiting. */
const DOUBTED_MS = 1000;
const FIRST_RETRY_MS = 400;
const SLOWEST_RETRY_MS = 8000;
/** Close codes. */
const SEAT_TAKEN = 4001;
const FORGOTTEN = 4002;
const SIGNED_OUT = 4003;

/**
 * @typedef {object} IdentityChange
 * @property {"switched" | "deleted" | "signed_out" | "unknown" | "restored"} why "unknown" makes a guest stand in for a token that the
 *   server does not know, and "restored" goes back to that token
 * @property {boolean} replaced whether this page had been welcomed as someone else
 */
/** Whether the player before is no longer this browser's, so that their seats are not. @param {IdentityChange} change */
export const isParting = ({ why }) => why !== "unknown" && why !== "restored";

/** @typedef {Received & { message: ServerMessage, status: void, identity: IdentityChange }} ConnectionEvents */

/** @extends {Emitter<ConnectionEvents>} */
export class Connection extends Emitter {
  /** @type {"connecting" | "open" | "reconnecting" | "taken"} */
  state = "connecting";
  /** False while the server cannot reach its store. */
  available = true;
  /** Why the last hello was refused, if it was. @type {Refusal | null} */
  helloRefusal = null;
  player = "";
  name = "";
  token = identity.token;
  /** @type {Variant[]} */
  variants = [];
  /** @type {string | null} */
  origin = null;
  /** @type {Promise<unknown>} */
  welcomed = new Promise((resolve) => this.on("welcome", resolve));
  /** @type {Outbox} */
  outbox = new Outbox(this);

  #clock = new ServerClock();
  #requests = new Requests((message) => this.#transmit(message));
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** When the hello or ping that is still unanswered was sent. @type {number | null} */
  #askedAt = null;
  /** The one thing due next: a retry, a ping, or giving up on the socket. */
  #timer = 0;
  /** Whether something has been sent since the server was last heard from. */
  #expecting = false;
  /** Whether the page has woken, and the socket has yet to show that it lived through the sleep. */
  #doubted = false;
  /** Why the next welcome will be as someone else. @type {IdentityChange["why"] | null} */
  #changing = null;

  constructor() {
    super();
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    identity.onChange(() => this.#followOtherTab());
  }

  /** Connects, or takes over the socket that head-start.js has opened. @param {HeadStart} [headStart] */
  start(headStart) {
    if (!headStart) return this.reconnect();
    const { socket, helloAt, received, closeCode } = headStart;
    this.#askedAt = helloAt;
    this.#listenTo(socket, () => this.#saidHello());
    for (const { data, at } of received) if (this.#socket === socket) this.#receive(parseWithNames(data), at);
    if (closeCode !== null && this.#socket === socket) this.#lost(closeCode);
  }

  now() {
    return this.#clock.now();
  }

  /** @param {string} id */
  variant(id) {
    const variant = this.variants.find((each) => each.id === id);
    if (!variant) throw new Error(`The server has no game called ${id}.`);
    return variant;
  }

  /** @param {ClientMessage} message */
  send(message) {
    return this.state === "open" && this.#transmit(message);
  }

  /**
   * Waits for the connection, and then for the answer. If `signal` aborts first, the server is told to stop working on
   * it, and the promise rejects with the signal's reason.
   * @template {ClientMessage} Request
   * @param {Request} message @param {{ signal?: AbortSignal }} [options]
   * @returns {Promise<Answer<Request["type"]>>}
   */
  request(message, { signal } = {}) {
    return this.#requests.ask(message, signal);
  }

  /**
   * Calls `onUpdate` with a document now and whenever it changes, until `signal` aborts. It follows again after a
   * reconnect, and after a refusal that will pass. `onRefusal` hears of one that will not, which ends it.
   * @template {Follow} Request
   * @param {Request} message
   * @param {{ signal: AbortSignal, onUpdate: (update: Answer<Request["type"]>) => void,
   *   onRefusal?: (refusal: Refusal) => void }} options
   */
  follow(message, options) {
    this.#requests.follow(message, options);
  }

  /** Opens a fresh socket at once. It is in no room until one is entered. */
  reconnect() {
    this.#discard();
    this.#listenTo(new WebSocket(socketUrl()), () => this.#hello());
    if (this.state !== "reconnecting") this.#setState("connecting");
  }

  /**
   * Makes this browser, in all its tabs, the player of another token or a new guest.
   * @param {string | null} token @param {IdentityChange["why"]} [why]
   */
  become(token, why = "switched") {
    this.#changing = why;
    identity.name = null;
    identity.token = this.token = token;
    this.reconnect();
  }

  /** @returns {boolean} whether another tab had stored another token */
  #followOtherTab() {
    const { token } = identity;
    if (!token || token === this.token) return false;
    this.token = token;
    this.reconnect();
    return true;
  }

  /** @param {WebSocket} socket @param {() => void} onopen */
  #listenTo(socket, onopen) {
    this.#socket = socket;
    socket.onopen = onopen;
    socket.onmessage = (event) => this.#receive(parseWithNames(event.data), performance.now());
    socket.onclose = (event) => this.#lost(event.code);
    this.#after(2 * DEAD_MS, () => this.#lost());
  }

  /** @param {ClientMessage} message */
  #transmit(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (this.state === "open" && !this.#expecting) this.#after(UNANSWERED_MS, () => this.#ping());
    this.#expecting = true;
    return true;
  }

  #hello() {
    // Another tab may have been given an identity since this one loaded.
    this.token = identity.token ?? this.token;
    const name = identity.name ?? undefined;
    const token = this.token?.slice(0, LONGEST_TOKEN);
    this.#transmit({ type: "hello", id: "hello", protocol: 1, token, name });
    this.#saidHello();
  }

  #saidHello() {
    this.#askedAt = performance.now();
    // The server answers in order, so requests need not wait a round trip for the welcome.
    this.#requests.flush();
  }

  /** @param {ServerMessage} message @param {number} at when it came, by performance.now() */
  #receive(message, at) {
    const { type } = message;
    if (type === "welcome" || type === "pong") {
      if (this.#askedAt !== null) this.#clock.observe(message.now, this.#askedAt, at);
      this.#askedAt = null;
      this.#doubted = false;
    }
    if (type === "welcome") return message.reply_to ? this.#welcome(message) : this.#metOlderNode(message);
    if (type === "renamed") this.#renamed(message.name);
    else if (type === "service") this.#setAvailable(message.available);
    else if (type === "error" && message.re === "hello") return this.#refused(message);
    this.#pass(message);
  }

  /** Hands a message to whoever waits or listens for it. @param {ServerMessage} message */
  #pass(message) {
    // Only a pong is proof. Anything else may have come before the socket died, and lain unread.
    if (this.#doubted) this.#doubt();
    else if (this.state === "open") {
      this.#expecting = false;
      this.#after(IDLE_MS, () => this.#ping());
    }
    this.#requests.receive(message);
    this.emit(message.type, message);
    this.emit("message", message);
  }

  /** @param {Received["welcome"]} welcome */
  #welcome(welcome) {
    const { player, name, token, variants, origin } = welcome;
    // The cookie is about to be replaced, and storage has lost its copy.
    if (welcome.unknown_cookie) identity.setAside(welcome.unknown_cookie);
    const isNewGuest = token !== this.token;
    // Two tabs that each ask for a guest settle on the first.
    if (isNewGuest && identity.token !== token && this.#followOtherTab()) return;
    const replaced = this.player !== "" && this.player !== player;
    const why = (isNewGuest && this.#adoptGuest(welcome)) || this.#changing || (replaced && "switched");
    // The player may have been renamed on another device, or have come back by the cookie.
    if (welcome.named || (!isNewGuest && identity.name)) identity.name = name;
    Object.assign(this, {
      player,
      name,
      variants,
      origin,
      available: true,
      helloRefusal: null,
      state: "open",
    });
    this.#failures = 0;
    this.#changing = null;
    this.#pass(welcome);
    this.emit("status");
    if (why === "unknown") this.#trySpares(replaced);
    else if (why) this.emit("identity", { why, replaced });
  }

  /** @param {Received["welcome"]} welcome @returns {IdentityChange["why"] | null} what became of the token before */
  #adoptGuest({ token, token_was }) {
    const before = this.token;
    const why = before === null ? null : (token_was ?? "unknown");
    if (why === "deleted" || why === "signed_out") identity.name = null;
    else if (before) identity.setAside(before);
    identity.token = this.token = token;
    return why;
  }

  /** Goes back to a token that was set aside, if this server knows one. @param {boolean} replaced */
  async #trySpares(replaced) {
    const guest = this.token;
    // The last is the one that has just been turned down.
    const spares = identity.spares.slice(0, -1);
    while (spares.length) {
      const refusal = await this.request({ type: "identify", token: spares[0] }).then(
        () => null,
        (/** @type {Refusal} */ error) => error,
      );
      if (this.token !== guest) return;
      if (refusal?.passing) await new Promise((resolve) => setTimeout(resolve, UNANSWERED_MS));
      else if (refusal) spares.shift();
      else {
        identity.dropSpare(spares[0]);
        // An invite link may have seated the guest already.
        this.send({ type: "leave" });
        return this.become(spares[0], "restored");
      }
    }
    this.emit("identity", { why: "unknown", replaced });
  }

  /**
   * In an upgrade the socket can reach a node that knows no request ids, and would seem to answer nothing.
   * @param {Received["welcome"]} welcome
   */
  #metOlderNode({ token }) {
    if (!this.token) identity.token = this.token = token;
    this.helloRefusal = new Refusal({ code: "unavailable", message: t("connection.upgrading") });
    this.#lost();
  }

  /** @param {Received["error"]} error */
  #refused(error) {
    // A stored name can be done without. The token cannot: it is all that the player has.
    if (error.code === "bad_message") identity.name = null;
    this.helloRefusal = new Refusal(error);
    this.#lost();
  }

  /** @param {string} name */
  #renamed(name) {
    this.name = name;
    identity.name = name;
  }

  #ping() {
    if (this.#askedAt === null && this.send({ type: "ping" })) this.#askedAt = performance.now();
    this.#expecting = true;
    this.#after(DEAD_MS, () => this.#lost());
  }

  #wake() {
    this.#clock.wake();
    // The network may need a moment more, and the long pauses of earlier tries must not follow that.
    this.#failures = 0;
    if (this.state === "reconnecting") return this.reconnect();
    if (this.state === "open") this.#ping();
    if (this.#socket) this.#doubt();
  }

  #doubt() {
    this.#doubted = true;
    this.#after(DOUBTED_MS, () => {
      this.#discard();
      this.#setState("reconnecting");
      this.reconnect();
    });
  }

  /** @param {number} [code] */
  #lost(code) {
    if (code === FORGOTTEN) return this.#startAfresh("deleted");
    if (code === SIGNED_OUT) return this.#startAfresh("signed_out");
    this.#discard();
    if (code === SEAT_TAKEN) return this.#setState("taken");
    // The jitter keeps a restarted server from being met by everyone at once.
    const pause = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 1.6 ** this.#failures++);
    this.#after(pause * (0.5 + Math.random()), () => this.reconnect());
    this.#setState("reconnecting");
  }

  /** @param {"deleted" | "signed_out"} why */
  #startAfresh(why) {
    this.outbox.withdraw(() => true);
    this.#changing = why;
    // Another tab may have heard first, and be a new guest already.
    if (!this.#followOtherTab()) this.become(null, why);
  }

  #discard() {
    clearTimeout(this.#timer);
    this.#doubted = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#requests.socketLost();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** @param {Connection["state"]} state */
  #setState(state) {
    this.state = state;
    this.emit("status");
  }

  /** @param {boolean} available */
  #setAvailable(available) {
    this.available = available;
    this.emit("status");
  }
}
