// The script of a served page: loads each new edition, and says when checks are running or the server is gone.
// It polls, because a browser opens only six connections to a server, and a stream in each tab would use them up.
import { type ServerState, STATE_PATH } from "./data.js";

const POLL_MS = 300;
const TIMEOUT_MS = 5000;
const NOTICES = {
  current: "",
  running: "Checks are running.",
  gone: "This page is no longer live: msdmd watch does not answer, so these results may be out of date.",
};

const notice = document.getElementById("live")!;
const { title } = document;
let timer: number | undefined;

void poll();
// A browser slows the timers of a hidden tab to as little as one a minute.
document.addEventListener("visibilitychange", () => document.hidden || void poll());

async function poll(): Promise<void> {
  const state = await fetch(STATE_PATH, { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then((response) => response.json() as Promise<ServerState>)
    .catch(() => undefined);
  show(!state ? "gone" : state.isRunning ? "running" : "current");
  clearTimeout(timer);
  const isOutdated = state && String(state.edition) !== notice.dataset["edition"];
  if (isOutdated) location.reload();
  // A reload that the reader stops leaves this page in place, and it must not fall silent.
  timer = setTimeout(poll, isOutdated ? 2 * TIMEOUT_MS : POLL_MS);
}

function show(condition: keyof typeof NOTICES): void {
  if (notice.className === condition) return;
  notice.className = condition;
  notice.textContent = NOTICES[condition];
  document.title = condition === "gone" ? `Not live · ${title}` : title;
}
