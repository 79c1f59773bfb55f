/** Where an instruction is typed, with the switches that say what it may do. */

import { iconButton, menu, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { recall, remember } from "../ui/preferences.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Parts
 * @property {HTMLElement} chip
 * @property {{chips: HTMLElement, picker: HTMLElement}} others
 * @property {HTMLElement} shortcuts
 * @property {(instruction: string) => unknown} onSend
 * @property {() => void} onStop
 * @property {(draft: string) => void} onDraft
 */

export class Composer {
  /** @type {"edit" | "chat"} */
  mode = recall("mode") === "chat" ? "chat" : "edit";
  #input = h("textarea", { rows: 2, dir: "auto", "aria-label": t("instruction") });
  #applyFixes = h("input", { type: "checkbox", checked: recall("applyFixes") === "true" });
  #send;
  #stop;

  /** @param {Parts} parts */
  constructor({ chip, others, shortcuts, onSend, onStop, onDraft }) {
    const send = () => this.#input.value.trim() && onSend(this.#input.value.trim());
    this.#send = iconButton("send", t("send"), send, "primary");
    this.#stop = iconButton("stop", t("stop"), onStop, "primary stop");
    this.element = h(
      "div",
      { class: "composer" },
      chip,
      others.chips,
      this.#input,
      h(
        "div",
        { class: "composer-tools" },
        segmented(t("mode"), { edit: t("edit"), chat: t("chat") }, this.mode, (mode) =>
          this.#setMode(mode),
        ),
        others.picker,
        menu(
          iconButton("bolt", t("quickActions"), () => {}),
          shortcuts,
          h("label", { class: "check" }, this.#applyFixes, t("applyFixes")),
        ),
        this.#send,
        this.#stop,
      ),
    );
    this.#applyFixes.onchange = () => remember("applyFixes", String(this.#applyFixes.checked));
    this.#input.oninput = () => onDraft(this.draft);
    this.#input.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") onStop();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.#send.click();
    };
    this.#setMode(this.mode);
    this.setBusy(false);
  }

  get appliesFixes() {
    return this.mode === "edit" && this.#applyFixes.checked;
  }

  get draft() {
    return this.#input.value;
  }

  /** @param {string} draft From an earlier visit. What has been typed since prevails. */
  offer(draft) {
    this.#input.value ||= draft;
  }

  /**
   * Empties the box if this is what it holds; a draft survives a quick action.
   *
   * @param {string} instruction
   */
  sent(instruction) {
    if (this.#input.value.trim() === instruction) this.#input.value = "";
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    if (document.activeElement === this.#stop) this.focus();
    this.#send.hidden = busy;
    this.#stop.hidden = !busy;
  }

  focus() {
    this.#input.focus();
  }

  /** @param {"edit" | "chat"} mode */
  #setMode(mode) {
    this.mode = mode;
    this.#input.placeholder = t(`${mode}Placeholder`);
    remember("mode", mode);
  }
}
