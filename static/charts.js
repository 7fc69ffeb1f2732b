// Chart.js in the site's colours. Put the canvas in a <div class="chart">, with role="img" and a label.

import { Chart } from "./vendor/chart.js";

export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export const SERIES = ["explore", "hold", "fee", "gold", "violet", "muted", "text"];

const drawn = new Map();

/** Draw or redraw a canvas. `describe` returns the configuration, and reruns if the theme changes. */
export function draw(canvas, describe) {
  Object.assign(Chart.defaults, {
    color: colour("muted"),
    borderColor: colour("line"),
    animation: false,
    maintainAspectRatio: false,
  });
  Chart.defaults.font.family = colour("sans");
  Chart.getChart(canvas)?.destroy();
  drawn.set(canvas, describe);
  return new Chart(canvas, describe());
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const [canvas, describe] of drawn) if (canvas.isConnected) draw(canvas, describe);
});
