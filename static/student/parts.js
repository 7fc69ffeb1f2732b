// Updates a page in place. The server draws everything; this only swaps what has changed.

import { request, root } from "../api.js";

/** Run a change to the page, and give focus back to the element with the same id. */
export function keepingFocus(change, fallback) {
  const focused = document.activeElement;
  change();
  if (focused.isConnected) return;
  (document.getElementById(focused.id) ?? document.getElementById(fallback))?.focus({ preventScroll: true });
}

// Parts are compared as the server drew them. A password manager or a translator changes the live
// page, and swapping a part for that would wipe what is typed in it.
const drawn = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.outerHTML]));
let asked = 0;
let shown = 0;

/** Fetch this page again, and replace each element marked data-part that now differs. */
export async function refreshParts() {
  const turn = ++asked;
  const response = await request(location.pathname.slice(root.length) + location.search);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn < shown) return;
  shown = turn;
  keepingFocus(() => {
    for (const part of fresh.querySelectorAll("[data-part]")) {
      if (drawn.get(part.id) === part.outerHTML) continue;
      drawn.set(part.id, part.outerHTML);
      document.getElementById(part.id).replaceWith(part);
    }
  });
  document.dispatchEvent(new Event("refreshed"));
}

/** For updates that nobody asked for: if one fails, the page stays as it is. */
export const refreshQuietly = () => refreshParts().catch(() => {});

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));
