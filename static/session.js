// What this browser keeps for the player: drafts, and a recovery code that is not yet saved.

import { root } from "./api.js";

// Classes behind one proxy share the browser's storage.
export const prefix = `nodefarm:${document.documentElement.dataset.class}:`;
const CODE = `${prefix}recovery`;

/** The id of the player that the page was last drawn for, or "" for a guest. */
export const playerId = () => document.getElementById("player")?.dataset.id ?? "";

export const draftKey = (player, contest) => `${prefix}draft:${player || "guest"}:${contest}`;

/** Storage may be switched off or full, which must stop nothing else. Then this returns null. */
export function storing(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const banner = document.getElementById("recovery");

function showCode({ nickname, recovery_code }) {
  const text = `${location.origin}${root}/\n${nickname}\n${recovery_code}\n`;
  banner.querySelector("output").textContent = recovery_code;
  banner.querySelector("a").href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  banner.hidden = false;
}

/** Show a new code on every page of this tab, until its owner says that it is saved. */
export function keepRecoveryCode({ nickname, recovery_code }) {
  storing(() => sessionStorage.setItem(CODE, JSON.stringify({ nickname, recovery_code })));
  showCode({ nickname, recovery_code });
  banner.focus({ preventScroll: true });
}

export function forgetCode() {
  storing(() => sessionStorage.removeItem(CODE));
  if (banner) banner.hidden = true;
}

function forgetEverything() {
  forgetCode();
  storing(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
  });
  otherTabs.postMessage("signed out");
}

// On a shared computer, no other tab may go on showing the code or the player's source.
const otherTabs = new BroadcastChannel(prefix);
otherTabs.onmessage = () => {
  forgetCode();
  location.reload();
};

document.addEventListener("done", (event) => {
  if (event.target.id === "sign-out") forgetEverything();
  if (event.target.id === "new-code") {
    event.preventDefault();
    keepRecoveryCode(event.detail);
  }
});

function showKeptCode() {
  const kept = storing(() => JSON.parse(sessionStorage.getItem(CODE)));
  banner.hidden = !kept;
  if (kept) showCode(kept);
}

if (banner) {
  banner.querySelector("button").addEventListener("click", forgetCode);
  addEventListener("pageshow", showKeptCode); // Also when the back button revives a page.
  showKeptCode();
}
