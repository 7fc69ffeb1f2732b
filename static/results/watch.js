// Follows an unfinished run, and reloads the page once it has something else to show.

import { api } from "../api.js";
import { showError } from "../forms.js";
import { fill, inUnits, percent, roughly } from "./wording.js";

const card = document.getElementById("watch");
const shown = JSON.parse(card.dataset.state).join();
const part = (id) => document.getElementById(id);
let first;

function showProgress(run) {
  card.querySelector("progress").value = run.progress;
  part("done").textContent = percent(run.progress);
  first = first?.progress ? first : { progress: run.progress, at: performance.now() };
  const rate = (run.progress - first.progress) / ((performance.now() - first.at) / 1000);
  if (rate > 0) {
    part("left").textContent = fill(card.dataset.left, { time: roughly((1 - run.progress) / rate) });
  }
  part("slowest").replaceChildren();
  for (const { nickname, seconds } of run.slowest) {
    const row = part("slowest").insertRow();
    row.insertCell().textContent = nickname;
    Object.assign(row.insertCell(), { className: "number", textContent: inUnits(seconds, "second", 2) });
  }
}

for (let wait = 0; ; wait = 1) {
  try {
    const run = await api("GET", `/api/runs/${card.dataset.run}?wait=${wait}`);
    if ([run.status, run.holes, run.uploads_held, run.judges > 0].join() !== shown) break;
    showError(card);
    if (run.status === "queued") part("waiting").textContent = run.uploads_waiting;
    else showProgress(run);
  } catch (error) {
    showError(card, error.message);
    await new Promise((resume) => setTimeout(resume, 3000));
  }
}
location.reload();
