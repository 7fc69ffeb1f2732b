// The form that starts a run, with an estimate that follows what is chosen.

import { api, root } from "../api.js";
import { busy } from "../forms.js";
import { fill, percent, roughly } from "./wording.js";

const form = document.getElementById("start");
const note = document.getElementById("estimate");
const { kind, maps, seed_text: seeds } = form.elements;
let asked = 0;
let pause;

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
  const mine = ++asked;
  note.hidden = !form.checkValidity();
  if (note.hidden) return;
  const [text, refused] = await api("POST", `${form.dataset.runs}/estimate`, mapChoice()).then(
    (found) => [sentence(found), false],
    (error) => [error.message, true],
  );
  if (mine !== asked) return;
  note.textContent = text;
  note.classList.toggle("warn", refused);
}

function showFields() {
  for (const field of form.querySelectorAll("[data-kind]")) {
    field.hidden = field.control.disabled = field.dataset.kind !== kind.value;
  }
}

form.addEventListener("input", () => {
  showFields();
  clearTimeout(pause);
  pause = setTimeout(estimate, 250);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  busy(form, async () => {
    const { id } = await api("POST", form.dataset.runs, mapChoice());
    location.assign(`${root}/teacher/runs/${id}`);
  });
});

showFields();
estimate();
