// Marks the reader's own row, and plots public against hidden share from the table.

import { colour, draw } from "../charts.js";

const mine = document.getElementById(document.querySelector("[data-mine]")?.dataset.mine);
mine?.classList.add("mine");

const canvas = document.getElementById("shares");
const rows = [...document.querySelectorAll(".standings [data-public]")];
const dots = rows.map((row) => ({ x: 100 * row.dataset.public, y: 100 * row.dataset.hidden }));

function label({ dataIndex, parsed }) {
  const name = rows[dataIndex].querySelector("bdi").textContent;
  return `${name}: ${parsed.x.toFixed(1)}% → ${parsed.y.toFixed(1)}%`;
}

function axis(text) {
  const ticks = { callback: (value) => `${Number(value.toFixed(2))}%` };
  return { title: { display: true, text }, grace: "10%", ticks };
}

if (canvas) {
  draw(canvas, () => ({
    type: "scatter",
    data: {
      datasets: [
        {
          data: dots,
          pointRadius: rows.map((row) => (row === mine ? 7 : 4)),
          backgroundColor: rows.map((row) => (row === mine ? colour("gold") : `${colour("explore")}b0`)),
          borderWidth: 0,
        },
      ],
    },
    options: {
      plugins: { legend: { display: false }, tooltip: { callbacks: { label } } },
      scales: { x: axis(canvas.dataset.x), y: axis(canvas.dataset.y) },
    },
  }));
}
