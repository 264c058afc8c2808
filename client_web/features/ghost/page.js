/** /ghost/<race>/<player>: the invitation to beat a recorded run. */

import { h } from "../../legacy/dom.js";
import { formatTime, isolate, packSize, plural } from "../../legacy/format.js";
import { frame, link, messagePage } from "../../legacy/frame.js";
import { button, icon } from "../../legacy/icons.js";
import { linkField, shareUrl } from "../../legacy/share.js";
import { openRecord } from "../../race/record.js";
import { useStyles } from "../../ui/loading.js";

useStyles(import.meta.resolve("./ghost.css"));

/** @import { PageContext } from "../../ui/page.js" */
/** @import { RaceRecord, Run } from "../../race/record.js" */

const COUNTDOWN_SECONDS = 3;
const UNDO = { free: "free undo", safe: "undo back to the latest draw", none: "no undo" };

/** @param {Run} run @param {number} total */
function feat({ status, home, time_ms }, total) {
  if (status === "won") return `All ${total} cards home in ${formatTime(time_ms)}`;
  return home ? `${home} of ${total} cards home in ${formatTime(time_ms)}` : "Not one card home";
}

/** @param {PageContext} ctx @param {RaceRecord} record @param {Run} run */
function startButton({ rooms, navigate, signal }, { race, variant }, { player }) {
  const problem = h("p", { class: "problem", role: "alert" });
  const start = button("Race the ghost", begin, { kind: "primary large", icon: "flag" });

  async function begin() {
    start.disabled = true;
    try {
      const ghost = { race, player };
      const { code } = await rooms.enter({ type: "create", variant, ghost, countdown: COUNTDOWN_SECONDS });
      if (!signal.aborted) navigate(`/r/${code}`);
    } catch (refusal) {
      problem.replaceChildren(/** @type {Error} */ (refusal).message);
      start.disabled = false;
    }
  }
  return [start, problem];
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const record = await openRecord(root, ctx, "ghost");
  if (!record) return;
  const { connection, params } = ctx;
  const run = record.players.find(({ player }) => player === params.player.toLowerCase());
  if (!run) {
    const text = "Nobody of that name raced here. The replay lists the runs that there are.";
    return void messagePage(
      root,
      "No such ghost",
      text,
      link("Replay", `/replay/${record.race}`),
      link("Home", "/"),
    );
  }

  const variant = connection.variant(record.variant);
  const mine = run.player === connection.player;
  const { url, warning } = shareUrl(connection, `/ghost/${record.race}/${run.player}`);
  const invitation = h(
    "section",
    { class: "panel stack message ghost-invitation" },
    h("span", { class: "ghost-mark" }, icon("ghost")),
    h("h1", null, mine ? "Beat your own time" : `Can you beat ${isolate(run.name)}?`),
    h(
      "p",
      null,
      h("b", { class: "ghost-feat" }, feat(run, packSize(variant))),
      h(
        "span",
        { class: "detail" },
        `${variant.name} · ${plural(run.moves.length, "move")} · ${UNDO[record.undo]}`,
      ),
    ),
    h(
      "p",
      { class: "muted" },
      `You get the same cards, and ${mine ? "your" : "their"} run plays out beside yours on the race track.`,
    ),
    startButton(ctx, record, run),
    h(
      "p",
      { class: "row spread" },
      h("span", { class: "badge" }, "Known deal · unranked"),
      h("a", { class: "small", href: `/rules/${variant.id}` }, "How to play"),
    ),
  );
  const passOn = h(
    "section",
    { class: "stack message aside ghost-share" },
    h("h2", { class: "eyebrow" }, "Dare a friend"),
    linkField("Ghost link", url),
    warning && h("p", { class: "detail" }, warning),
  );
  frame(root, { title: mine ? "Beat my time" : `Beat ${isolate(run.name)}` }, invitation, passOn);
}
