/** What the panel does to one document: each call to the API, with what the host must then hear. */

/** @import { Api } from "../api/client.js" */
/** @import * as Schema from "../api/schema.js" */
/** @import { Answer, Reply } from "./replies.js" */
/** @import { Host, Mark } from "./host.js" */

import { path } from "../api/client.js";

export class Assistant {
  #api;
  #host;
  /** @type {Map<string, (result: Schema.ApplyResult) => void>} */
  #undoListeners = new Map();

  /**
   * @param {Api} api
   * @param {Host} host
   */
  constructor(api, host) {
    this.#api = api;
    this.#host = host;
  }

  /**
   * @param {Schema.AskRequest} request
   * @param {(event: Schema.AskEvent) => void} onEvent
   * @param {AbortSignal} signal
   * @returns {Promise<Answer>}
   */
  async ask(request, onEvent, signal) {
    // A request that was stopped or cut off may still have written its fixes.
    let outdated = request.apply_fixes;
    try {
      const result = await this.#api.stream(this.#route("ask"), request, onEvent, signal);
      outdated = result.edit_id !== null || !this.#isOnShow(result);
      return result;
    } finally {
      if (outdated) await this.#host.changed?.();
    }
  }

  /**
   * @param {Reply} reply
   * @param {number[]} only
   * @param {boolean} suggest
   */
  accept(reply, only, suggest) {
    return this.#write(path`/proposals/${reply.reply_id}/accept`, { only, suggest });
  }

  /**
   * @param {Reply} reply
   * @param {number[]} highlights
   */
  fix(reply, highlights) {
    return this.#write(path`/replies/${reply.reply_id}/fixes`, { highlights });
  }

  /**
   * @param {Reply} reply
   * @param {number[]} highlights
   * @returns {Promise<Schema.CommentResult>}
   */
  comment(reply, highlights) {
    return this.#api.call("POST", path`/replies/${reply.reply_id}/comments`, { highlights });
  }

  /** @param {string} key */
  async dismiss(key) {
    await this.#api.call("POST", "/style/dismissals", { keys: [key] });
  }

  /**
   * @param {Reply} reply
   * @param {"up" | "down" | null} rating
   */
  async rate(reply, rating) {
    await this.#api.call("PUT", path`/replies/${reply.reply_id}/feedback`, { rating });
  }

  /** @returns {Promise<Schema.HistoryEntry[]>} */
  async history() {
    return (await this.#api.call("GET", this.#route("history"))).edits;
  }

  /** @param {string} editId */
  async undo(editId) {
    const result = await this.#write(this.#route("undo"), { edit_id: editId });
    if (result.edit_id) this.#undoListeners.get(editId)?.(result);
    return result;
  }

  /**
   * Tells the card that made an edit when it is undone, from there or from the history.
   *
   * @param {string} editId
   * @param {(result: Schema.ApplyResult) => void} listener
   */
  onUndo(editId, listener) {
    this.#undoListeners.set(editId, listener);
  }

  /**
   * Shows a place of a reply, wherever its text has moved since.
   *
   * @param {Reply} reply
   * @param {Schema.Place} place
   */
  async reveal(reply, place) {
    if (this.#isOnShow(reply)) return this.#host.reveal(place);
    const { paragraph_id, start, end } = place;
    const route = path`/replies/${reply.reply_id}/locate`;
    return this.#host.reveal(await this.#api.call("POST", route, { paragraph_id, start, end }));
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#host.mark?.(marks);
  }

  /**
   * @param {string} route
   * @param {object} body
   * @returns {Promise<Schema.ApplyResult>}
   */
  async #write(route, body) {
    try {
      return await this.#api.call("POST", route, body);
    } finally {
      // A refusal usually means that someone else has edited, and a failure may hide a write.
      await this.#host.changed?.();
    }
  }

  /** @param {Reply} reply */
  #isOnShow(reply) {
    return reply.revision_id !== null && reply.revision_id === this.#host.revision?.();
  }

  /** @param {string} action */
  #route(action) {
    return path`/documents/${this.#host.documentId}/${action}`;
  }
}
