import { link, messagePage } from "../ui/page.js";

/** @param {HTMLElement} root */
export function mount(root) {
  messagePage(
    root,
    "No such page",
    "This card is not in the pack. Check the address, or start from the top.",
    link("Home", "/", "primary"),
  );
}
