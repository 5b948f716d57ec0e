import { h, patch } from "./dom.js";
import { announce, page, recall, t } from "./page.js";
import { iconButton, openDialog, roundLabel, waiting } from "./parts.js";
import { dialog } from "./screens/dialogs.js";
import { home, sit } from "./screens/home.js";
import { lobby } from "./screens/lobby.js";
import { reveal, spoken } from "./screens/reveal.js";
import { over, totals } from "./screens/totals.js";
import { card, dealing, judging, secondsLeft, writing } from "./screens/writing.js";
import { ask, pause } from "./server.js";
import { flush } from "./sheet.js";

const SCREENS = { lobby, card, dealing, writing, judging, reveal, totals, over };
const app = document.getElementById("app");
const element = (id) => document.getElementById(id);
let last = {};

function header({ phase, round, game, code }) {
  const number = round?.number ?? (phase === "totals" && game.rounds.length);
  return h(
    "header",
    null,
    h("span.brand", null, "Unanimo"),
    h("span.stage", { id: "stage" }, number ? roundLabel(number) : t("page.table", { code })),
    iconButton("menu", "menu", t("menu.title"), () => openDialog({ kind: "menu" }), "plain"),
  );
}

function warning({ view, offline }) {
  if (offline) return t("page.offline");
  if (view?.trouble) return t("page.trouble", { cause: view.trouble });
  if (view?.round?.failed.length) return view.round.failed.map((part) => t(`page.without_${part}`)).join(" ");
  return view?.unsaved && view.me.host && t("page.unsaved");
}

function render() {
  const { view } = page;
  const phase = view?.phase ?? (page.token ? "loading" : "home");
  const screen = `${phase}.${view?.turn}`;
  if (screen !== last.screen && page.dialog?.bound) page.dialog = null;
  const focused = document.activeElement;
  const body = view ? SCREENS[phase]() : page.token ? waiting(t("page.loading")) : home();
  document.documentElement.lang = page.lang;
  document.title = view ? `Unanimo · ${view.code}` : "Unanimo";
  patch(app, [
    ...(view ? [header(view)] : []),
    h("div.warning", { id: "warning", role: "status" }, warning(page)),
    h("main", { key: screen, "data-phase": phase }, body),
    dialog(),
  ]);
  if (Boolean(page.dialog) !== element("dialog").open) element("dialog")[page.dialog ? "showModal" : "close"]();
  if (screen !== last.screen) arrive();
  else if (!focused.isConnected && document.activeElement === document.body) refocus();
  if (view) speak(view, screen === last.screen ? last.view : null);
  last = { screen, view, left: secondsLeft() };
  flush();
}

function arrive() {
  window.scrollTo(0, 0);
  element("voice").replaceChildren();
  const blank = [...document.querySelectorAll(".sheet input")].find((input) => !input.value);
  (blank ?? element("theme") ?? element("title"))?.focus({ preventScroll: true });
}

/** The control that had the focus is gone: keep the keyboard near what comes next. */
function refocus() {
  ["close", "handed-in", "answer-0", "add-up", "title"].map(element).find(Boolean)?.focus({ preventScroll: true });
}

/** Tells screen readers what changed within a screen. */
function speak(view, before) {
  const call = view.reveal?.calls.at(-1);
  if (call && (!before || spoken(call) !== spoken(before.reveal.calls.at(-1)))) announce(spoken(call));
  if (secondsLeft() === 10 && last.left !== 10) announce(t("writing.left", { count: 10 }));
  if (!before) return;
  const added = (items, old, key) => items.filter((item) => !old.some((other) => other[key] === item[key]));
  const finished = ({ seats }) => seats.filter((seat) => seat.finished && seat.people.length);
  added(view.players, before.players, "id").forEach((player) => announce(t("page.arrived", player)));
  added(finished(view), finished(before), "name").forEach((seat) => announce(t("page.has_finished", seat)));
  const doubt = view.reveal?.doubts[0];
  if (doubt && doubt.doubt !== before.reveal.doubts[0]?.doubt) announce(t("reveal.doubt", doubt));
  if (view.me.host && !before.me.host) announce(t("page.now_host"));
}

async function start() {
  while (!(page.setup = await ask("/setup").catch(() => null))) await pause(1000);
  Object.assign(page, { lang: page.setup.settings.lang, render });
  const code = location.pathname.replace(/[^a-z0-9]/gi, "").toUpperCase();
  const newcomer = new URLSearchParams(location.search).has("new");
  const token = code && !newcomer && recall(`seat.${code}`);
  page.typed.name = (!newcomer && recall("name")) || "";
  if (token) sit(code, token);
  else if (code) {
    try {
      page.invitation = await ask(`/tables/${code}`);
      page.lang = page.invitation.lang;
      page.typed.code = code;
    } catch (failure) {
      page.problem = failure;
    }
  }
  render();
  setInterval(() => secondsLeft() !== last.left && render(), 200);
}

start();
