// What the page knows, and how it speaks.

export const page = {
  setup: null,
  lang: "fr",
  code: null,
  token: null,
  invitation: null,
  view: null,
  deadline: null,
  offline: false,
  leaving: false,
  dialog: null,
  typed: { name: "", code: "", theme: "" },
  problem: null,
  render: () => {},
};

const plurals = {};

export function t(name, values = {}) {
  const [section, key] = name.split(".");
  const texts = page.setup.texts[page.lang][section];
  plurals[page.lang] ??= new Intl.PluralRules(page.lang);
  const one = "count" in values && plurals[page.lang].select(values.count) === "one";
  const text = (one && texts[`${key}_one`]) || texts[key];
  if (text === undefined) throw new Error(`web.toml lacks ${name}`);
  return text.replace(/\{(\w+)\}/g, (_, field) => values[field]);
}

export const listed = (names) => new Intl.ListFormat(page.lang).format(names);

let toastTimer;

export function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 5000);
}

export function announce(text) {
  const voice = document.getElementById("voice");
  voice.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (voice.childElementCount > 6) voice.firstChild.remove();
}

// A tab keeps its own seat; a new tab finds the browser's latest. Either store may be forbidden or full.
function inStores(use) {
  return ["sessionStorage", "localStorage"].map((name) => {
    try {
      return use(window[name]);
    } catch {
      return null;
    }
  });
}

export const recall = (key) => inStores((store) => JSON.parse(store.getItem(`unanimo.${key}`))).find(Boolean) ?? null;
export const keep = (key, value) => inStores((store) => store.setItem(`unanimo.${key}`, JSON.stringify(value)));

export function forget(key, value) {
  const name = `unanimo.${key}`;
  inStores((store) => store.getItem(name) === JSON.stringify(value) && store.removeItem(name));
}
