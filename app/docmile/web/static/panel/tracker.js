/** Keeps the cards, and the document beside them, as the server says that they are. */

/** @import { Api } from "../api/client.js" */
/** @import { DocumentState, ReplyState } from "../api/schema.js" */
/** @import { Host, Mark } from "./host.js" */

import { path } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { errorNotice, explain } from "../ui/states.js";

const MOST_REPLIES = 50;
export const POLL_MILLISECONDS = 2000;

/**
 * @typedef {object} Card
 * @property {string} replyId
 * @property {(state: ReplyState | null) => void} update With null once the reply has expired.
 * @property {() => Mark[]} marks
 * @property {() => boolean} isWaiting Whether the outcome of a write is still to come.
 */

export class Tracker {
  /** @type {DocumentState["access"]} */
  access;
  /** Where it says that it could not find out. */
  outlet = h("div", { class: "trouble" });
  #api;
  #host;
  /** @type {Card[]} */
  #cards = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Promise<DocumentState> | null} */
  #latest = null;
  #poll = 0;

  /**
   * @param {Api} api
   * @param {Host} host
   */
  constructor(api, host) {
    this.#api = api;
    this.#host = host;
    this.access = host.paper?.revision() === null ? "read" : "edit";
  }

  /** @param {Card} card */
  watch(card) {
    this.#cards.push(card);
  }

  forgetAll() {
    this.#cards = [];
    this.paint();
  }

  /** Underlines whatever is open, in every card. */
  paint() {
    this.#host.paper?.mark(this.#cards.flatMap((card) => card.marks()));
  }

  /**
   * Runs actions one after another, so that each starts from the outcome of the last.
   *
   * @template Outcome
   * @param {() => Promise<Outcome>} action
   */
  enqueue(action) {
    const outcome = this.#queue.then(action);
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  /**
   * Never fails: the cards stay as they are, under a notice. Returns whether they are current.
   *
   * @param {unknown} [told] A failure that the caller shows, and that the notice must not repeat.
   */
  async refresh(told) {
    try {
      await this.read();
      return true;
    } catch (error) {
      const isTold = told instanceof Problem && told.message === explain(error);
      fill(this.outlet, !isTold && errorNotice(error, () => this.refresh()));
      this.#pollIfWaiting();
      return false;
    }
  }

  /** One request, whose reply is dropped if a later one has been sent meanwhile. */
  async read() {
    const { paper, documentId } = this.#host;
    const replies = [...new Set(this.#cards.map((card) => card.replyId))].slice(-MOST_REPLIES);
    if (!paper && !replies.length) return;
    clearTimeout(this.#poll);
    const body = { replies, known_parts: paper?.parts() };
    const request = this.#api.call("POST", path`/documents/${documentId}/state`, body);
    this.#latest = request;
    const state = await request;
    if (request === this.#latest) return this.#show(state, replies);
    await this.#latest;
  }

  /**
   * @param {DocumentState} state
   * @param {string[]} asked
   */
  #show({ access, layout, replies }, asked) {
    this.access = access;
    if (layout) this.#host.paper?.show(layout);
    for (const card of this.#cards.filter(({ replyId }) => asked.includes(replyId))) {
      card.update(replies.find(({ reply_id }) => reply_id === card.replyId) ?? null);
    }
    this.paint();
    fill(this.outlet);
    this.#pollIfWaiting();
  }

  #pollIfWaiting() {
    clearTimeout(this.#poll);
    if (this.#cards.some((card) => card.isWaiting())) {
      this.#poll = setTimeout(() => this.refresh(), POLL_MILLISECONDS);
    }
  }
}
