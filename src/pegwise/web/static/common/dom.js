/** Making elements. Strings become text, so nothing that is typed can become markup. */
import { recall, remember } from "./memory.js";
import { dismiss, report } from "./notice.js";

export function make(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

/** Sets an element's children. Those that stay are not moved, and keep focus and animations. */
export function fill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  const wanted = children
    .flat(Number.POSITIVE_INFINITY)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(child)));
  const kept = new Set(wanted);
  for (const child of [...element.childNodes]) if (!kept.has(child)) child.remove();
  let next = element.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else element.insertBefore(child, next);
  }
  if (hadFocus && document.activeElement === document.body) focusView();
  return element;
}

/** Keeps an element at least as tall as it is now, or lets it shrink again. */
export function keepHeight(element, isKept) {
  element.style.minHeight = isKept ? `${element.getBoundingClientRect().height}px` : "";
}

/** Puts the focus where Enter scores the row. */
export function focusView() {
  const view = document.getElementById("view");
  (view.querySelector(".board") ?? view).focus({ preventScroll: true });
}

/** A command. It acts once on a double click, not again until it is done, and shows its error. */
export function button(label, act, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", async ({ detail: clicks }) => {
    if (clicks > 1 || element.ariaDisabled) return;
    element.ariaDisabled = "true";
    dismiss();
    try {
      await act();
    } catch (error) {
      report(error);
    } finally {
      element.ariaDisabled = null;
    }
  });
  return element;
}

export const primary = (label, act) => button(label, act, { class: "primary" });

/** A key of the board. Every tap counts, and a tap leaves Enter free to score the row. */
export function key(attributes, onclick, ...children) {
  function onmousedown(event) {
    event.preventDefault();
    focusView();
  }
  return make("button", { type: "button", onclick, onmousedown, ...attributes }, ...children);
}

export function setting(name, label, onchange = () => {}) {
  const input = make("input", { type: "checkbox", checked: recall(name) ? "" : false });
  input.addEventListener("change", () => {
    remember(name, input.checked);
    onchange();
  });
  return make("label", {}, input, label);
}

export const box = (style, ...children) => make("div", { class: style }, ...children);
export const card = (...children) => box("card", ...children);
export const alone = (...children) => box("alone", card(...children));
export const actions = (...children) => box("actions", ...children);
export const status = (...children) => make("p", { role: "status" }, ...children);
export const line = (...children) => make("p", { class: "line" }, ...children);
export const note = (...children) => make("p", { class: "soft" }, ...children);
export const heading = (...children) => make("h2", {}, ...children);

export const group = (style, label, ...children) =>
  make("div", { class: style, role: "group", "aria-label": label }, ...children);

/** A heading, as text or as an element, with commands beside it. */
export const bar = (title, ...commands) =>
  box("bar", title.nodeType ? title : heading(title), actions(commands));

/** Large numbers side by side. Each is [number, label]. */
export function figures(...pairs) {
  return box(
    "score",
    pairs.map(([value, label]) => make("p", {}, make("strong", {}, value), label)),
  );
}

export function folded(summary, ...children) {
  return make("details", {}, make("summary", {}, summary), box("stack", children));
}
