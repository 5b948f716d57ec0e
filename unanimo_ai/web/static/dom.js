// Screens are plain descriptions, patched into the page so that focus and half-typed words survive.
// Text only ever becomes a text node: nothing here reads HTML.

const SVG_TAGS = new Set(["svg", "path"]);
const PROPERTIES = new Set(["value", "checked"]);

export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, attributes?.class].filter(Boolean).join(" ");
  return {
    tag,
    attributes: { ...attributes, class: className || null },
    children: children.flat(Infinity).filter((child) => child || child === 0),
  };
}

export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const kind = child.tag ? `${child.tag}#${child.attributes.key ?? child.attributes.id ?? ""}` : "text";
    const place = spare.findIndex((node) => node.kind === kind);
    return place < 0 ? Object.assign(create(child), { kind }) : spare.splice(place, 1)[0];
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, place) => {
    update(node, children[place]);
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

function create({ tag }) {
  if (!tag) return document.createTextNode("");
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

function update(node, wanted) {
  if (!wanted.tag) {
    if (node.data !== String(wanted)) node.data = wanted;
    return;
  }
  // Children first, since a select takes its value from its options.
  patch(node, wanted.children);
  const before = node.described ?? {};
  for (const name of Object.keys({ ...before, ...wanted.attributes })) {
    const value = wanted.attributes[name];
    if (name.startsWith("on")) node[name] = value ?? null;
    else if (name === "style") Object.entries(value ?? {}).forEach((rule) => node.style.setProperty(...rule));
    else if (PROPERTIES.has(name)) {
      if (node[name] !== value) node[name] = value;
    } else if (name === "key" || value === before[name]) continue;
    else if (value == null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.described = wanted.attributes;
}
