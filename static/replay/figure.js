// What the replay, the hand-played game and the rules' picture share with each game's script.

import { root } from "../api.js";
import { draw } from "../charts.js";
import { Chart } from "../vendor/chart.js";

const language = document.documentElement.lang;
const digits = (least, most) => ({ minimumFractionDigits: least, maximumFractionDigits: most });
const amounts = new Intl.NumberFormat(language, digits(0, 2));
const totals = new Intl.NumberFormat(language, digits(2, 2));
const shares = new Intl.NumberFormat(language, { style: "percent", ...digits(1, 1) });

export const amount = amounts.format;
export const total = totals.format;
export const percent = shares.format;

/** Put values into the {names} of a translated sentence. */
export function fill(sentence, values) {
  return sentence.replace(/{(\w+)}/g, (_, name) => values[name]);
}

/** The total after each round, in points. */
export function runningTotals({ points }, scale) {
  let sum = 0;
  return points.map((units) => (sum += units) / scale);
}

/** Like `draw`, but quick enough for every frame. `describe` must be the same function each time. */
export function redraw(canvas, describe) {
  const chart = Chart.getChart(canvas);
  if (!chart) return draw(canvas, describe);
  const { data, options } = describe();
  Object.assign(chart, { data, options }).update("none");
}

export function axis(text, options) {
  return { title: { display: true, text }, ...options };
}

/** Load the script that the game's figure.html names. */
export async function loadGame() {
  const element = document.querySelector("[data-script]");
  const script = await import(`${root}/static/${element.dataset.script}`);
  const drawFigure = script.figure(element);
  return {
    script,
    /** Draw a replay as far as a round. Its ceiling is null while that is still a secret. */
    show(replay, round) {
      for (const each of element.querySelectorAll("[data-side]")) {
        const side = replay.sides[each.dataset.side];
        each.hidden = !side;
        each.textContent = side?.name;
      }
      for (const each of element.querySelectorAll("[data-revealed]")) each.hidden = !replay.ceiling;
      drawFigure(replay, round);
    },
    /** What happened in a round, as a sentence. */
    tell: (rounds, round, scale) => script.tell(element, rounds, round, scale),
  };
}
