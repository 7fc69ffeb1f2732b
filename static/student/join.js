// Becoming a player in this browser, with a nickname, a code of any kind, or both.

import { api } from "../api.js";
import { forgetCode, keepRecoveryCode, prefix, storing } from "../session.js";

const ATTEMPT = `${prefix}attempt`;

// If the reply to a join is lost, this secret shows the server that the nickname is ours.
const attempt =
  storing(() => localStorage.getItem(ATTEMPT)) ?? crypto.getRandomValues(new Uint32Array(8)).join("-");

async function signIn(recovery_code) {
  await api("POST", "/api/devices", { recovery_code });
  forgetCode();
}

async function claim(nickname, code) {
  storing(() => localStorage.setItem(ATTEMPT, attempt));
  const reply = await api("POST", "/api/players", { nickname, code, attempt });
  storing(() => localStorage.removeItem(ATTEMPT));
  keepRecoveryCode(reply);
}

export async function join(nickname, code) {
  if (code && !nickname) return signIn(code);
  await claim(nickname, code).catch((error) => {
    if (error.code !== "recovery_code") throw error;
    return signIn(code);
  });
}
