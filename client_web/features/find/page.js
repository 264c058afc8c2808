/** /find/<variant>: waits for a match, and offers a ghost or a bot when nobody comes. */

import { formatClock, gameName, rich, t } from "../../i18n/index.js";
import { every } from "../../lib/timers.js";
import { crowdText, followCrowd } from "../../race/crowd.js";
import { ratingText } from "../../race/ratings.js";
import { announce } from "../../ui/announce.js";
import { button, linkButton } from "../../ui/buttons.js";
import { problemLine } from "../../ui/fields.js";
import { useStyles } from "../../ui/loading.js";
import { createNamePrompt } from "../../ui/names.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { awaitResult } from "./last-race.js";
import { offerPanel } from "./offer.js";
import { Search } from "./search.js";

useStyles(import.meta.resolve("./find.css"));

/** @import { CrowdUpdate, Variant } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

const TICK_MS = 250;

/** @param {PageContext} ctx @param {Variant} variant @param {Search} search @param {CrowdUpdate | null} crowd */
function searchPanel({ connection, navigate }, variant, { queued, since, offer }, crowd) {
  const ladder = (/** @type {string[]} */ words) => h("a", { href: `/ladder/${variant.id}` }, words);
  return h(
    "section",
    { key: "search", class: ["panel stack message search", offer && "compact"] },
    h("p", { class: "eyebrow" }, gameName(variant)),
    h("h1", null, t("find.title")),
    h(
      "div",
      { class: "search-dial numeric", role: "timer" },
      formatClock(since ? connection.now() - since : 0),
    ),
    h(
      "p",
      { class: "search-facts" },
      queued && rich("find.near", { rating: ratingText(queued.rating), ladder }),
      h(
        "small",
        { class: "detail" },
        connection.state === "open" ? crowd && crowdText(crowd, variant.id) : t("find.offline"),
      ),
    ),
    h(
      "div",
      { class: "row" },
      button(t("common.cancel"), () => navigate("/", { replace: true })),
    ),
  );
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params, signal } = ctx;
  showWaiting(root, t("find.title"));
  await connection.welcomed;
  if (signal.aborted) return;

  const named = params.variant?.toLowerCase();
  const variant = connection.variants.find(({ id }) => !named || id === named);
  if (variant) showSearch(root, ctx, variant);
  else showMessage(root, t("notFound.title"), t("notFound.text"), linkButton(t("common.home"), "/"));
}

/** @param {HTMLElement} root @param {PageContext} ctx @param {Variant} variant */
function showSearch(root, ctx, variant) {
  const { connection, query, signal } = ctx;
  const [title, earlierRace] = [t("find.title"), query.get("after")];
  /** @type {import("../../ui/render.js").Child} */
  let lastResult = null;
  const search = new Search(ctx, variant.id, draw);
  const namePrompt = createNamePrompt(ctx);
  /** @type {CrowdUpdate | null} */
  let crowd = null;
  let problem = "";

  /** @param {() => Promise<void>} start */
  async function takeOffer(start) {
    search.stop();
    problem = "";
    await start().catch(({ message }) => {
      if (signal.aborted) return;
      problem = message;
      search.start();
    });
  }

  function draw() {
    if (search.failure) {
      const again = button(t("find.again"), () => search.start(), { kind: "primary" });
      return showMessage(root, t("find.stopped"), search.failure, again, linkButton(t("common.home"), "/"));
    }
    showPage(
      root,
      { title },
      searchPanel(ctx, variant, search, crowd),
      search.offer && offerPanel(ctx, search.offer, { disabled: !search.isOn, take: takeOffer }),
      problemLine(problem),
      lastResult,
      namePrompt && h("div", { key: "name", class: "panel message aside" }, namePrompt),
    );
  }

  followCrowd(ctx, (counted) => {
    crowd = counted;
  });
  connection.on("offer", () => announce(t("find.offer.text")), signal);
  if (earlierRace)
    awaitResult(ctx, earlierRace, (line) => {
      lastResult = line;
      if (search.isOn) search.start(); // With the new rating.
    });
  search.start();
  every(TICK_MS, draw, signal);
}
