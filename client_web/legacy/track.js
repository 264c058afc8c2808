// @ts-nocheck
/**
 * The race track: a lane for each racer, best first.
 *
 *   const track = createTrack({ total: 52, onPick })      `onPick(player)` makes the lanes buttons
 *   track.update(racersOf(room.players, connection.player))
 *
 * `createStrip` takes the same updates and fits them into one line, for phones.
 */

import { h, prefersReducedMotion } from "./dom.js";
import { formatTime, ordinal } from "./format.js";
import { arrange, setText } from "./live.js";
import { nameOf, nameplate, ranked, token } from "./racers.js";

/** @import { Racer } from "./racers.js" */

const ROOMY_LANES = 8;

/** @param {Racer} racer */
export function situation({ status, time_ms, left, connected, stock }) {
  if (status === "won") return time_ms ? `won ${formatTime(time_ms)}` : "won";
  if (left) return "left";
  if (status === "lost") return "no moves";
  if (status === "finished") return "finished";
  if (connected === false) return "away";
  return stock === undefined ? "" : `stock ${stock}`;
}

/** Those level on cards home share a place. @param {Racer[]} order @param {Racer} racer */
function placeOf(order, racer) {
  const level = (/** @type {Racer} */ other) => other.home === racer.home && racer.status !== "won";
  return racer.place ?? order.findIndex((other) => other === racer || level(other)) + 1;
}

/**
 * Keeps one part for each racer, and builds it again only when their name or colour changes.
 * @template Part
 * @param {(racer: Racer) => Part} build
 */
function perRacer(build) {
  /** @type {Map<string, Part>} */
  const parts = new Map();
  return (/** @type {Racer} */ racer) => {
    const key = [racer.player, racer.hue, racer.name].join();
    const part = parts.get(key) ?? build(racer);
    parts.set(key, part);
    return part;
  };
}

/** @param {Element} list @param {HTMLElement[]} lanes */
function slideInto(list, lanes) {
  if (lanes.length === list.children.length && lanes.every((lane, index) => list.children[index] === lane))
    return;
  const before = lanes.map((lane) => lane.isConnected && lane.offsetTop);
  const focused = document.activeElement;
  arrange(list, lanes);
  if (focused instanceof HTMLElement && list.contains(focused)) focused.focus({ preventScroll: true });
  if (prefersReducedMotion()) return;
  const shifts = lanes.map((lane, index) => (before[index] === false ? 0 : before[index] - lane.offsetTop));
  lanes.forEach((lane, index) => {
    if (shifts[index])
      lane.animate({ translate: [`0 ${shifts[index]}px`, "0 0"] }, { duration: 250, easing: "ease-out" });
  });
}

/** @param {{ total: number, onPick?: (player: string) => void }} options `total` is the number of cards */
export function createTrack({ total, onPick }) {
  const element = h("ol", { class: "track", "aria-label": "Race track", tabindex: onPick ? null : 0 });

  const laneOf = perRacer((racer) => {
    const [home, note] = [h("span"), h("span", { class: "lane-note" })];
    const count = h("b", { class: "lane-home" }, home, h("span", { class: "visually-hidden" }, " home, "));
    const parts = [nameplate(racer), count, h("span", { class: "lane-bar" }), note];
    const body = onPick
      ? h("button", { class: "lane", type: "button", onclick: () => onPick(racer.player) }, parts)
      : h("div", { class: "lane" }, parts);
    const lane = h(
      "li",
      { class: racer.mine && "mine", "data-player": racer.player, style: { "--hue": racer.hue } },
      body,
    );
    return { lane, home, note };
  });

  return {
    element,
    /** @param {Racer[]} racers */
    update(racers) {
      element.classList.toggle("crowded", racers.length > ROOMY_LANES);
      const lanes = ranked(racers).map((racer) => {
        const { lane, home, note } = laneOf(racer);
        setText(home, `${racer.home}`);
        setText(note, situation(racer));
        lane.dataset.status = racer.status;
        lane.style.setProperty("--done", `${racer.home / total}`);
        return lane;
      });
      slideInto(element, lanes);
    },
  };
}

/** @param {{ total: number, onOpen: () => void }} options `onOpen` should show the whole track */
export function createStrip({ total, onOpen }) {
  const place = h("b", { class: "strip-place" });
  const rail = h("span", { class: "strip-rail" });
  const rival = h("span", { class: "strip-rival" });
  const hint = h("span", { class: "visually-hidden" }, "Race track: ");
  const element = h("button", { class: "strip", type: "button", onclick: onOpen }, hint, place, rail, rival);
  const tokenOf = perRacer(token);

  return {
    element,
    /** @param {Racer[]} racers */
    update(racers) {
      const order = ranked(racers);
      const me = order.find((racer) => racer.mine);
      const best = order.find((racer) => !racer.mine);
      setText(place, me ? `${ordinal(placeOf(order, me))} · ${me.home}` : "");
      rival.replaceChildren(...(best ? [nameOf(best.name), h("b", null, best.home)] : []));
      const tokens = racers.map((racer) => {
        const disc = tokenOf(racer);
        disc.style.setProperty("--done", `${racer.home / total}`);
        disc.classList.toggle("mine", racer.mine);
        disc.classList.toggle("rival", racer === best);
        return disc;
      });
      arrange(rail, tokens);
    },
  };
}
