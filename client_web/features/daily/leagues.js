/** The player's leagues, and the ways into another. */

import { openDialog } from "../../legacy/dialog.js";
import { h } from "../../legacy/dom.js";
import { plural } from "../../legacy/format.js";
import { button, icon } from "../../legacy/icons.js";
import { liveList } from "../../legacy/live.js";
import { nameOf } from "../../legacy/racers.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Profile } from "./documents.js" */

/**
 * Asks for one line, sends the request that it makes, and goes to the league that answers.
 * @param {PageContext} ctx
 * @param {{ title: string, label: string, longest: number, submit: string }} words
 * @param {(text: string) => any} request
 */
function openForm({ connection, navigate, signal }, { title, label, longest, submit }, request) {
  const input = h("input", {
    class: "input",
    required: true,
    maxlength: longest,
    dir: "auto",
    autocomplete: "off",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", { class: "button primary" }, submit);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    send.disabled = true;
    try {
      const { code } = await connection.request(request(input.value));
      if (!signal.aborted) navigate(`/l/${code}`);
    } catch (refusal) {
      problem.replaceChildren(/** @type {Error} */ (refusal).message);
      send.disabled = false;
    }
  }
  const field = h("label", { class: "field" }, label, input);
  openDialog(title, [h("form", { class: "stack", onsubmit }, field, problem, send)], { signal });
  input.focus();
}

/** @param {PageContext} ctx */
export function leaguesPanel(ctx) {
  const create = () =>
    openForm(
      ctx,
      { title: "New league", label: "The league's name", longest: 32, submit: "Create" },
      (name) => ({
        type: "create_league",
        name,
      }),
    );
  const join = () =>
    openForm(
      ctx,
      { title: "Join a league", label: "Its link or code", longest: 500, submit: "Join" },
      (code) => ({
        type: "join_league",
        code,
      }),
    );

  /** @param {Profile["leagues"][number]} league */
  const row = ({ code, name, size }) =>
    h(
      "li",
      null,
      h(
        "a",
        { href: `/l/${code}` },
        nameOf(name),
        h("small", { class: "detail" }, plural(size, "member")),
        icon("next"),
      ),
    );
  const list = h("ul", { class: "lines", hidden: true });
  const show = liveList(list, row);
  const pitch = h(
    "p",
    { class: "small muted" },
    "A private leaderboard for you and your friends. They join by its link.",
  );
  const ways = h(
    "div",
    { class: "row even" },
    button("New league", create, { icon: "people" }),
    button("Join one", join),
  );
  return {
    element: h("section", { class: "panel stack" }, h("h2", null, "Leagues"), pitch, list, ways),
    /** @param {Profile} profile */
    update({ leagues }) {
      show(leagues);
      list.hidden = !leagues.length;
      pitch.hidden = !list.hidden;
    },
  };
}
