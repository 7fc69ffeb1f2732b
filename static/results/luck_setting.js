// The luck and the time under the contest form's number of hidden maps.

import { valueOf } from "../forms.js";
import { afterPause } from "./latest.js";
import { showLuck } from "./luck.js";

const note = document.getElementById("luck");
const form = note.closest("form");
let asked;

function question() {
  const { game, hidden_maps: maps } = form.elements;
  // Fields that are fixed are disabled, and still say what the game is.
  const fields = [...form.querySelectorAll(`[data-game="${CSS.escape(game.value)}"] [name^="parameters."]`)];
  if (![maps, ...fields].every((field) => field.validity.valid)) return null;
  const parameters = Object.fromEntries(fields.map((field) => [field.name.split(".")[1], valueOf(field)]));
  return { game: game.value, parameters, maps: maps.valueAsNumber };
}

function update() {
  const next = question();
  if (JSON.stringify(next) !== asked) showLuck(note, next);
  asked = JSON.stringify(next);
}

form.addEventListener("input", afterPause(update, 600));
update();
