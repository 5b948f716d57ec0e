import { h } from "../dom.js";
import { listed, page, t } from "../page.js";
import * as ui from "../parts.js";
import { move } from "../server.js";
import { ending } from "./writing.js";

// French punctuation must not begin or end a line by itself.
const unbroken = (text) => text.replace(/« | [»?!:%]/g, (found) => found.replace(" ", "\u00a0"));
const isMine = (call) => call.hands.some(({ seat }) => seat === page.view.me.seat);

/** A call in one sentence, for screen readers. */
export function spoken(call) {
  const names = listed(call.hands.map(({ seat }) => seat));
  return t(call.points ? "reveal.spoken" : "reveal.spoken_alone", { answer: call.answer, names, count: call.points });
}

function reasons(call) {
  const reason = (words, why) => h("p.reason", null, h("b", null, words.join(" = ")), " ", unbroken(why));
  return [
    call.merges.map((merge) => reason([merge.a, merge.b], merge.reason)),
    call.overruled && reason(call.wordings, t("reveal.by_table")),
  ];
}

function hand({ seat, wording }, place, call) {
  return h(
    "li.hand",
    { key: seat, class: seat === page.view.me.seat ? "mine" : "", style: { "--place": place } },
    ui.icon("hand"),
    ui.avatar(seat),
    ui.nameOf(seat),
    wording.toLowerCase() !== call.answer.toLowerCase() && h("i", null, wording),
  );
}

function spotlight(call, number, count) {
  return h(
    "section.paper.spotlight",
    { key: `spotlight-${number}`, id: "spotlight", class: call.points ? "" : "alone" },
    h(
      "p.label",
      null,
      h("span", null, t("reveal.reads", { name: ui.shortName(call.reader) })),
      h("span", { id: "count" }, `${number} / ${count}`),
    ),
    h("p.answer", { class: call.answer.length > 16 ? "long" : "" }, call.answer),
    h("ul.hands", null, call.hands.map((raised, place) => hand(raised, place, call))),
    h("p.score", null, call.points ? t("reveal.each", { count: call.points }) : t("reveal.nobody")),
    reasons(call),
  );
}

function mySheet(calls) {
  const answers = page.view.round.sheet?.filter(Boolean);
  if (!answers?.length) return null;
  const counted = new Set();
  const word = (answer) => {
    const call = calls.find(({ wordings }) => wordings.includes(answer));
    const won = call && !counted.has(call) ? call.points : 0;
    counted.add(call);
    return h("li", { class: call && (won ? "won" : "lost") }, answer, call && h("b", null, won ? ` +${won}` : " 0"));
  };
  const total = calls.filter(isMine).reduce((sum, call) => sum + call.points, 0);
  return h(
    "section",
    { key: "mine" },
    h("h2.spread", null, t("reveal.my_sheet"), h("span.gain", { id: "my-points" }, ui.points(total))),
    h("ul.words", null, answers.map(word)),
  );
}

function doubt(pair, more) {
  const { host } = page.view.me;
  const answer = (same) =>
    ui.button(
      `${same ? "same" : "different"}-${pair.doubt}`,
      [t(same ? "reveal.same" : "reveal.different"), votes(same ? pair.same : pair.different)],
      () => move(host ? "decide" : "vote", { doubt: pair.doubt, same }),
      "small",
      { "aria-pressed": !host && String(pair.my_vote === same), "aria-describedby": `doubt-${pair.doubt}` },
    );
  const votes = (count) => count > 0 && h("span.tag", null, t("reveal.votes", { count }));
  return h(
    "section.paper.doubt",
    { key: `doubt-${pair.doubt}` },
    h("h2", { id: `doubt-${pair.doubt}` }, t("reveal.doubt", pair)),
    h("p.hint", null, unbroken(pair.reason)),
    h("div.row", null, answer(true), answer(false)),
    h("p.hint", null, host ? t("reveal.you_decide") : t("reveal.host_decides", { name: ui.hostName() })),
    more > 0 && h("p.label", null, t("reveal.more_doubts", { count: more })),
  );
}

function correct(call) {
  move("show", { paused: true });
  ui.openDialog({ kind: "correct", answer: call.answer, bound: true });
}

function row(call, place) {
  return h(
    "li",
    { key: call.answer, class: [call.points ? "" : "alone", isMine(call) ? "mine" : ""].join(" ") },
    h("span.worth", { "aria-hidden": "true" }, call.points),
    h(
      "div",
      null,
      h(
        "p.spread",
        { "aria-hidden": "true" },
        h("b", null, call.answer),
        h("span.faces", null, call.hands.map(({ seat }) => ui.avatar(seat))),
      ),
      ui.unseen(spoken(call)),
      reasons(call),
    ),
    page.view.me.host &&
      ui.iconButton(`correct-${place}`, "pen", t("reveal.correct", { answer: call.answer }), () => correct(call), "plain"),
  );
}

function controls({ calls, count, paused }) {
  const over = calls.length === count;
  if (!page.view.me.host) {
    return (over || paused) && ui.actions(ui.waiting(t(over ? "reveal.waiting" : "reveal.paused", { name: ui.hostName() })));
  }
  if (over) return ui.actions(ui.onward("add-up", t("reveal.add_up"), () => move("add-up")));
  return ui.actions(
    ui.iconButton("pause", paused ? "play" : "pause", t(paused ? "reveal.play" : "reveal.pause"), () => move("show", { paused: !paused }), "ghost"),
    ui.button("show-next", t("reveal.next"), () => move("show", { count: calls.length + 1 }), "main"),
    ui.iconButton("show-all", "end", t("reveal.all"), () => move("show", { count }), "ghost"),
  );
}

export function reveal() {
  const { round, reveal: reading } = page.view;
  const { calls, count, doubts } = reading;
  return [
    ui.title(round.theme, "subject"),
    round.ending !== "done" && h("p.notice", { id: "ending" }, ending()),
    calls.length ? spotlight(calls.at(-1), calls.length, count) : h("p.paper", null, t("reveal.blank")),
    doubts.length > 0 && doubt(doubts[0], doubts.length - 1),
    mySheet(calls),
    ui.botsNotice(),
    calls.length > 0 &&
      h(
        "section",
        { key: "calls" },
        h("h2", null, t("reveal.heard")),
        h("ol.calls", { id: "calls", reversed: true }, calls.map(row).reverse()),
      ),
    controls(reading),
  ];
}
