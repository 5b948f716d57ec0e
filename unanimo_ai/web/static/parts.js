// Pieces that several screens share.

import { h } from "./dom.js";
import { page, t } from "./page.js";

const ICONS = {
  hand: "M9 21.5Q5 18 2.5 12.5Q4.5 10.5 7.5 14L6.5 4.5Q8.5 2 10 4.5L10.8 10L11 3Q12.8 0.8 14.4 3L14.3 10L15.5 4.5Q17.5 2.8 18.6 5.2L17.5 11.5L19.3 8.3Q21.6 7.6 21.6 10Q20 18 16.5 21.5z",
  robot: "M4 19.5V13Q4 7.5 12 7.5T20 13v6.5zM9.5 7.5L8 3.5M14.5 7.5L16 3.5M9 13v1.5M15 13v1.5",
  check: "M4.5 12.5Q7.5 15 9.5 18.5Q13.5 10.5 19.5 6",
  cross: "M6.5 6Q12.5 11 18 18M17.5 6Q11.5 11.5 6 18",
  crown: "M5.5 19Q12 17.5 18.5 19L21.5 8Q15.5 15 12 4.5Q8.5 15 2.5 8z",
  menu: "M4.5 6.5h15M4.5 12h15M10 17.5h9.5",
  pause: "M8.5 6.5v11M15.5 6.5v11",
  play: "M7.5 5.5Q14 8 19 12Q14 16 7.5 18.5z",
  end: "M4.5 6.5Q10 8.5 14.5 12Q10 15.5 4.5 17.5zM19 6.5v11",
  pen: "M3.5 20.5Q4 16.5 6 14.5L16.5 3.5Q20 4 20.5 7.5L9.5 18Q7.5 20 3.5 20.5zM6.5 14.5l3 3",
  save: "M12 3.5v11M8 10.5Q10.5 12 12 15Q13.5 12 16 10.5M4.5 18Q12 22.5 19.5 18",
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
