// The scale's anchors and, on a run's page, the class's histogram that follows them.

import { api } from "../api.js";
import { colour, draw } from "../charts.js";
import { busy, showError } from "../forms.js";
import { afterPause, latest } from "./latest.js";

const part = (id) => document.getElementById(id);
const form = part("scale");
const rows = form.querySelector("tbody");
const newest = latest();

function scale() {
  const number = (row, name) => row.querySelector(`[name=${name}]`).valueAsNumber;
  const at = (row) => row.dataset.at || Number((number(row, "share") / 100).toPrecision(12));
  return { anchors: [...rows.rows].map((row) => ({ at: at(row), score: number(row, "score") })) };
}

function show(spread) {
  const canvas = part("spread").querySelector("canvas");
  const band = 100 / spread.histogram.length;
  const axis = (text, ticks) => ({ type: "linear", title: { display: true, text }, ticks });
  const bars = spread.histogram.map((count, at) => ({ x: (at + 0.5) * band, y: count }));
  const title = ([{ parsed }]) => `${parsed.x - band / 2}–${parsed.x + band / 2}`;
  const edges = { min: 0, max: 100, offset: false, grid: { offset: false } };
  draw(canvas, () => ({
    type: "bar",
    data: { datasets: [{ data: bars, backgroundColor: colour("explore"), categoryPercentage: 1 }] },
    options: {
      plugins: { legend: { display: false }, tooltip: { callbacks: { title } } },
      scales: {
        x: { ...axis(canvas.dataset.x, { stepSize: 10, maxRotation: 0 }), ...edges },
        y: axis(canvas.dataset.y, { precision: 0 }),
      },
    },
  }));
  part("graded").textContent = spread.graded;
  part("median").textContent = spread.median?.toFixed(1) ?? "–";
  part("typical-luck").textContent = spread.luck === null ? "–" : `± ${spread.luck.toFixed(1)}`;
  part("left-out").hidden = !spread.left_out;
}

const preview = afterPause(async () => {
  if (!form.dataset.preview || !form.checkValidity()) return;
  const found = await newest(api("POST", form.dataset.preview, scale()));
  if (found instanceof Error) showError(form, found.message);
  else if (found) show(found);
}, 150);

const saved = JSON.stringify(scale());

function changed() {
  const isSaved = JSON.stringify(scale()) === saved;
  form.querySelector(".primary").disabled = isSaved;
  // What would be released is the saved scale, and not the one on the screen.
  if (part("release")) part("release").querySelector("button").disabled = !isSaved;
  showError(form);
  preview();
}

form.addEventListener("input", changed);
form.addEventListener("click", ({ target }) => {
  if ("remove" in target.dataset) target.closest("tr").remove();
  else if ("usual" in target.dataset) rows.replaceChildren(part("usual-anchors").content.cloneNode(true));
  else if ("add" in target.dataset) {
    rows.append(part("new-anchor").content.cloneNode(true));
    rows.lastElementChild.querySelector("input").focus();
  } else return;
  changed();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  busy(form, async () => {
    await api("PUT", form.dataset.scale, scale());
    location.reload();
  });
});

if (part("spread")) show(JSON.parse(part("spread").dataset.spread));
