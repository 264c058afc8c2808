/** /l/<code>: a league's standings and members. It is also the link that invites to it. */

import { ask, openDialog, toast } from "../../legacy/dialog.js";
import { h } from "../../legacy/dom.js";
import { isolate, plural } from "../../legacy/format.js";
import { frame, link, messagePage, setTitle, waitingPage } from "../../legacy/frame.js";
import { button, iconButton } from "../../legacy/icons.js";
import { liveList, setText } from "../../legacy/live.js";
import { linkField, qrCode, shareUrl } from "../../legacy/share.js";
import { taggedName, tagger } from "../daily/entries.js";
import { followDocument } from "../daily/follow.js";
import { dailyView } from "../daily/view.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @import { League } from "../daily/documents.js" */

/** @param {PageContext} ctx @param {string} code */
function openInvite({ connection, signal }, code) {
  const { url, warning } = shareUrl(connection, `/l/${code}`);
  const words = h("p", { class: "muted" }, "Whoever has this link can see the league and join it.");
  const reach = warning ? h("p", { class: "note" }, warning) : qrCode(url);
  openDialog("Invite to the league", [words, reach, linkField("League link", url, { kind: "primary" })], {
    signal,
  });
}

/** @param {PageContext} ctx @param {string} code @param {(player: string) => void} onGone */
function membersPanel({ connection, signal }, code, onGone) {
  /** @param {string} player @param {{ title: string, text: string, yes: string }} question */
  async function takeOut(player, question) {
    if (!(await ask({ ...question, signal }))) return;
    await connection.request({ type: "leave_league", code, player }).then(
      () => signal.aborted || onGone(player),
      (refusal) => toast(refusal.message),
    );
  }

  /** @param {{ player: string, name: string, tag: string, owns: boolean, removable: boolean }} member */
  function row({ player, name, tag, owns, removable }) {
    const question = {
      title: "Remove this member?",
      text: `${isolate(name)} will not be able to come back.`,
      yes: "Remove",
    };
    return h(
      "li",
      null,
      taggedName(name, tag, owns && "owner"),
      removable &&
        iconButton("close", `Remove ${isolate(name)} ${tag}`.trim(), () => takeOut(player, question)),
    );
  }

  const question = {
    title: "Leave the league?",
    text: "Its link lets you back in, for as long as anyone is in it.",
    yes: "Leave",
  };
  const leave = button("Leave league", () => takeOut(connection.player, question), { kind: "quiet small" });
  const list = h("ul", { class: "lines" });
  const show = liveList(list, row);
  const heading = h("div", { class: "panel-head" }, h("h2", null, "Members"), leave);
  return {
    element: h("section", { class: "panel stack" }, heading, list),
    /** @param {League} league */
    update({ members, owner }) {
      const me = connection.player;
      const tagOf = tagger(members);
      show(
        members.map((member) => ({
          ...member,
          tag: member.player === me ? "you" : tagOf(member),
          owns: member.player === owner,
          removable: owner === me && member.player !== me,
        })),
      );
      leave.hidden = members.every(({ player }) => player !== me);
    },
  };
}

/** Draws the page, and returns what keeps it current. @param {HTMLElement} root @param {PageContext} ctx @param {League} first */
function showLeague(root, ctx, first) {
  const { connection, navigate, signal } = ctx;
  const { code, name } = first;
  let league = first;
  const members = membersPanel(ctx, code, (gone) => {
    if (gone === connection.player) navigate("/daily");
    else update({ ...league, members: league.members.filter(({ player }) => player !== gone) });
  });
  const about = h("p", { class: "eyebrow" });
  const invite = button("Invite friends", () => openInvite(ctx, code), { icon: "people" });
  const join = button("Join this league", enrol, { kind: "primary", icon: "people" });

  function enrol() {
    connection.request({ type: "join_league", code }).then(
      // The boards are read again too, with the new member on them.
      () => signal.aborted || navigate(location.pathname, { replace: true }),
      (refusal) => toast(refusal.message),
    );
  }

  /** @param {League} latest */
  function update(latest) {
    league = latest;
    members.update(league);
    setText(about, `League · ${plural(league.members.length, "member")}`);
    join.hidden = league.members.some(({ player }) => player === connection.player);
    invite.hidden = !join.hidden;
    invite.classList.toggle("primary", league.members.length === 1);
  }

  const view = dailyView(ctx, {
    path: `/l/${code}`,
    routes: `/api/leagues/${code}`,
    panels: [members.element],
  });
  const title = h("div", null, about, h("h1", null, h("bdi", null, name)));
  frame(
    root,
    {},
    h("div", { class: "daily" }, h("div", { class: "page-title row spread" }, title, join, invite), view),
  );
  setTitle(isolate(name));
  update(first);
  return update;
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  waitingPage(root, "Opening the league…");
  await ctx.connection.welcomed;
  if (ctx.signal.aborted) return;
  const life = new AbortController();
  const scope = { ...ctx, signal: life.signal };
  /** @type {((league: League) => void) | undefined} */
  let update;

  followDocument(
    scope,
    `/api/leagues/${encodeURIComponent(ctx.params.code)}`,
    (league) => {
      if (update) update(league);
      else update = showLeague(root, scope, league);
    },
    ({ code, message }) => {
      if (code !== "not_found") return update || waitingPage(root, "Opening the league…", message);
      // Asking on would count as guessing.
      life.abort();
      const text = "Check the link. A league ends when its last member leaves.";
      messagePage(root, "No such league", text, link("Daily challenge", "/daily", "primary"));
    },
  );
  ctx.signal.addEventListener("abort", () => life.abort());
}
