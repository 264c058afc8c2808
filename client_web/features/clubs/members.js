/** A club's members, those who have asked to join, and those who are banned. */

import { facts, isolate, t } from "../../i18n/index.js";
import { banQuestion } from "../../race/actions.js";
import { button, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";
import { carryOut } from "../../ui/requests.js";
import { nameTags, taggedName } from "../daily/entries.js";

/** @import { Club, ClubPart, ClubUpdate, LeagueMember } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** From the lowest. */
const ROLES = /** @type {const} */ (["member", "moderator", "owner"]);

/** @param {ClubPart} you */
export const isModerator = ({ role }) => role === "moderator" || role === "owner";

/** The first moderator, or else the first member, follows the last owner. @param {Club} club @param {string} me */
function effectOfLeaving({ members }, me) {
  const others = members.filter(({ player }) => player !== me);
  if (!others.length) return t("club.leave.last");
  if (others.some(({ role }) => role === "owner")) return t("club.leave.text");
  const heir = others.find(({ role }) => role === "moderator") ?? others[0];
  return t("club.leave.owner", { name: isolate(heir.name) });
}

/** @param {PageContext} ctx @param {Club} club */
async function leave(ctx, club) {
  const text = effectOfLeaving(club, ctx.connection.player);
  const question = { title: t("club.leave.title"), text, yes: t("room.leave") };
  if (await carryOut(ctx, { type: "leave_league", code: club.code }, question)) ctx.navigate("/clubs");
}

/** @param {ClubPart} you @param {LeagueMember} member */
const outranks = (you, { role = "member" }) => ROLES.indexOf(you.role ?? "member") > ROLES.indexOf(role);

/** @param {PageContext} ctx @param {ClubUpdate} update @param {LeagueMember} member */
function openMember(ctx, { club: { code }, you }, member) {
  const { player, role: current = "member" } = member;
  const name = isolate(member.name);

  /** @param {string} label @param {Parameters<typeof carryOut>[1]} message @param {Parameters<typeof carryOut>[2]} question @param {string} [kind] */
  function item(label, message, question, kind) {
    const choose = () => {
      dialog.close();
      carryOut(ctx, message, question);
    };
    return button(label, choose, { kind });
  }

  const crowning = {
    title: t("club.role.owner.give"),
    text: t("club.role.owner.text", { name }),
    yes: t("club.role.owner.give"),
  };
  const roles = you.role === "owner" ? ROLES.filter((role) => role !== current) : [];
  const content = [
    roles.length > 0 && h("p", { class: "small muted" }, t("club.roles")),
    roles.map((role) =>
      item(
        t(`club.role.${role}.give`),
        { type: "set_role", code, player, role },
        role === "owner" ? crowning : undefined,
      ),
    ),
    outranks(you, member) &&
      item(t("club.ban"), { type: "ban", code, player }, banQuestion(member.name), "danger"),
  ];
  const dialog = openDialog(name, content, { signal: ctx.signal });
}

/**
 * @param {PageContext} ctx @param {ClubUpdate} update @param {LeagueMember[]} people
 * @param {(member: LeagueMember, name: string) => import("../../ui/render.js").Child} controls
 */
function list({ connection }, { club, you }, people, controls) {
  const tagOf = nameTags([...club.members, ...you.applicants, ...you.banned], connection.player);
  const lines = people.map((member) => {
    const { player, name, program, role = "member" } = member;
    const badges = [
      program && t("racer.program"),
      tagOf(member),
      role !== "member" && t(`club.role.${role}`),
    ];
    return h(
      "li",
      { key: player },
      taggedName(name, ...badges),
      controls(member, facts(isolate(name), tagOf(member))),
    );
  });
  return h("ul", { class: "lines" }, lines);
}

/** @param {PageContext} ctx @param {string} code @param {"admit" | "decline" | "unban"} type @param {string} player @param {string} name */
const decision = (ctx, code, type, player, name) =>
  button(t(`club.${type}`), () => carryOut(ctx, { type, code, player }), {
    kind: type === "admit" ? "primary small" : "quiet small",
    "aria-label": t(`club.${type}.named`, { name }),
  });

/** @param {PageContext} ctx @param {ClubUpdate} update */
export const applicantsPanel = (ctx, update) =>
  update.you.applicants.length > 0 &&
  h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("club.applicants")),
    list(ctx, update, update.you.applicants, ({ player }, name) => [
      decision(ctx, update.club.code, "admit", player, name),
      decision(ctx, update.club.code, "decline", player, name),
    ]),
  );

/** @param {PageContext} ctx @param {ClubUpdate} update */
export function membersPanel(ctx, update) {
  const { club, you } = update;
  /** @param {LeagueMember} member @param {string} name */
  const manage = (member, name) =>
    member.player !== ctx.connection.player &&
    (you.role === "owner" || outranks(you, member)) &&
    iconButton("more", t("club.manage", { name }), () => openMember(ctx, update, member));
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, t("club.members")),
      you.role && button(t("club.leave"), () => leave(ctx, club), { kind: "quiet small" }),
    ),
    list(ctx, update, club.members, manage),
    you.banned.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, t("club.banned")),
        list(ctx, update, you.banned, ({ player }, name) => decision(ctx, club.code, "unban", player, name)),
      ),
  );
}
