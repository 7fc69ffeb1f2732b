// Listens for changes to the page's contest: its terms and announcements, and any board on the page.

import { root } from "../api.js";
import { refreshQuietly } from "./parts.js";

const notices = () => document.getElementById("notices").dataset;
const topics = document.getElementById("board") ? "of=terms&of=board" : "of=terms";
let stream = null;

export const isConnected = () => stream?.readyState === EventSource.OPEN;

// A browser allows six connections to a server, so a tab that nobody sees gives its own back.
function listen() {
  stream?.close();
  stream = document.hidden ? null : new EventSource(`${root}/api/contests/${notices().contest}/events?${topics}`);
  stream?.addEventListener("board", () => document.dispatchEvent(new Event("board")));
  stream?.addEventListener("terms", ({ data }) => data !== notices().stamp && refreshQuietly());
  stream?.addEventListener("error", () => {
    document.dispatchEvent(new Event("disconnected"));
    // It retries by itself, except after a proxy's error page.
    if (stream.readyState === EventSource.CLOSED) setTimeout(listen, 5000);
  });
}

listen();
document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", () => stream?.close());
addEventListener("pageshow", (event) => event.persisted && listen());
