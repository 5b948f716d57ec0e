import { h } from "../dom.js";
import { page, t } from "../page.js";
import * as ui from "../parts.js";
import { move } from "../server.js";
import { finish, isDone, lines, write } from "../sheet.js";

const focus = (id) => document.getElementById(id)?.focus();
const cardBack = () => h("div.card-back", { "aria-hidden": "true" }, "?");

export const secondsLeft = () => page.deadline && Math.max(0, Math.ceil((page.deadline - Date.now()) / 1000));

export function card() {
  if (!page.view.me.host) return pending(t("card.waiting", { name: ui.hostName() }));
  const play = async (theme) => (await move("card", { theme })) && (page.typed.theme = "");
  return [
    cardBack(),
    ui.title(t("card.title"), "centred"),
    ui.form(
      "form.paper",
      () => play(page.typed.theme),
      ui.field("theme", t("card.theme"), "theme", { maxlength: page.setup.limits.theme, placeholder: t("card.example") }),
      ui.button("read-card", t("card.read"), null, "main", { type: "submit" }),
      ui.button("draw", t("card.draw"), () => play(null)),
    ),
  ];
}

function pending(text, hint) {
  return [cardBack(), ui.title(text, "centred"), ui.waiting(hint ?? "")];
}

export const dealing = () => pending(t("card.dealing"), ui.slowBots());

export function ending() {
  const { round } = page.view;
  return t(`writing.ending_${round.ending}`, { name: round.stopper && ui.shortName(round.stopper) });
}

export const judging = () => [
  h("div.card-back", { "aria-hidden": "true" }, ui.icon("hand")),
  ui.title(ending(), "centred"),
  ui.waiting(ui.slowBots() || t("writing.judging")),
];

function themeCard() {
  const { round, settings } = page.view;
  const left = secondsLeft();
  const share = { "--share": `${(100 * left) / settings.seconds}%` };
  return h(
    "div.theme",
    { key: "theme", class: round.theme.length > 60 ? "long" : "" },
    ui.title(round.theme),
    left !== null &&
      h(
        "div.clock",
        { role: "timer", class: left <= 10 ? "urgent" : "", style: share, "aria-label": t("writing.left", { count: left }) },
        h("span", null, left),
      ),
  );
}

function progress() {
  const { seats, players } = page.view;
  const status = (seat) => {
    const people = players.filter(({ name }) => seat.people.includes(name));
    return seat.finished ? "finished" : seat.people.length && people.every(({ away }) => away) ? "away" : "busy";
  };
  const mark = { finished: () => ui.icon("check"), away: () => h("span.tag", { "aria-hidden": "true" }, t("page.away")), busy: ui.dots };
  const chip = (seat) =>
    h(
      "li.chip",
      { key: seat.name, class: status(seat) },
      ui.avatar(seat.name),
      ui.nameOf(seat.name),
      mark[status(seat)](),
      ui.unseen(t(`page.${status(seat)}`)),
    );
  const finished = seats.filter((seat) => seat.finished).length;
  return h(
    "section",
    { key: "progress" },
    h("h2", null, t("writing.progress", { count: finished, seats: seats.length })),
    h("ul.chips", { id: "progress" }, seats.map(chip)),
  );
}

function line(text, place, all) {
  const last = place === all.length - 1;
  const onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") {
      event.preventDefault();
      // A sheet is only ever handed in by Enter when it is full.
      if (last && all.every((answer) => answer.trim())) finish();
      else focus(last ? "done" : `answer-${place + 1}`);
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      focus(`answer-${place + (event.key === "ArrowDown" ? 1 : -1)}`);
    }
  };
  return h(
    "li",
    { class: text.trim() ? "filled" : "" },
    h("span.number", { "aria-hidden": "true" }, place + 1),
    h("input", {
      id: `answer-${place}`,
      type: "text",
      value: text,
      maxlength: page.setup.limits.answer,
      autocomplete: "off",
      autocapitalize: "none",
      enterkeyhint: last ? "done" : "next",
      "aria-label": t("writing.answer", { number: place + 1 }),
      "aria-describedby": place === 0 && "title",
      oninput: (event) => write(place, event.target.value),
      onkeydown,
    }),
  );
}

function whispers(sheet) {
  const free = sheet.findIndex((answer) => !answer.trim());
  const word = (text) =>
    ui.button(null, text, () => write(free, text), "small", { key: text, disabled: free < 0 || sheet.includes(text) });
  return Object.entries(page.view.round.whispers).map(([bot, words]) =>
    h("div.whisper", { key: bot }, h("span", null, t("writing.whisper", { name: ui.shortName(bot) })), words.map(word)),
  );
}

function sheetForm() {
  const { settings, me } = page.view;
  const sheet = lines();
  const stop = settings.variant === "stop" && sheet.every((answer) => answer.trim());
  const hint = t(`writing.hint_${settings.variant}`, { team: ui.shortName(me.seat) });
  return h(
    "section.paper",
    { key: "sheet" },
    h("p.hint", null, hint),
    h("ol.sheet", null, sheet.map(line)),
    whispers(sheet),
    ui.button("done", t(stop ? "writing.stop" : "writing.done"), finish, stop ? "stop" : "main"),
  );
}

function handedIn() {
  return h(
    "section.paper",
    { key: "handed-in" },
    h("h2", { id: "handed-in", tabindex: "-1" }, t(page.view.round.done ? "writing.handed_in" : "writing.sending")),
    h("ul.words", null, lines().filter((answer) => answer.trim()).map((answer) => h("li", null, answer))),
    ui.button("reopen", t("writing.reopen"), () => move("reopen")),
  );
}

export function writing() {
  const { round, me } = page.view;
  const pensDown = () => ui.openDialog({ kind: "confirm", question: "pens_down", act: () => move("pens-down"), bound: true });
  return [
    themeCard(),
    !round.sheet
      ? h("p.paper", { id: "watching" }, t(me.seat ? "writing.next_round" : "writing.next_game"))
      : isDone()
        ? handedIn()
        : sheetForm(),
    ui.botsNotice(),
    progress(),
    me.host && (!round.sheet || round.done) && ui.button("pens-down", t("writing.pens_down"), pensDown, "ghost"),
  ];
}
