// From a form to a verdict on the page: claim a nickname if need be, upload, wait, and show.

import { api, request } from "../api.js";
import { playerId } from "../session.js";
import { join } from "./join.js";
import { refreshParts, refreshQuietly } from "./parts.js";
import { checked, verdictOf } from "./waiting.js";

const LARGEST_FILE = 256 * 1024;
const outcome = document.getElementById("outcome");

/** A file as a request's body. A browser reports both of these faults as a lost connection. */
export async function fileBody(form, file) {
  if (file.size > LARGEST_FILE) throw new Error(form.dataset.tooLarge);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(form.dataset.unreadable);
  });
  const body = new FormData();
  body.append("file", new Blob([bytes]), file.name);
  return body;
}

async function showSummary(id) {
  const [summary] = await Promise.all([request(`/submissions/${id}/summary`), refreshQuietly()]);
  outcome.innerHTML = await summary.text();
  outcome.scrollIntoView({ block: "nearest" });
}

/** `route` is "submissions" or "trials". Returns the verdict once it is shown. */
export async function send(form, file, route) {
  const { nickname, code } = form.elements; // As typed, even if the refresh below replaces them.
  const body = await fileBody(form, file);
  // Another tab may have changed the cookie, and this file must not become someone else's entry.
  const expected = playerId();
  await refreshParts();
  if (playerId() !== expected) throw new Error(form.dataset.otherPlayer);
  const unused = document.getElementById("unused");
  if (unused && route !== "trials") throw new Error(unused.textContent);
  const isStaffTrial = "staff" in form.dataset && route === "trials" && !nickname?.value;
  if (!playerId() && !isStaffTrial) {
    await join(nickname.value, code?.value);
    await refreshParts();
  }

  const { id } = await api("POST", `/api/contests/${form.dataset.contest}/${route}`, body);
  const waiting = Object.assign(document.createElement("p"), { className: "card waiting" });
  const place = document.createElement("span");
  waiting.dataset.waitingFor = id;
  place.dataset.place = form.dataset.queuePlace;
  place.textContent = form.dataset.judging;
  waiting.append(place);
  outcome.replaceChildren(waiting);
  const verdict = await verdictOf(id);
  await showSummary(id);
  const shown = outcome.firstElementChild;
  checked().then((isHeld) => isHeld && shown.isConnected && showSummary(id));
  return verdict;
}

/** Let a file be dropped anywhere on the page, with `target` lit up meanwhile. */
export function onDrop(target, take) {
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    target.classList.add("dropping");
  });
  addEventListener("dragleave", () => target.classList.remove("dropping"));
  addEventListener(
    "drop",
    (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      event.stopPropagation();
      target.classList.remove("dropping");
      if (event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
    },
    { capture: true },
  );
}
