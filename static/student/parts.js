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
  // The front page may lead to another contest by now, and this page must stay with its own.
  const path = document.getElementById("notices")?.dataset.path ?? location.pathname.slice(root.length);
  const response = await request(path + location.search);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn < shown) return;
  shown = turn;
  const parts = [...fresh.querySelectorAll("[data-part]")];
  if (parts.some((part) => !drawn.has(part.id))) return location.reload(); // As when a contest opens.
  keepingFocus(() => {
    for (const part of parts) {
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
