// The chart of a player's progress.

import { colour, draw } from "../charts.js";
import "./waiting.js";

const percent = (share) => `${+(share * 100).toFixed(1)}%`;

function drawProgress() {
  const canvas = document.getElementById("progress");
  if (!canvas) return;
  const words = canvas.dataset;
  const { versions, baseline, ...shares } = JSON.parse(words.progress);
  const line = (label, data, name, more) => ({
    label,
    data,
    borderColor: colour(name),
    backgroundColor: colour(name),
    spanGaps: true,
    ...more,
  });
  draw(canvas, () => ({
    type: "line",
    data: {
      labels: versions,
      datasets: [
        line(words.public, shares.public, "hold"),
        line(words.practice, shares.practice, "explore", { pointStyle: "rect" }),
        line(`${baseline.name} (${words.public})`, versions.map(() => baseline.share), "muted", {
          borderDash: [5, 5],
          borderWidth: 1.5,
          pointRadius: 0,
        }),
      ],
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: { x: { title: { display: true, text: words.version } }, y: { grace: "10%", ticks: { callback: percent } } },
      plugins: {
        legend: { labels: { boxWidth: 14, boxHeight: 2 } },
        tooltip: { callbacks: { label: (point) => `${point.dataset.label}: ${percent(point.raw)}` } },
      },
    },
  }));
}

drawProgress();
document.addEventListener("refreshed", drawProgress);
