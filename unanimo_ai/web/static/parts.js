// Pieces that several screens share.

import { h } from "./dom.js";
import { page, t } from "./page.js";

const ICONS = {
  hand: "M8 13V5.5a1.5 1.5 0 0 1 3 0V11m0-5.5V4a1.5 1.5 0 0 1 3 0v7m0-5.5a1.5 1.5 0 0 1 3 0V12m0-3.5a1.5 1.5 0 0 1 3 0V15a7 7 0 0 1-7 7h-1c-2.5 0-4-1.2-5.3-3.2L3.5 14a1.6 1.6 0 0 1 2.5-2l2 2.5",
  robot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3zM12 8V4M9 12.5v2M15 12.5v2",
  check: "M5 13l4.5 4.5L19 7",
  cross: "M6 6l12 12M18 6L6 18",
  crown: "M4 18h16l1.5-11-5.5 4-4-7-4 7-5.5-4z",
  menu: "M4 7h16M4 12h16M4 17h16",
  pause: "M8 5v14M16 5v14",
  play: "M7 5v14l12-7z",
  end: "M5 5v14l10-7zM19 5v14",
  pen: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
};
const COLOURS = 8;

export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));
export const unseen = (text) => h("span.unseen", null, text);
export const points = (count) => t("page.points", { count });
export const hostName = () => page.view.players.find((player) => player.host).name;

export function button(id, label, onclick, style = "", more = {}) {
  return h("button.button", { id, type: "button", class: style, onclick, ...more }, label);
}

let latest = {};

/** A step that cannot be undone. It appears where the last button was, so it lets a double tap go by. */
export function onward(id, label, onclick) {
  const key = `${page.view.turn}.${id}`;
  if (latest.key !== key) {
    const step = (latest = { key, ready: false });
    setTimeout(() => {
      step.ready = true;
      page.render();
    }, 500);
  }
  return button(id, label, latest.ready ? onclick : null, "main", { "aria-disabled": String(!latest.ready) });
}

export function botsNotice() {
  const text = { inferred: "writing.guessing", llm: "writing.asked_llm" }[page.view.round.source];
  const notice = text ? t(text) : slowBots();
  return notice && h("p.notice", { id: "bots-notice" }, icon("robot"), notice);
}

export const slowBots = () => page.view.round.bots_thinking && page.view.settings.own_cards && t("writing.bots_thinking");

export function iconButton(id, name, label, onclick, style = "") {
  return button(id, icon(name), onclick, `round ${style}`, { "aria-label": label, title: label });
}

export function avatar(seatName, label = seatName) {
  const { seats, settings } = page.view;
  const place = seats.findIndex((seat) => seat.name === seatName);
  const team = settings.variant === "teams" && label === seatName;
  const bot = seats[place]?.bots.includes(label);
  const face = team ? place + 1 : bot ? icon("robot") : [...label][0].toUpperCase();
  return h("span.avatar", { class: place < 0 ? "" : `colour-${place % COLOURS}`, "aria-hidden": "true" }, face);
}

/** Where an avatar shows a robot, the name need not say so. */
export function shortName(name) {
  const { seats, settings } = page.view;
  const seat = seats.find((other) => other.name === name);
  const plain = (member) => (seats.some(({ bots }) => bots.includes(member)) ? member.replace(/ \(.*\)$/, "") : member);
  return seat && settings.variant === "teams" ? [...seat.people, ...seat.bots].map(plain).join(" + ") : plain(name);
}

export function nameOf(name) {
  const short = shortName(name);
  return short === name
    ? h("span.name", null, name)
    : h("span.name", null, h("span", { "aria-hidden": "true" }, short), unseen(name));
}

export function roundLabel(number) {
  const { rounds } = page.view.settings;
  return number > rounds ? t("page.extra_round", { number: number - rounds }) : t("page.round", { number, rounds });
}

export function field(id, label, key, attributes = {}) {
  const oninput = (event) => (page.typed[key] = event.target.value);
  return h(
    "div.field",
    { key: id },
    h("label", { for: id }, label),
    h("input", { id, type: "text", value: page.typed[key], autocomplete: "off", oninput, ...attributes }),
  );
}

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(selector, { onsubmit, novalidate: true }, children);
}

export function choice(name, legend, options, chosen, choose, hint) {
  const option = ([value, label]) =>
    h(
      "label",
      { key: String(value) },
      h("input", { type: "radio", name, value: String(value), checked: value === chosen, onchange: () => choose(value) }),
      h("span", null, label),
    );
  return h(
    "fieldset.choice",
    { key: name, "aria-describedby": hint && `${name}-hint` },
    h("legend", null, legend),
    h("div", { class: `options-${options.length}` }, options.map(option)),
    hint && h("p.hint", { id: `${name}-hint` }, hint),
  );
}

export const title = (text, style = "") => h("h1", { id: "title", tabindex: "-1", class: style }, text);
export const dots = () => h("span.dots", { "aria-hidden": "true" }, h("i"), h("i"), h("i"));
export const waiting = (text) => h("p.waiting", { key: "waiting" }, dots(), text);
export const actions = (...children) => h("div.actions", { key: "actions" }, children);

export function openDialog(dialog) {
  page.dialog = dialog;
  page.render();
}

export function invitation() {
  const { code, invitation: link } = page;
  return h(
    "div.invitation",
    { key: "invitation" },
    link?.reachable &&
      h("img", { src: `/api/v1/tables/${code}/qr.svg`, alt: t("lobby.qr"), width: 132, height: 132 }),
    h(
      "div",
      null,
      h("p.label", null, t("home.code")),
      h("p.code", { id: "table-code" }, code),
      link && h("p.link", null, link.url.replace("http://", "")),
    ),
    link && !link.reachable && h("p.hint", null, t("lobby.loopback")),
  );
}
