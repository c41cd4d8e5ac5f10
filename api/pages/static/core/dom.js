// Building elements. Children are always text or nodes, never markup, so names stay text.

import { answered } from "./guards.js";

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create, selector, children) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag);
  const [first] = children;
  const attributes = first?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  if (classes.length) node.classList.add(...classes);
  node.append(...present(children));
  return node;
}

/**
 * `h("p.quiet", {id: "x"}, "text", [more], false)`. The attributes may be left out.
 * @type {<Selector extends string>(selector: Selector, ...children: unknown[]) => Built<Selector>}
 */
export const h = (selector, ...children) =>
  build((tag) => document.createElement(tag), selector, children);

/** @type {(selector: string, ...children: unknown[]) => SVGGraphicsElement} */
export const svg = (selector, ...children) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, children);

/** An element that the page was served with. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
  return node;
}

/** @param {Element} control */
const formOf = (control) => control.closest("form")?.getAttribute("aria-label");

/**
 * The keyboard's place, if it is on a control in `node` that has a `data-key`.
 * @param {Element} node
 */
export function placeIn(node) {
  const box = /** @type {HTMLInputElement} */ (document.activeElement);
  const key = node.contains(box) && box.getAttribute("data-key");
  if (!key) return undefined;
  return {
    key,
    form: formOf(box),
    text: box.value,
    from: box.selectionStart,
    to: box.selectionEnd,
  };
}

/** @param {string} text */
const withoutLooseEnd = (text) => text.replace(/[\s,.]+$/, "");

/**
 * @param {Element} node
 * @param {ReturnType<typeof placeIn>} place
 */
export function returnTo(node, place) {
  if (!place) return;
  const alike = [...node.querySelectorAll(`[data-key="${CSS.escape(place.key)}"]`)];
  const box = /** @type {HTMLInputElement} */ (alike.find((each) => formOf(each) === place.form));
  if (!box || box === document.activeElement) return;
  box.focus({ preventScroll: true });
  if (place.from == null || box.selectionStart == null) return;
  // A draft holds "sword", where its box held "sword, " and more was to come.
  if (withoutLooseEnd(box.value) === withoutLooseEnd(place.text)) box.value = place.text;
  box.setSelectionRange(place.from, place.to);
}

/** The same as `fill`, keeping the keyboard's place. */
export function refill(node, ...children) {
  const [place, wanted] = [placeIn(node), present(children)];
  // A child that is taken out and put back would shut a phone's keyboard, or an open list.
  const held = wanted.findIndex(
    (child) => child.parentNode === node && child.contains(document.activeElement),
  );
  if (held < 0) fill(node, wanted);
  else {
    for (const child of [...node.childNodes]) if (child !== wanted[held]) child.remove();
    node.prepend(...wanted.slice(0, held));
    node.append(...wanted.slice(held + 1));
  }
  returnTo(node, place);
  return node;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const card = (title, ...children) => h("section.card", h("h2", title), children);

/** A list under its heading, or nothing if it is empty. */
export const titled = (title, items, heading = "h3") =>
  items.length > 0 && [
    h(heading, title),
    h(
      "ul.story",
      items.map((item) => h("li", item)),
    ),
  ];

export const labelled = (label, control) => h("label.field", h("span", label), control);

export function select(options, chosen, onchange, attributes = {}) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen ?? "") }, label),
  );
  return h("select", { onchange: (event) => onchange(event.target.value), ...attributes }, items);
}

/** A section whose contents are made when it is first opened. */
export function folded(title, contents, open = false) {
  const node = h("details", { open }, h("summary", title));
  const show = () => node.children.length === 1 && node.append(h("div", contents()));
  node.addEventListener("toggle", show);
  if (open) show();
  return node;
}

/** It asks before it closes on something typed, unless that is in a form that is `data-kept`. */
export function dialog(title, ...children) {
  /** @type {Element | undefined} */
  let edited;
  const oninput = ({ target }) => {
    if (!target.closest("[data-kept]")) edited = target.closest("form") ?? target;
  };
  const stay = button("Go on with it", () => asking.remove(), { class: "primary" });
  const asking = h(
    "div.notice.discarding",
    { role: "alert" },
    h("p", "What you have filled in has not been sent."),
    h(
      "div.row",
      stay,
      button("Throw it away", () => node.close()),
    ),
  );
  /** @param {Event} event */
  const leave = (event) => {
    if (!edited?.isConnected) return node.close();
    event.preventDefault();
    header.after(asking);
    stay.focus();
  };
  // A browser lets a page refuse only the first Escape as a `cancel`, so the key itself is taken.
  const onkeydown = (event) => event.key === "Escape" && edited?.isConnected && leave(event);
  const oncancel = (event) => event.target === node && leave(event);
  const header = h("header", h("h2", title), button("Close", leave));
  const node = h(
    "dialog",
    { "aria-label": title, oninput, onkeydown, oncancel, onclose: () => node.remove() },
    header,
    children,
  );
  document.body.append(node);
  node.showModal();
  return node;
}

export const warning = (...children) => h("p.problem", { role: "alert" }, children);

/** A ruleset's warnings, or nothing if it has none. @param {string[]} texts */
export const alertList = (texts) =>
  texts.length > 0 &&
  h(
    "ul.alerts",
    { "aria-label": "Warnings" },
    texts.map((text) => h("li", text)),
  );

/** The buttons whose last press is still being carried out. */
const busy = new WeakSet();

/**
 * An action whose failure is shown in `place`, which otherwise gets what it gives. Its button does
 * nothing more until then.
 */
export const showing = (place, action) => async (event) => {
  const source = ["click", "submit"].includes(event?.type) && event.currentTarget;
  if (busy.has(source)) return event.preventDefault();
  if (source) busy.add(source);
  try {
    fill(place, await action(event));
  } catch (error) {
    fill(place, warning(error.message));
  } finally {
    if (busy.delete(source)) answered();
  }
};

export function debounced(action, wait) {
  let timer;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(action, wait);
  };
  later.cancel = () => clearTimeout(timer);
  return later;
}
