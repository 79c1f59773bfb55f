/** One instruction and its reply, from the first streamed word to the finished cards. */

/** @import { AskEvent, PastTurn } from "../api/schema.js" */
/** @import { Answer } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Worklist } from "./worklist.js" */
/** @import { Selection } from "./host.js" */

import { iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, attempt, errorNotice, notice } from "../ui/states.js";
import { answerBlocks, paragraphLink, withoutCitations } from "./answer.js";
import { changeList } from "./changes.js";
import { thumbs } from "./feedback.js";
import { highlightList } from "./highlights.js";
import { messageNotices, rejections } from "./messages.js";
import { preview } from "./selection-chip.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Question
 * @property {string} instruction
 * @property {Selection | null} selection
 * @property {() => unknown} askAgain
 * @property {() => Promise<void>} save
 */

export class Turn {
  #assistant;
  #question;
  #streamed = "";
  #answer = h("div", { class: "answer" });
  #details = h("div", { class: "stack" });
  #outlet = h("div");

  /**
   * @param {Assistant} assistant
   * @param {Question} question
   */
  constructor(assistant, question) {
    this.#assistant = assistant;
    this.#question = question;
    const { instruction, selection } = question;
    this.element = h(
      "article",
      { class: "turn stack", "aria-busy": "true" },
      h(
        "div",
        { class: "question" },
        selection?.text && h("blockquote", { dir: "auto" }, preview(selection.text)),
        h("h2", { dir: "auto" }, instruction),
      ),
      this.#answer,
      this.#details,
      this.#outlet,
    );
    this.#wait(t("reading"));
  }

  /** @param {AskEvent} event */
  advance(event) {
    if (event.type === "intent") {
      this.#wait(t(event.intent.mode));
    } else if (event.type === "progress") {
      const { done, total } = event;
      const text = t("progress", { done, total });
      this.#wait(text);
      this.#details.append(h("progress", { value: done, max: total, "aria-label": text }));
    } else if (event.type === "delta") {
      this.#streamed += event.text;
      fill(
        this.#answer,
        answerBlocks(this.#streamed, (id) => paragraphLink(id)),
      );
      fill(this.#details);
    }
  }

  /**
   * Makes the cards of a new reply, and gives the function that shows it.
   *
   * @param {Answer} result
   */
  async prepare(result) {
    const cards = this.#cards(result);
    cards.highlights?.start();
    cards.changes?.start(result);
    await this.#assistant.catchUpWith(result);
    return () => {
      announce(withoutCitations(result.answer));
      this.#show(result, cards, null);
    };
  }

  /** @param {PastTurn} past Its cards offer nothing until the server has said how they stand. */
  restore({ result, gist, rating }) {
    if (result) {
      const stored = /** @type {Answer} */ (result);
      return this.#show(stored, this.#cards(stored), rating);
    }
    fill(this.#answer, answerBlocks(gist ?? "", paragraphLink));
    this.#end();
  }

  stop() {
    announce(t("stopped"));
    this.#end(h("p", { class: "aside" }, icon("stop"), t("stopped")));
  }

  /** @param {unknown} error */
  fail(error) {
    this.#end(errorNotice(error, this.#question.askAgain));
  }

  /** @param {Answer} result */
  #cards(result) {
    const { askAgain } = this.#question;
    return {
      highlights: result.highlights.length ? highlightList(this.#assistant, result) : null,
      changes: result.changes.length ? changeList(this.#assistant, result, askAgain) : null,
    };
  }

  /**
   * @param {Answer} result
   * @param {{highlights: Worklist | null, changes: Worklist | null}} cards
   * @param {PastTurn["rating"]} rating
   */
  #show(result, { highlights, changes }, rating) {
    const { answer, rejected, warnings } = result;
    const wentBeyond = result.has_selection && result.used_full_context;
    // A change's own warnings are in its row.
    const general = warnings.filter(({ message, number }) => message !== answer && number === null);
    fill(
      this.#answer,
      answerBlocks(answer, (id) => this.#citation(result, id)),
    );
    this.#end(
      wentBeyond && h("p", { class: "aside" }, icon("document"), t("usedWholeDocument")),
      ...messageNotices("warning", general),
      highlights?.element,
      changes?.element,
      rejected.length > 0 && rejections(rejected, !changes),
      h(
        "div",
        { class: "turn-tools" },
        thumbs((given) => this.#assistant.rate(result, given), this.#outlet, rating),
        iconButton("bookmark", t("saveInstruction"), () =>
          attempt(this.#outlet, () => this.#save()),
        ),
      ),
    );
  }

  /** @param {string} text */
  #wait(text) {
    fill(this.#details, h("p", { class: "aside" }, h("span", { class: "spinner" }), text));
  }

  /** @param {...import("../ui/dom.js").Child} details */
  #end(...details) {
    this.element.ariaBusy = "false";
    fill(this.#details, details);
  }

  /**
   * @param {Answer} result
   * @param {number} id
   */
  #citation(result, id) {
    const place = result.citations.find((citation) => citation.paragraph_id === id)?.place;
    return paragraphLink(
      id,
      place && (() => attempt(this.#outlet, () => this.#assistant.reveal(result, place))),
    );
  }

  async #save() {
    await this.#question.save();
    announce(t("instructionSaved"));
    fill(this.#outlet, notice("success", t("instructionSaved")));
  }
}
