import { h } from "../dom.js";
import { keep, page, recall, t } from "../page.js";
import { button, choice, field, form, icon, title } from "../parts.js";
import { ask, explain, follow, show } from "../server.js";

let asking = false;

export function sit(code, token) {
  Object.assign(page, { code, token, problem: null });
  keep(`seat.${code}`, token);
  keep("table", code);
  history.replaceState(null, "", `/${code}`);
  follow();
}

async function enter(path, more) {
  if (asking) return;
  asking = true;
  try {
    const { code, token, view } = await ask(path, { name: page.typed.name, ...more });
    keep("name", view.me.name);
    sit(code, token);
    show(view);
  } catch (failure) {
    complain(failure);
  }
  asking = false;
}

function complain(problem) {
  page.problem = problem;
  page.render();
  document.getElementById(problem.error?.includes("name") ? "name" : "code")?.focus();
}

const host = () => enter("/tables", { settings: { lang: page.lang } });

function join() {
  const code = page.typed.code.replace(/[^a-z0-9]/gi, "").toUpperCase();
  if (!code) return complain({ error: "no_code" });
  const token = !page.invitation && recall(`seat.${code}`);
  return token && page.typed.name.trim() === recall("name") ? sit(code, token) : enter(`/tables/${code}/players`);
}

function setLanguage(lang) {
  page.lang = lang;
  page.render();
}

function hero() {
  const tiles = [..."UNANIMO"].map((letter, place) => h("span", { class: `colour-${place}` }, letter));
  return h(
    "div.hero",
    null,
    title([h("span.tiles", { "aria-hidden": "true" }, tiles), h("span.unseen", null, "Unanimo")]),
    h("p", null, t("home.tagline")),
  );
}

function nameField() {
  return field("name", t("home.name"), "name", {
    maxlength: page.setup.limits.name,
    autocomplete: "given-name",
    autocapitalize: "words",
    "aria-describedby": "problem",
  });
}

const problem = () => h("p.problem", { id: "problem", role: "alert" }, page.problem && explain(page.problem));

export function howToPlay() {
  const step = (name, text) => h("li", null, icon(name), h("span", null, text));
  return h(
    "ol.steps",
    null,
    step("pen", t("home.step_write")),
    step("hand", t("home.step_match")),
    step("crown", t("home.step_win")),
  );
}

function invited() {
  return form(
    "form.paper",
    join,
    h("h2", null, t("home.invited", { code: page.invitation.code })),
    page.invitation.playing && h("p.hint", null, t("home.playing")),
    nameField(),
    problem(),
    button("join", t("home.join_table"), null, "main", { type: "submit" }),
  );
}

function welcome() {
  const last = recall("table");
  const token = last && recall(`seat.${last}`);
  return form(
    "form.paper",
    () => (page.typed.code.trim() ? join() : host()),
    token && button("resume", t("home.resume", { code: last }), () => sit(last, token), "good"),
    nameField(),
    problem(),
    button("host", t("home.host"), host, "main"),
    h("p.or", null, t("home.or")),
    h(
      "div.row",
      null,
      field("code", t("home.code"), "code", {
        class: "letters",
        maxlength: page.setup.limits.code + 2,
        autocapitalize: "characters",
        spellcheck: "false",
        "aria-describedby": "problem",
      }),
      button("join", t("home.join"), join),
    ),
    h("button", { type: "submit", hidden: true }),
  );
}

export function home() {
  return [
    hero(),
    page.invitation ? invited() : welcome(),
    !page.invitation && choice("lang", t("settings.lang"), Object.entries(page.setup.languages), page.lang, setLanguage),
    howToPlay(),
  ];
}
