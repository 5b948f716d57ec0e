import { h } from "../dom.js";
import { listed, page, t } from "../page.js";
import * as ui from "../parts.js";
import { download, move } from "../server.js";

function standings() {
  const { seats, game, me } = page.view;
  const total = (seat) => game.totals[seat.name];
  const ranked = [...seats].sort((a, b) => total(b) - total(a));
  const row = (seat) =>
    h(
      "li",
      { key: seat.name, class: seat.name === me.seat ? "mine" : "" },
      h("span.rank", null, 1 + ranked.findIndex((other) => total(other) === total(seat))),
      ui.avatar(seat.name),
      h(
        "div",
        null,
        h(
          "p.spread",
          null,
          ui.nameOf(seat.name),
          h("span.detail", null, game.rounds.slice(-6).map(({ points }) => `+${points[seat.name]}`).join(" ")),
        ),
        h("span.bar", {
          class: `colour-${seats.indexOf(seat) % 8}`,
          style: { "--share": `${(100 * total(seat)) / (total(ranked[0]) || 1)}%` },
        }),
      ),
      h("b.total", null, h("span", { "aria-hidden": "true" }, total(seat)), ui.unseen(ui.points(total(seat)))),
    );
  return h("ol.paper.standings", { id: "standings" }, ranked.map(row));
}

export function totals() {
  const { game, me } = page.view;
  const tie = game.extra_round_due;
  const names = listed(game.winners.map(ui.shortName));
  return [
    ui.title(t(tie ? "totals.tie" : "totals.title"), "centred"),
    h("p.centred", null, t(tie ? "totals.tied" : "totals.leading", { names, count: game.winners.length })),
    standings(),
    ui.actions(
      me.host
        ? ui.onward("next", t(tie ? "totals.extra_round" : "totals.next"), () => move("next"))
        : ui.waiting(t("totals.waiting", { name: ui.hostName() })),
    ),
  ];
}

function confetti() {
  const piece = (_, place) =>
    h("i", { class: `colour-${place % 8}`, style: { "--x": `${(place * 37) % 100}%`, "--place": (place * 7) % 12 } });
  return h("div.confetti", { "aria-hidden": "true" }, Array.from({ length: 32 }, piece));
}

export function over() {
  const { game, me } = page.view;
  const names = listed(game.winners.map(ui.shortName));
  return [
    confetti(),
    h("div.podium", { "aria-hidden": "true" }, ui.icon("crown"), h("div", null, game.winners.map((name) => ui.avatar(name)))),
    ui.title(t("totals.winners", { names, count: game.winners.length }), "centred"),
    standings(),
    h(
      "div.row",
      null,
      ui.button("export", [ui.icon("save"), t("totals.export")], download, "ghost"),
      me.host && ui.button("to-lobby", t("totals.settings"), () => move("lobby"), "ghost"),
    ),
    ui.actions(
      me.host
        ? ui.onward("rematch", t("totals.rematch"), () => move("start"))
        : ui.waiting(t("totals.rematch_waiting", { name: ui.hostName() })),
    ),
  ];
}
