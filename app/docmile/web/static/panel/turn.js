/** One instruction and its reply, from the first streamed word to the finished cards. */

/** @import { AskEvent, PastTurn } from "../api/schema.js" */
/** @import { Answer } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Worklist } from "./worklist.js" */
/** @import { Selection } from "./host.js" */

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, attempt, errorNotice } from "../ui/states.js";
import { answerBlocks, withoutCitations } from "./answer.js";
import { changeList } from "./changes.js";
import { highlightList } from "./highlights.js";
import { messageNotices, rejections } from "./messages.js";
import { excerpt, paragraphLink } from "./places.js";
import { t } from "./strings.js";
import { turnTools } from "./turn-tools.js";

/**
 * @typedef {object} Question
 * @property {string} instruction
 * @property {Selection | null} selection
 * @property {() => unknown} askAgain
 * @property {() => unknown} retry In place of this turn.
 * @property {() => unknown} askOfWhole Without the selection.
 * @property {() => Promise<void>} save
 */

const STEPS_ON_SHOW = 4;
const SHOWN_APART = ["CANNOT_DO", "CLOSEST_PASSAGES", "SELECTION_ONLY"];

export class Turn {
  #assistant;
  #question;
  #streamed = "";
  /** @type {string[]} */
  #steps = [];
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
        selection?.text && h("blockquote", { dir: "auto" }, excerpt(selection.text)),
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
    } else if (event.type === "progress" && event.message) {
      this.#step(event.message, event.step !== "think");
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
    this.#end(errorNotice(error, this.#question.retry));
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
    const { answer, claims, rejected, warnings } = result;
    // A change's own warnings are in its row.
    const general = warnings.filter(
      (each) => each.number === null && !answer.includes(each.message),
    );
    // That there is nothing to do is the reply's reason, and no refusal.
    const needless = rejected.filter(({ code }) => code === "NO_CHANGE" && !changes);
    const refused = rejected.filter((each) => !needless.includes(each));
    const unsupported = claims.filter(({ supported }) => supported === false);
    fill(
      this.#answer,
      answerBlocks(answer, (id) => this.#citation(result, id), unsupported),
    );
    const onlyNear = warnings.some(({ code }) => code === "CLOSEST_PASSAGES");
    this.#answer.classList.toggle("passages", onlyNear);
    this.#end(
      this.#coverage(result),
      ...messageNotices(
        "warning",
        general.filter(({ code }) => code === "CANNOT_DO"),
      ),
      ...messageNotices(
        "warning",
        general.filter(({ code }) => !SHOWN_APART.includes(code)),
      ),
      highlights?.element,
      changes?.element,
      ...messageNotices("info", needless),
      refused.length > 0 && rejections(refused, !changes),
      ...turnTools(this.#assistant, this.#question, result, rating, this.#answer),
    );
  }

  /**
   * @param {string} text
   * @param {boolean} isListed Whether it stays on show under the steps that follow.
   */
  #step(text, isListed) {
    this.#wait(text);
    const done = this.#steps.slice(-STEPS_ON_SHOW);
    this.#details.prepend(...done.map((step) => h("p", { class: "aside" }, icon("check"), step)));
    if (isListed) this.#steps.push(text);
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
    const cited = result.citations.find((each) => (each.marker || each.paragraph_id) === id);
    if (cited?.url) {
      const props = { class: "citation", href: cited.url, target: "_blank", rel: "noopener" };
      return h("a", { ...props, title: cited.place.text }, `${cited.title} §${cited.paragraph_id}`);
    }
    const place = cited?.place;
    return paragraphLink(
      id,
      place && (() => attempt(this.#outlet, () => this.#assistant.reveal(result, place))),
    );
  }

  /**
   * What the reply was about, where that is not what the person may think.
   *
   * @param {Answer} result
   */
  #coverage({ has_selection, used_full_context, intent, warnings }) {
    if (!has_selection || !this.#question.selection?.text) return null;
    const limited = warnings.some(({ code }) => code === "SELECTION_ONLY");
    if (used_full_context && !limited) {
      return h("p", { class: "aside" }, icon("document"), t("usedWholeDocument"));
    }
    if (intent.scope !== "selection") return null;
    const whole = button(t("doWhole"), this.#question.askOfWhole, { class: "quiet small" });
    return h("p", { class: "aside limited" }, icon("selection"), t("onlySelection"), whole);
  }
}
