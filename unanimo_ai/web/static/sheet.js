// The sheet being written. Every keystroke goes to the server, and stays in the browser until it has arrived.

import { keep, page, recall, toast } from "./page.js";
import { ask, explain, pause, show } from "./server.js";

const BETWEEN_DRAFTS = 80;
let draft = {};
let sending = false;

function current() {
  const { code, turn, me } = page.view;
  const owner = `${code}.${me.id}.${turn}`;
  if (draft.owner !== owner) {
    const kept = recall("draft");
    // `typed` is each line as this player last left it; `unsent` are those that the server lacks.
    draft = kept?.owner === owner ? kept : { owner, turn, typed: {}, unsent: {}, done: false, serial: 0 };
  }
  return draft;
}

const squeezed = (text) => text.normalize().replace(/[\s\p{C}]/gu, "");

/** The server tidies spaces, which must not move the caret; a team-mate's word replaces ours. */
export function lines() {
  const { typed, unsent } = current();
  return page.view.round.sheet.map((line, place) =>
    place in unsent || (place in typed && squeezed(typed[place]) === squeezed(line)) ? typed[place] : line,
  );
}

export const isDone = () => page.view.round.done || current().done;

export function write(place, text) {
  current().typed[place] = text;
  draft.unsent[place] = true;
  send();
}

export function finish() {
  current().done = true;
  send();
}

function send() {
  keep("draft", draft);
  page.render();
}

/** Called after every render, so that words kept through a reload or a dead spot are sent too. */
export async function flush() {
  if (sending || page.view?.phase !== "writing" || !page.view.round.sheet) return;
  const sheet = current();
  if (!sheet.done && !Object.keys(sheet.unsent).length) return;
  sending = true;
  const answers = page.view.round.sheet.map((_, place) => (place in sheet.unsent ? sheet.typed[place] : null));
  const { turn, done } = sheet;
  sheet.serial = Math.max(sheet.serial, page.view.round.serial, Date.now()) + 1;
  keep("draft", sheet);
  try {
    const view = await ask(`/tables/${page.code}/sheet`, { turn, answers, done, serial: sheet.serial });
    answers.forEach((answer, place) => answer === sheet.typed[place] && delete sheet.unsent[place]);
    if (done) sheet.done = false;
    show(view);
  } catch (failure) {
    if (failure.error && failure.error !== "too_fast") {
      if (failure.error === "too_late" || failure.error === "watching") sheet.unsent = {};
      sheet.done = false;
      toast(explain(failure));
    }
    await pause(700);
  }
  if (sheet === draft) keep("draft", sheet);
  await pause(BETWEEN_DRAFTS);
  sending = false;
  flush();
}
