/** Makes an element. Children that are strings become text, so nothing typed can become markup. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children. If that removes the focused one, its successor gets the focus. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  if (focused && !focused.isConnected) {
    const successor = element.querySelector(`[data-focus="${CSS.escape(focused.dataset.focus)}"]`);
    (successor ?? document.getElementById("view")).focus({ preventScroll: true });
  }
  return element;
}

export function button(label, onclick, style = null) {
  return make("button", { type: "button", class: style, "data-focus": style, onclick }, label);
}

export function card(...children) {
  return make("div", { class: "card" }, ...children);
}

export function note(...children) {
  return make("p", { class: "soft" }, ...children);
}

export function plural(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function codesLeft({ remaining, exact }) {
  return `${exact ? plural(remaining, "code") : `About ${roughly(remaining)} codes`} left`;
}

export function roughly(count) {
  return count.toLocaleString("en", { notation: "compact" });
}

/** A link to send to someone, with a button that copies it. */
export function shareBox(label, route) {
  const link = `${location.origin}/#/${route}`;
  const field = make("input", { readonly: "", value: link, onfocus: () => field.select() });
  const copy = button("Copy link", async () => {
    field.select();
    // The clipboard is there only on localhost and https. Elsewhere the selection has to do.
    copy.textContent = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => "Copied",
      () => "Selected: copy it now",
    );
  });
  return make("div", { class: "stack" }, make("label", { class: "stacked" }, label, field), copy);
}

/** Writes a chance, so that only a certainty reads as one. */
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  if (rounded === 0 && chance > 0) return "under 1%";
  return rounded === 100 && chance < 1 ? "over 99%" : `${rounded}%`;
}

/** A sentence on the chance to win in time, unless that is certain or not known. */
export function risk({ win_chance: chance }) {
  return chance === null || chance === 1 ? "" : ` Chance to win in time: ${percent(chance)}.`;
}
