/** Instructions that are one press away: the built-in quick actions, and those a person saved. */

/** @import { Api } from "../api/client.js" */
/** @import { IconName } from "../ui/icons.js" */

import { button, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { attempt } from "../ui/states.js";
import { t } from "./strings.js";

/** @type {{key: Parameters<typeof t>[0], icon: IconName, needsModel?: true}[]} */
const QUICK_ACTIONS = [
  { key: "checkBeforeSigning", icon: "shield" },
  { key: "findMistakes", icon: "search" },
  { key: "fixMistakes", icon: "check" },
  { key: "summarise", icon: "list" },
  { key: "reviewStructure", icon: "document" },
  { key: "improve", icon: "pen", needsModel: true },
  { key: "shorten", icon: "selection", needsModel: true },
  { key: "formal", icon: "book", needsModel: true },
];

export class Shortcuts {
  #api;
  #ask;
  #offline = true;
  /** @type {string[]} */
  #saved = [];
  /** @type {HTMLElement[]} */
  #lists = [];

  /**
   * @param {Api} api
   * @param {(instruction: string) => unknown} ask
   */
  constructor(api, ask) {
    this.#api = api;
    this.#ask = ask;
  }

  /** A list of them, which is kept up to date. */
  list() {
    const list = h("div", { class: "shortcuts", role: "group", "aria-label": t("quickActions") });
    this.#lists.push(list);
    this.#draw();
    return list;
  }

  /** @param {boolean} offline Whether the service has no language model. */
  async load(offline) {
    this.#offline = offline;
    this.#saved = await this.#fetch();
    this.#draw();
  }

  /** @param {string} instruction */
  save(instruction) {
    return this.#change((saved) => [...new Set([...saved, instruction])]);
  }

  /** @param {string} instruction */
  #forget(instruction) {
    return this.#change((saved) => saved.filter((other) => other !== instruction));
  }

  /**
   * Starts from the server's list, to which another window may have added.
   *
   * @param {(saved: string[]) => string[]} change
   */
  async #change(change) {
    const instructions = change(await this.#fetch());
    await this.#api.call("PUT", "/instructions", { instructions });
    this.#saved = instructions;
    this.#draw();
  }

  /** @returns {Promise<string[]>} */
  async #fetch() {
    return (await this.#api.call("GET", "/instructions")).instructions;
  }

  #draw() {
    const actions = QUICK_ACTIONS.filter(({ needsModel }) => !(needsModel && this.#offline));
    for (const list of this.#lists) {
      const outlet = h("div");
      fill(
        list,
        actions.map(({ key, icon }) => this.#shortcut(t(key), icon)),
        this.#saved.length > 0 && h("p", { class: "eyebrow" }, t("savedInstructions")),
        this.#saved.map((text) =>
          h(
            "div",
            { class: "saved" },
            this.#shortcut(text, "bookmark"),
            iconButton("close", t("forget", { text }), () =>
              attempt(outlet, () => this.#forget(text)),
            ),
          ),
        ),
        outlet,
      );
    }
  }

  /**
   * @param {string} instruction
   * @param {IconName} icon
   */
  #shortcut(instruction, icon) {
    return button(instruction, () => void this.#ask(instruction), { icon, class: "quiet row" });
  }
}
