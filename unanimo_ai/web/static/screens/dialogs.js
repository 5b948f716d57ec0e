import { h } from "../dom.js";
import { page, t } from "../page.js";
import * as ui from "../parts.js";
import { download, giveUpSeat, move } from "../server.js";
import { howToPlay } from "./home.js";

const close = () => ui.openDialog(null);
const confirming = (question, act, values) => () => ui.openDialog({ kind: "confirm", question, act, values });
const closing = (act) => () => {
  close();
  act();
};

async function leave() {
  page.leaving = true;
  if ((await move("leave", { turn: null })) && page.token) giveUpSeat();
  page.leaving = false;
}

function menu() {
  const { me, players, phase, can_export } = page.view;
  const seated = (player) =>
    h(
      "li.spread",
      { key: player.id },
      h("span.name", null, player.name),
      (player.away || player.host) && h("span.tag", null, t(player.away ? "page.away" : "page.host")),
      me.host &&
        player.id !== me.id &&
        ui.button(
          `remove-${player.id}`,
          t("menu.remove"),
          confirming("remove", () => move("remove", { player: player.id }), player),
          "small",
          { "aria-label": t("confirm.remove", player) },
        ),
    );
  const playing = phase !== "lobby" && phase !== "over";
  return [
    t("menu.title"),
    ui.invitation(),
    h("ul.people", null, players.map(seated)),
    can_export && ui.button("menu-export", t("menu.export"), download),
    me.host && playing && ui.button("abandon", t("menu.abandon"), confirming("abandon", () => move("lobby"))),
    h("a.button", { id: "guest", href: `/${page.code}?new`, target: "_blank" }, t("menu.guest")),
    ui.button("leave", t("menu.leave"), confirming("leave", leave)),
    howToPlay(),
  ];
}

function confirm({ question, act, values }) {
  return [
    t(`confirm.${question}`, values),
    h("p", null, t(`confirm.${question}_hint`, values)),
    h("div.row", null, ui.button("no", t("confirm.no"), close), ui.button("yes", t("confirm.yes"), closing(act), "main")),
  ];
}

function correct({ answer }) {
  const { calls } = page.view.reveal;
  const call = calls.find(({ wordings }) => wordings.includes(answer));
  const others = calls.filter((other) => other !== call).map((other) => other.answer);
  const wordings = [...new Map((call?.wordings ?? []).map((wording) => [wording.toLowerCase(), wording])).values()];
  const group = (id, words, act) =>
    h(
      "div",
      { id, role: "group", "aria-labelledby": `${id}-title` },
      h("h3", { id: `${id}-title` }, t(`reveal.${id}`)),
      h("div.chips", null, words.map((word) => ui.button(null, word, closing(() => act(word)), "small", { key: word }))),
    );
  return [
    t("reveal.correct", { answer }),
    wordings.length > 1 && group("split", wordings, (word) => move("split", { answer: word })),
    others.length > 0 &&
      group("merge", others.sort(new Intl.Collator(page.lang).compare), (word) => move("merge", { a: answer, b: word })),
    h("p.hint", null, t("reveal.correct_hint")),
  ];
}

export function dialog() {
  const [heading, ...body] = page.dialog ? { menu, confirm, correct }[page.dialog.kind](page.dialog) : [];
  // The browser reports a closing later, when another dialog may have opened.
  const onclose = (event) => !event.target.open && page.dialog && close();
  return h(
    "dialog",
    { id: "dialog", "aria-labelledby": "dialog-title", onclose, onclick: (event) => event.target.id === "dialog" && close() },
    page.dialog &&
      h(
        "div.paper",
        { key: page.dialog.kind },
        h("div.spread", null, h("h2", { id: "dialog-title" }, heading), ui.iconButton("close", "cross", t("page.close"), close, "plain")),
        body,
      ),
  );
}
