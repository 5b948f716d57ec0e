// Talking to the server: moves, and the long poll that follows the table.

import { forget, page, t, toast } from "./page.js";

export const API = "/api/v1";
const PATIENCE = 16000;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const explain = (failure) => t(`error.${failure.error ?? "unreachable"}`, failure.values);

/** Throws the server's refusal, which has an `error`, or else the network's failure. */
export async function ask(path, body, { control = new AbortController(), file = false } = {}) {
  const timer = setTimeout(() => control.abort(), PATIENCE);
  try {
    const reply = await fetch(API + path, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...(page.token && { Authorization: `Bearer ${page.token}` }) },
      body: body && JSON.stringify(body),
      signal: control.signal,
    });
    if (!reply.ok) throw await reply.json();
    return reply.status === 204 ? null : await (file ? reply.blob() : reply.json());
  } finally {
    clearTimeout(timer);
  }
}

// Replies can overtake each other. A draft changes no version, since nobody else sees it.
const isOlder = (a, b) => (a.version - b.version || a.round?.serial - b.round?.serial) < 0;

export function show(view, restarted = false) {
  if (!page.token || view?.code !== page.code) return;
  if (page.view && isOlder(view, page.view) && !restarted) return;
  const left = view.round?.seconds_left;
  Object.assign(page, { view, lang: view.settings.lang, deadline: left == null ? null : Date.now() + 1000 * left });
  page.render();
}

export async function move(name, body = {}) {
  try {
    show(await ask(`/tables/${page.code}/${name}`, { turn: page.view.turn, ...body }));
    return true;
  } catch (failure) {
    if (failure.error !== "moved_on") toast(explain(failure));
    page.render();
    return false;
  }
}

export function giveUpSeat(problem = null) {
  forget(`seat.${page.code}`, page.token);
  forget("table", page.code);
  Object.assign(page, { token: null, view: null, deadline: null, invitation: null, dialog: null, offline: false, problem });
  page.typed.code = problem?.error === "no_seat" ? page.code : "";
  history.replaceState(null, "", "/");
  page.render();
}

let poll;

export async function follow() {
  const token = page.token;
  let fresh = true;
  while (page.token === token) {
    const after = fresh ? -1 : page.view.version;
    const control = (poll = new AbortController());
    try {
      const view = await ask(`/tables/${page.code}/view?after=${after}`, null, { control });
      // After a restart, versions may have begun again.
      const restarted = page.offline || view.version < after;
      page.offline = false;
      show(view, restarted);
      const invitation = fresh && (await ask(`/tables/${page.code}`));
      if (invitation && page.token === token) page.invitation = invitation;
      page.render();
      fresh = false;
    } catch (failure) {
      if (page.token !== token) return;
      if (failure.error === "no_seat" || failure.error === "no_table") return giveUpSeat(page.leaving ? null : failure);
      fresh = true;
      if (control.woken) continue;
      page.offline = true;
      page.render();
      await pause(1000);
    }
  }
}

// A phone that wakes up may be holding a dead connection.
function wake() {
  if (!poll || document.hidden) return;
  poll.woken = true;
  poll.abort();
}

document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);

export async function download() {
  try {
    const file = await ask(`/tables/${page.code}/export.csv`, null, { file: true });
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file) });
    link.download = `unanimo-${page.code}.csv`;
    link.click();
  } catch (failure) {
    toast(explain(failure));
  }
}
