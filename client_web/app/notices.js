/** Tells the player, on whichever page they are, what could not be sent and when they have become someone else. */

import { isolate, t } from "../i18n/index.js";
import { storage } from "../lib/storage.js";
import { getJson } from "../net/http.js";
import { isAction } from "../net/letters.js";
import { iconButton, linkButton } from "../ui/buttons.js";
import { element, h, render } from "../ui/render.js";

/** @import { Bounce } from "../net/outbox.js" */
/** @import { ActionMessage } from "../net/letters.js" */
/** @import { RaceRecord } from "../net/protocol.js" */
/** @import { PageContext } from "../ui/page.js" */

/** `race` is one whose results the notice leads to. @typedef {{ text: string, race?: string }} Notice */

const MOST_SHOWN = 3;
const WARNED_KEY = "impatience.warnedOfStorage";
const RECORD_WAIT_MS = 5000;
/** The server gives these only for an action that it has not stored. Other late ones may have lost only their `ack`. */
const NEVER_STORED = ["time_is_up", "run_has_ended"];

/** How many of a run's actions its record lacks, or null if it cannot be had. @param {ActionMessage[]} actions @param {string} player */
async function countUnrecorded(actions, player) {
  const path = `/api/races/${actions[0].race}`;
  const record = await getJson(path, AbortSignal.timeout(RECORD_WAIT_MS)).catch(() => null);
  if (!record) return null;
  const timeline = /** @type {RaceRecord} */ (record).players.find((run) => run.player === player)?.timeline;
  const first = actions.findIndex(
    (action) =>
      timeline?.[action.seq - 1]?.[1] !== (action.type === "move" ? action.moves.join(" ") : action.type),
  );
  return first < 0 ? 0 : actions.length - first;
}

/** @param {Bounce} bounce @param {PageContext["rooms"]} rooms @returns {Promise<Notice[]>} */
async function explain({ refused, refusal }, rooms) {
  const reason = refusal.message;
  const messages = refused.map(({ message }) => message);
  /** @type {Notice[]} */
  const notices = [];
  const actions = messages.filter(isAction);
  if (actions.length) {
    const [{ race }] = actions;
    const count = actions.length;
    const inRoom = rooms.current?.code === refused[0].room?.code;
    const resultsAreHere = inRoom && (rooms.current?.race === race || rooms.current?.phase === "lobby");
    if (refusal.tooLate) {
      const late = NEVER_STORED.includes(refusal.key)
        ? count
        : await countUnrecorded(actions, refused[0].player);
      const text = late === null ? t("outbox.maybeLate", { count }) : t("outbox.tooLate", { count: late });
      if (late !== 0) notices.push({ text, race: resultsAreHere ? undefined : race });
    } else if (refusal.key === "seq_taken") notices.push({ text: t("outbox.overtaken", { count }) });
    // The table itself says why, if it is on show.
    else if (rooms.current?.race !== race) notices.push({ text: t("outbox.refused", { count, reason }) });
  }
  // Any other refusal of a Finish or a Leave needs no word: the run has ended, or the seat has gone, anyway.
  const cameBack = refusal.key === "seq_taken" || refusal.code === "seat_in_use";
  for (const message of messages) {
    if (cameBack && (message.type === "finish" || message.type === "leave"))
      notices.push({ text: t(`outbox.${message.type}Dropped`) });
    if (message.type === "chat")
      notices.push({ text: t("outbox.chatRefused", { line: isolate(message.text), reason }) });
    if (message.type === "rename") notices.push({ text: t("outbox.renameRefused", { reason }) });
  }
  return notices;
}

/** @param {Pick<PageContext, "connection" | "rooms">} services */
export function createNotices({ connection, rooms }) {
  const root = element("div", { class: "site-notices", "aria-live": "assertive" });
  /** @type {Notice[]} */
  let notices = [];

  /** @param {Notice} notice */
  function describe(notice) {
    const { text, race } = notice;
    const dismiss = () => show(notices.filter((other) => other !== notice));
    return h(
      "div",
      { key: text, class: "site-notice paper" },
      h("p", null, text),
      race && linkButton(t("outbox.seeResults"), `/replay/${race}`, { kind: "small", onclick: dismiss }),
      iconButton("close", t("notices.dismiss"), dismiss),
    );
  }

  /** @param {Notice[]} shown */
  function show(shown) {
    notices = shown;
    render(root, notices.slice(0, MOST_SHOWN).map(describe));
  }

  /** @param {Notice[]} added */
  const add = (...added) =>
    show([...notices.filter(({ text }) => !added.some((each) => each.text === text)), ...added]);

  connection.outbox.on("refused", async (bounce) => add(...(await explain(bounce, rooms))));
  // What was said of the player before is no longer true.
  connection.on("identity", ({ why }) =>
    show([{ text: t(`identity.${why}`, { name: isolate(connection.name) }) }]),
  );
  if (storage.isBlocked() && !storage.get(WARNED_KEY)) {
    storage.set(WARNED_KEY, "1");
    add({ text: t("storage.blocked") });
  }
  return root;
}
