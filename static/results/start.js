// The form that starts a run, with an estimate that follows what is chosen.

import { api, root } from "../api.js";
import { busy } from "../forms.js";
import { afterPause, latest } from "./latest.js";
import { showLuck } from "./luck.js";
import { fill, percent, roughly } from "./wording.js";

const form = document.getElementById("start");
const note = document.getElementById("estimate");
const { kind, maps, seed_text: seeds } = form.elements;
const newest = latest();

function mapChoice() {
  return {
    committed: {},
    correction: { correction: true },
    maps: { maps: maps.valueAsNumber },
    seed_text: { seed_text: seeds.value },
  }[kind.value];
}

function sentence(found) {
  if (found.seconds === null) return note.dataset.noJudges;
  const reused = fill(note.dataset.reused, { share: percent(found.reused_blocks / found.blocks) });
  const text = fill(note.dataset.text, { ...found, time: roughly(found.seconds) });
  return found.reused_blocks ? `${text} ${reused}` : text;
}

async function estimate() {
  note.hidden = !form.checkValidity();
  const found = await newest(note.hidden ? null : api("POST", `${form.dataset.runs}/estimate`, mapChoice()));
  if (found === undefined) return;
  const refused = found instanceof Error;
  if (found) note.textContent = refused ? found.message : sentence(found);
  note.classList.toggle("warn", refused);
  document.getElementById("public-seeds").hidden = !found?.public_seeds;
  showLuck(document.getElementById("luck"), found && !refused && { maps: found.maps });
}

function showFields() {
  for (const field of form.querySelectorAll("[data-kind]")) {
    field.hidden = field.control.disabled = field.dataset.kind !== kind.value;
  }
}

form.addEventListener("input", showFields);
form.addEventListener("input", afterPause(estimate));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  busy(form, async () => {
    const { id } = await api("POST", form.dataset.runs, mapChoice());
    location.assign(`${root}/teacher/runs/${id}`);
  });
});

showFields();
estimate();
