// Counts down by the server's clock, since that is the one that decides.

import { request } from "../api.js";
import { refreshQuietly } from "./parts.js";

let ahead = 0;
let hasAsked = false;

async function setClock() {
  hasAsked = true;
  const response = await request("/static/icon.svg", { method: "HEAD", cache: "no-store" });
  // The header is cut to whole seconds. Rounding up never shows time that is not there.
  ahead = Date.parse(response.headers.get("date")) + 1000 - Date.now() || 0;
}

const secondsLeft = (timer) => Math.floor((Date.parse(timer.dateTime) - Date.now() - ahead) / 1000);
const timers = () => [...document.querySelectorAll(".countdown")];

function paint() {
  for (const timer of timers()) {
    if (!hasAsked) setClock().then(paint, () => {});
    const left = Math.max(0, secondsLeft(timer));
    const days = Math.floor(left / 86400);
    const clock = new Date(left * 1000).toISOString().slice(11, 19);
    timer.textContent = days ? `${timer.dataset.days.replace("{}", days)} ${clock}` : clock;
  }
}

paint();
document.addEventListener("refreshed", paint);
setInterval(paint, 1000);
// Past zero, ask until the server agrees and drops the timer.
setInterval(() => timers().some((timer) => secondsLeft(timer) < 0) && refreshQuietly(), 2000);
