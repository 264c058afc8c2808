/** The race track: a lane for each racer, best first. On a phone it shrinks to a strip. */

import { hasStock, packSize } from "../games/cards.js";
import { facts, formatNumber, formatTime, ordinal, rich, t } from "../i18n/index.js";
import { playerName } from "../ui/names.js";
import { prefersReducedMotion } from "../ui/prefs.js";
import { element, h, render } from "../ui/render.js";
import { avatar, nameplate, placeOf, ranked, scoreOf } from "./racers.js";

/** @import { Variant } from "../net/protocol.js" */
/** @import { Child } from "../ui/render.js" */
/** @import { Racer } from "./racers.js" */

/** More lanes than this are drawn smaller. */
const ROOMY_LANES = 8;
const SWEPT_LANES = 2;

/** @param {Child} words */
const unseen = (words) => h("span", { class: "visually-hidden" }, words);

/** How a run stands, in a word or two. @param {Racer} racer */
export function runStatus({ status, time_ms, left, removed, connected, stock, home, best = 0, goal }) {
  if (removed) return t("racer.removed");
  if (status === "won") return time_ms ? t("racer.wonIn", { time: formatTime(time_ms) }) : t("racer.won");
  if (left) return t("racer.left");
  if (status === "lost") return t("racer.lost");
  if (status === "finished") return t("racer.finished");
  if (connected === false) return t("racer.away");
  if (goal) return t("racer.goal", { goal });
  if (home < best) return t("racer.backAt", { home });
  return stock === undefined ? "" : t("racer.stock", { stock });
}

/** @param {string} key @param {Racer} racer @param {number} index @param {Variant} variant @param {(player: string) => void} [onPick] */
function lane(key, racer, index, variant, onPick) {
  const { player, mine, hue, status } = racer;
  const home = scoreOf(racer);
  const parts = [
    nameplate(racer),
    h("b", { class: "lane-home" }, rich("track.home", { home, unseen })),
    h("span", { class: "lane-bar" }),
    h("span", { class: "lane-note" }, runStatus(hasStock(variant) ? racer : { ...racer, stock: undefined })),
  ];
  return h(
    "li",
    {
      key,
      class: mine && "mine",
      "data-player": player,
      "data-status": status,
      style: { "--hue": hue, "--done": home / packSize(variant), "--place": placeOf(racer) ?? index + 1 },
    },
    onPick
      ? h("button", { class: "lane", type: "button", onclick: () => onPick(player) }, parts)
      : h("div", { class: "lane" }, parts),
  );
}

/** Runs `reorder`, and slides each lane from where it was to where it then is. @param {HTMLElement} list @param {() => void} reorder */
function slideLanes(list, reorder) {
  const lanes = /** @type {HTMLElement[]} */ ([...list.children]);
  const before = lanes.map((each) => each.offsetTop);
  reorder();
  const shifts = lanes.map((each, index) => before[index] - each.offsetTop);
  lanes.forEach((each, index) => {
    if (shifts[index])
      each.animate({ translate: [`0 ${shifts[index]}px`, "0 0"] }, { duration: 250, easing: "ease-out" });
  });
}

/**
 * An island, since it animates a change of order.
 * @param {{ variant: Variant, onPick?: (player: string) => void }} options `onPick` makes the lanes buttons
 */
export function createTrack({ variant, onPick }) {
  const root = element("ol", { class: "track", "aria-label": t("track.label"), tabindex: onPick ? null : 0 });
  /** The key of each player's element, in the order shown. @type {Map<string, string>} */
  let shown = new Map();
  let made = 0;
  /** @type {Child[]} */
  let drawn = [];
  /** The lanes that a sweep has yet to reach. @type {Child[]} */
  let unswept = [];

  /** @param {Racer[]} racers @param {boolean} jump whether the elements stay put and change hands, which is far quicker */
  function describe(racers, jump) {
    const order = ranked(racers);
    const before = [...shown.values()];
    const keys = order.map(({ player }, index) => (jump ? before[index] : shown.get(player)) ?? `${made++}`);
    shown = new Map(order.map(({ player }, index) => [player, keys[index]]));
    root.classList.toggle("crowded", racers.length > ROOMY_LANES);
    root.classList.toggle("jumping", jump);
    const lanes = order.map((racer, index) => lane(keys[index], racer, index, variant, onPick));
    return { lanes, moved: keys.join() !== before.join() };
  }

  return {
    element: root,
    /** @param {Racer[]} racers @param {{ jump?: boolean }} [options] at a jump nothing slides */
    update(racers, { jump = false } = {}) {
      const { lanes, moved } = describe(racers, jump);
      [drawn, unswept] = [lanes, []];
      if (moved && !prefersReducedMotion()) slideLanes(root, () => render(root, lanes));
      else render(root, lanes);
    },
    /** Like a jump, but cheap enough for every frame: each call draws the next few lanes. @param {Racer[]} racers as many as before */
    sweep(racers) {
      if (unswept.length === 0) unswept = describe(racers, true).lanes;
      const from = drawn.length - unswept.length;
      drawn.splice(from, SWEPT_LANES, ...unswept.splice(0, SWEPT_LANES));
      render(root, drawn);
    },
  };
}

/** The track in one line. @param {Racer[]} racers @param {number} total @param {() => void} onOpen should show the whole track */
export function trackStrip(racers, total, onOpen) {
  const order = ranked(racers);
  const me = order.find(({ mine }) => mine);
  const place = me && placeOf(me);
  const rival = order.find(({ mine }) => !mine);
  const discs = racers.map((racer) =>
    avatar(racer, racer.mine ? "mine" : racer === rival && "rival", { "--done": scoreOf(racer) / total }),
  );
  return h(
    "button",
    { class: "strip", type: "button", onclick: onOpen },
    unseen(t("track.label")),
    h("b", { class: "strip-place" }, me && facts(place && ordinal(place), formatNumber(scoreOf(me)))),
    h("span", { class: "strip-rail" }, discs),
    h(
      "span",
      { class: "strip-rival" },
      rival && [playerName(rival.name, rival.program), h("b", null, formatNumber(scoreOf(rival)))],
    ),
  );
}
