/** Buttons, switches, menus and dialogs. */

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

import { h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./strings.js";

/**
 * While an asynchronous action runs, its button shows that and ignores further presses. It is not
 * disabled, which would take the focus away from it.
 *
 * @param {string} label
 * @param {() => unknown} action
 * @param {{icon?: IconName, class?: string}} [look] Classes: primary, quiet, danger, small.
 */
export function button(label, action, look = {}) {
  const element = h(
    "button",
    { type: "button", class: `button ${look.class ?? ""}`, onclick: press },
    look.icon && icon(look.icon),
    label && h("span", {}, label),
  );
  async function press() {
    if (element.ariaDisabled) return;
    element.ariaDisabled = "true";
    try {
      await action();
    } finally {
      element.ariaDisabled = null;
    }
  }
  return element;
}

/**
 * A form's default button, which Enter in a field presses too.
 *
 * @type {typeof button}
 */
export function submitButton(label, action, look) {
  const element = button(label, action, look);
  element.type = "submit";
  element.addEventListener("click", (event) => event.preventDefault());
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label Its tooltip, and its name for a screen reader.
 * @param {() => unknown} action
 */
export function iconButton(name, label, action, look = "quiet") {
  const element = button("", action, { icon: name, class: `${look} square` });
  element.title = element.ariaLabel = label;
  return element;
}

/**
 * A row of radio buttons drawn as one switch.
 *
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} options Labels by value.
 * @param {NoInfer<Value>} chosen
 * @param {(value: Value) => void} onChange
 */
export function segmented(label, options, chosen, onChange) {
  const name = uniqueId();
  const radios = /** @type {Value[]} */ (Object.keys(options)).map((value) => {
    const onchange = () => onChange(value);
    const input = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", {}, input, options[value]);
  });
  return h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, radios);
}

/**
 * A labelled form control.
 *
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.id = uniqueId();
  const help = hint && h("p", { class: "hint", id: `${control.id}-hint` }, hint);
  if (help) control.setAttribute("aria-describedby", help.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), help, control);
}

/**
 * Content that a button opens. It closes on Escape, on a click elsewhere and when focus leaves it.
 *
 * @param {HTMLButtonElement} opener
 * @param {...(Child | Child[])} children
 */
export function menu(opener, ...children) {
  const content = h("div", { class: "menu-content", id: uniqueId() }, ...children);
  const element = h("div", { class: "menu" }, opener, content);
  /** @param {boolean} open */
  const show = (open) => {
    content.hidden = !open;
    opener.ariaExpanded = String(open);
  };
  /** @param {Event} event */
  const closeIfOutside = (event) => event.composedPath().includes(element) || show(false);

  show(false);
  opener.setAttribute("aria-controls", content.id);
  opener.addEventListener("click", () => show(Boolean(content.hidden)));
  document.addEventListener("pointerdown", closeIfOutside);
  document.addEventListener("focusin", closeIfOutside);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || content.hidden) return;
    event.stopPropagation();
    show(false);
    opener.focus();
  });
  return element;
}

/**
 * Opens a dialog. When it closes it is removed, and the focus goes back to where it was, or to the
 * button of the menu that it was in.
 *
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function modal(title, ...children) {
  const [id, opener] = [uniqueId(), document.activeElement];
  const dialog = h("dialog", { "aria-labelledby": id }, h("h2", { id }, title), ...children);
  document.body.appendChild(dialog).showModal();
  dialog.addEventListener("close", () => {
    dialog.remove();
    const target = opener?.closest(".menu")?.querySelector("button") ?? opener;
    if (target instanceof HTMLElement) target.focus();
  });
  return dialog;
}

/**
 * Asks before something that cannot be taken back.
 *
 * @param {{title: string, text: string, action: string}} question
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, action }) {
  const id = uniqueId();
  /** @type {HTMLDialogElement} */
  const dialog = modal(
    title,
    h("p", { id }, text),
    h(
      "div",
      { class: "actions" },
      button(t("cancel"), () => dialog.close()),
      button(action, () => dialog.close("yes"), { class: "danger" }),
    ),
  );
  dialog.setAttribute("aria-describedby", id);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
