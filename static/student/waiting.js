// Waits for verdicts. A page that marks a file data-waiting-for is redrawn once it is judged.

import { api } from "../api.js";
import { pause, refreshQuietly } from "./parts.js";

function showPlace(id, place) {
  for (const note of document.querySelectorAll(`[data-waiting-for="${id}"] [data-place]`)) {
    note.dataset.judging ??= note.textContent;
    note.textContent = place ? note.dataset.place.replace("{place}", place) : note.dataset.judging;
  }
}

/** The file is safe on the server's disk, so a lost connection or a restart only means waiting. */
export async function verdictOf(id) {
  for (let wait = 1; ; ) {
    try {
      const verdict = await api("GET", `/api/submissions/${id}?wait=${wait}`);
      showPlace(id, verdict.place);
      wait = 3;
      if (["accepted", "rejected"].includes(verdict.status)) return verdict;
      await pause(0.1);
    } catch (error) {
      if (error.status >= 400 && error.status < 500) throw error;
      await pause(2);
    }
  }
}

/** After its verdict, an entry is compared with the withheld strategies. Says whether it is held. */
export async function checked() {
  const contest = document.querySelector("[data-checking]")?.dataset.checking;
  while (contest) {
    try {
      const own = await api("GET", `/api/contests/${contest}/me?wait=60`);
      if (!own.checking) return Boolean(own.held);
    } catch (error) {
      if (error.status >= 400 && error.status < 500) break;
    }
    await pause(2);
  }
  return false;
}

(async () => {
  // The oldest first, and one at a time: a browser has few connections to a server.
  for (const waiting of [...document.querySelectorAll("[data-waiting-for]")].reverse()) {
    await verdictOf(waiting.dataset.waitingFor).catch(() => {});
    await refreshQuietly();
  }
  if (await checked()) await refreshQuietly();
})();
