// Building elements. Children are always text or nodes, never markup, so names stay text.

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

/** The same, keeping the keyboard's place among elements that have a `data-key`. */
export function refill(node, ...children) {
  const focused = document.activeElement;
  const key = node.contains(focused) && focused?.getAttribute("data-key");
  const caret = /** @type {HTMLInputElement | null} */ (focused)?.selectionStart;
  fill(node, ...children);
  const again = key && node.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again) again.focus({ preventScroll: true });
  if (again && caret != null && again.selectionStart != null) again.setSelectionRange(caret, caret);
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

export function dialog(title, ...children) {
  const close = button("Close", () => node.close());
  const node = h(
    "dialog",
    { "aria-label": title, onclose: () => node.remove() },
    h("header", h("h2", title), close),
    children,
  );
  document.body.append(node);
  node.showModal();
  return node;
}

export const warning = (...children) => h("p.problem", { role: "alert" }, children);

/** An action whose failure is shown in `place`, which otherwise gets what it gives. */
export const showing = (place, action) => async (event) => {
  try {
    fill(place, await action(event));
  } catch (error) {
    fill(place, warning(error.message));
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
