/** A league's members, and the ways out of it. */

import { facts, isolate, t } from "../../i18n/index.js";
import { button, iconButton } from "../../ui/buttons.js";
import { ask, toast } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";
import { nameTags, taggedName } from "../daily/entries.js";

/** @import { LeagueDetails, LeagueMember } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/**
 * Takes a player out of the league, if the viewer confirms it.
 * @param {PageContext} ctx @param {string} code @param {string} player
 * @param {{ title: string, text: string, yes: string }} question
 * @returns {Promise<boolean>} whether it was done
 */
async function takeOut({ connection, signal }, code, player, question) {
  if (!(await ask({ ...question, signal }))) return false;
  try {
    await connection.request({ type: "leave_league", code, player }, { signal });
    return true;
  } catch (refusal) {
    if (!signal.aborted) toast(/** @type {Error} */ (refusal).message);
    return false;
  }
}

/** Members are listed in the order of joining, and the first owns the league. @param {LeagueDetails} league @param {string} me */
function effectOfLeaving({ owner, members }, me) {
  if (owner !== me) return t("league.leave.text");
  const heir = members.find(({ player }) => player !== me);
  return heir ? t("league.leave.owner", { name: isolate(heir.name) }) : t("league.leave.last");
}

/** @param {PageContext} ctx @param {LeagueDetails} league */
async function leave(ctx, league) {
  const me = ctx.connection.player;
  const question = {
    title: t("league.leave.title"),
    text: effectOfLeaving(league, me),
    yes: t("room.leave"),
  };
  if (await takeOut(ctx, league.code, me, question)) ctx.navigate("/daily");
}

/** @param {PageContext} ctx @param {string} code @param {LeagueMember} member */
function remove(ctx, code, { player, name }) {
  const question = {
    title: t("league.remove.title"),
    text: t("remove.text", { name: isolate(name) }),
    yes: t("remove.yes"),
  };
  takeOut(ctx, code, player, question);
}

/** @param {LeagueDetails} league @param {string} me */
export const isMember = ({ members }, me) => members.some(({ player }) => player === me);

/** @param {PageContext} ctx @param {LeagueDetails} league */
export function membersPanel(ctx, league) {
  const { code, members, owner } = league;
  const me = ctx.connection.player;
  const tagOf = nameTags(members, me);
  const lines = members.map((member) => {
    const { player, name } = member;
    const tag = tagOf(member);
    const label = t("roster.remove", { name: facts(isolate(name), tag) });
    return h(
      "li",
      { key: player },
      taggedName(name, member.program && t("racer.program"), tag, player === owner && t("league.owner")),
      owner === me && player !== me && iconButton("close", label, () => remove(ctx, code, member)),
    );
  });
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, t("league.members")),
      isMember(league, me) && button(t("league.leave"), () => leave(ctx, league), { kind: "quiet small" }),
    ),
    h("ul", { class: "lines" }, lines),
  );
}
