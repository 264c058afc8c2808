/** Handing a link to someone else. It all works over plain HTTP, where there is no clipboard API. */

import { t } from "../i18n/index.js";
import { siteUrl } from "../lib/site.js";
import { announce } from "./announce.js";
import { icon } from "./buttons.js";
import { toast, topLayer } from "./dialog.js";
import { element, h } from "./render.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const COPIED_MS = 1800;

/**
 * The address of `path` for another device, and a warning if there is none.
 * @param {{ origin: string | null }} connection
 * @param {string} path
 */
export function shareUrl({ origin }, path) {
  const local = LOOPBACK.test(location.hostname);
  return {
    url: ((local && origin) || siteUrl()) + path,
    warning: local && !origin ? t("share.thisComputerOnly") : null,
  };
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = element(
    "textarea",
    { readonly: true, style: { position: "fixed", top: 0, opacity: 0 } },
    text,
  );
  topLayer().append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @param {string} text @returns {Promise<boolean>} whether it was copied */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

/** A button that copies `text`, and says so for a moment. @param {string} label @param {string} text @param {string} [kind] */
export function copyButton(label, text, kind) {
  /** @param {{ currentTarget: HTMLElement }} event */
  async function onclick({ currentTarget: pressed }) {
    if (!(await copyText(text))) return toast(t("share.notCopied"));
    announce(t("share.copied"));
    pressed.toggleAttribute("data-copied", true);
    setTimeout(() => pressed.toggleAttribute("data-copied", false), COPIED_MS);
  }
  const labels = h(
    "span",
    { class: "copy-labels" },
    h("span", null, label),
    h("span", null, t("share.copied")),
  );
  return h("button", { type: "button", class: ["button", kind], onclick }, icon("copy"), labels);
}

/**
 * A link, with a button that copies it.
 * @param {string} label @param {string} url @param {{ copy?: string, kind?: string }} [options] for the button
 */
export const linkField = (label, url, { copy = t("share.copyLink"), kind } = {}) =>
  h(
    "div",
    { class: "joined" },
    h("input", {
      class: "input",
      readonly: true,
      value: url,
      "aria-label": label,
      onfocus: ({ target }) => target.select(),
    }),
    copyButton(copy, url, kind),
  );

/** The text goes to the server in a query string, so it must be no secret. @param {string} text */
export const qrCode = (text) =>
  h("img", {
    class: "qr",
    loading: "lazy",
    src: `/api/qr?text=${encodeURIComponent(text)}`,
    alt: t("share.qrCode"),
  });
