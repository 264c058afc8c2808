// @ts-nocheck
/**
 * Handing a link to someone else. It all works over plain HTTP, where there is no clipboard API.
 *
 *   const { url, warning } = shareUrl(connection, "/w/B4TW9HRC")
 *   linkField("Watch link", url)      the link, with a button that copies it
 *   copyButton("Copy result", () => text)
 *   qrCode(url)                       the text goes to the server in a query string
 */

import { announce } from "../ui/announce.js";
import { toast } from "./dialog.js";
import { h } from "./dom.js";
import { button } from "./icons.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const COPIED_MS = 1800;

/**
 * The address of `path` for another device, and a warning if there is none.
 * @param {{ origin: string | null }} connection
 * @param {string} path
 */
export function shareUrl({ origin }, path) {
  const local = LOOPBACK.test(location.hostname);
  const warning =
    local && !origin
      ? "This link opens only on this computer. For friends on your network, start the server with --host 0.0.0.0."
      : null;
  return { url: ((local && origin) || location.origin) + path, warning };
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = h("textarea", { readonly: true, style: { position: "fixed", top: 0, opacity: 0 } }, text);
  // Behind a modal dialog nothing can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @param {string} text @returns {Promise<boolean>} whether it was copied */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

/** @param {string} label @param {() => string} text @param {string} [kind] */
export function copyButton(label, text, kind) {
  async function copy() {
    if (!(await copyText(text())))
      return toast("The browser would not copy it. Select the text and copy it yourself.");
    element.style.minWidth = `${element.offsetWidth}px`;
    element.lastElementChild?.replaceChildren("Copied");
    announce("Copied");
    setTimeout(() => element.lastElementChild?.replaceChildren(label), COPIED_MS);
  }
  const element = button(label, copy, { kind, icon: "copy" });
  return element;
}

/** @param {string} label @param {string} url @param {{ copy?: string, kind?: string }} [options] for its button */
export function linkField(label, url, { copy = "Copy link", kind } = {}) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    class: "input",
    readonly: true,
    value: url,
    "aria-label": label,
    onfocus: () => input.select(),
  });
  return h(
    "div",
    { class: "joined" },
    input,
    copyButton(copy, () => url, kind),
  );
}

/** @param {string} text */
export const qrCode = (text) =>
  h("img", {
    class: "qr",
    src: `/api/qr?text=${encodeURIComponent(text)}`,
    alt: "QR code of the link",
    loading: "lazy",
  });
