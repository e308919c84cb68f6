/** Small dialogs that are made when they are needed. */
import { actions, button, focusView, heading, make } from "./dom.js";

/** Opens a dialog at its top. Closing it leaves the focus where Enter scores the row. */
export function open(dialog) {
  if (document.querySelector(".board")) focusView();
  dialog.showModal();
  dialog.scrollTop = 0;
}

/** `choices` are [label, value, class]. Returns the value of the one chosen, or false. */
export function ask(title, content, choices) {
  return new Promise((resolve) => {
    const dialog = make("dialog", { "aria-label": title }, heading(title), content);
    const choose = (value) => {
      resolve(value);
      dialog.close();
    };
    const buttons = choices.map(([label, value, style]) =>
      button(label, () => choose(value), { class: style }),
    );
    dialog.append(actions(buttons));
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(false);
    });
    document.body.append(dialog);
    open(dialog);
  });
}

/** A button that acts only once the question has been answered with `label` again. */
export function guarded(label, question, consequence, act) {
  const choices = [
    ["Cancel", false],
    [label, true, "primary"],
  ];
  return button(label, async () => {
    if (await ask(question, make("p", {}, consequence), choices)) await act();
  });
}
