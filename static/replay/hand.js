// Playing by hand. The page keeps only the answers; the server says what came of them.
//
// A game's controls are buttons with data-answer (JSON; null repeats the last), and optionally
// data-times (a number, or "rest") and data-key. An element with data-state shows that field.

import { api } from "../api.js";
import { amount, fill, loadGame, percent, total } from "./figure.js";
import { showLedger } from "./ledger.js";

const BETWEEN_REQUESTS_MS = 80;

const page = document.querySelector(".hand");
const controls = page.querySelector(".controls");
const ending = page.querySelector(".ending");
const problem = page.querySelector("[role=alert]");
const { slug, seed, decisions, rounds, rules } = page.dataset;
const name = `${rules} ${seed}`;
const game = await loadGame();

// One game is remembered for this tab, so that a reload or a change of language loses nothing.
const remembered = JSON.parse(sessionStorage.getItem("hand"));
let accepted = remembered?.name === name ? remembered.answers : [];
let answers = accepted;
let asking = false;

function show({ state, scale, rounds: played, ending: replay }) {
  const round = played.points.length;
  for (const each of page.querySelectorAll("[data-state]")) {
    each.textContent = amount(state[each.dataset.state]);
  }
  page.querySelector("[role=status]").textContent = round ? game.tell(played, round, scale) : "";
  game.script.controls(controls, state, played);
  const justEnded = replay && ending.hidden;
  controls.hidden = Boolean(replay);
  ending.hidden = !replay;
  const soFar = { rounds: Number(rounds), scale, ceiling: null, sides: [{ rounds: played }] };
  game.show(replay ?? soFar, round);
  if (!justEnded) return;
  const [you] = replay.sides;
  const heading = ending.querySelector("h2");
  const scores = { total: total(you.total / scale), share: percent(you.total / replay.ceiling) };
  heading.textContent = fill(heading.dataset.sentence, scores);
  ending.querySelector("[data-family]").textContent = replay.family;
  showLedger(replay);
  heading.focus();
}

/** One request at a time: clicks that come meanwhile travel together in the next. */
async function ask() {
  if (asking) return;
  asking = true;
  try {
    for (let sent; sent !== answers; ) {
      sent = answers;
      show(await api("POST", `/api/contests/${slug}/play`, { seed, answers: sent }));
      accepted = sent;
      problem.hidden = true;
      sessionStorage.setItem("hand", JSON.stringify({ name, answers: accepted }));
      await new Promise((resume) => setTimeout(resume, BETWEEN_REQUESTS_MS));
    }
  } catch (error) {
    answers = accepted;
    problem.textContent = error.message;
    problem.hidden = false;
  } finally {
    asking = false;
  }
}

function answer(value, wanted) {
  const left = answers.reduce((rest, [, times]) => rest - times, Number(decisions));
  if (left === 0) return;
  answers = [...answers, [value, wanted === "rest" ? left : Math.min(left, Number(wanted))]];
  ask();
}

controls.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-answer]")?.dataset;
  if (choice) answer(JSON.parse(choice.answer) ?? answers.at(-1)[0], choice.times ?? 1);
});
// A game's figure may offer moves too.
page.addEventListener("answer", ({ detail }) => answer(detail, 1));
page.addEventListener("answers", ({ detail }) => answer(detail.value, detail.times));

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=radio]), select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  controls.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});

page.querySelector("[data-restart]").addEventListener("click", () => {
  answers = [];
  ask();
});

history.replaceState(null, "", `?${new URLSearchParams({ seed })}`);
for (const link of document.querySelectorAll("a[hreflang]")) {
  link.search = new URLSearchParams({ seed, lang: link.hreflang });
}
ask();
