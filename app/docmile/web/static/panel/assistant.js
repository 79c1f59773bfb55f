/** What the panel does to one document: each call to the API. */

/** @import { Api } from "../api/client.js" */
/** @import * as Schema from "../api/schema.js" */
/** @import { Answer, Kind, Reply } from "./replies.js" */
/** @import { Host } from "./host.js" */

import { path } from "../api/client.js";
import { Memory } from "./memory.js";
import { Tracker } from "./tracker.js";

export class Assistant {
  #api;
  #host;

  /**
   * @param {Api} api
   * @param {Host} host
   */
  constructor(api, host) {
    this.#api = api;
    this.#host = host;
    this.memory = new Memory(host.documentId);
    this.tracker = new Tracker(api, host);
  }

  /**
   * @param {Schema.AskRequest} request
   * @param {(event: Schema.AskEvent) => void} onEvent
   * @param {AbortSignal} signal
   * @returns {Promise<Answer>}
   */
  ask(request, onEvent, signal) {
    return this.#api.stream(this.#route("ask"), request, onEvent, signal);
  }

  /**
   * Brings the cards and the document up to date, unless a new reply shows that they are.
   *
   * @param {Reply & {edit_id?: string | null}} reply
   */
  async catchUpWith(reply) {
    // Only the server can tell what someone who gets no revision may do.
    const unsure = reply.edit_id || reply.revision_id === null || this.tracker.access !== "edit";
    if (unsure || (this.#host.paper && !this.#isOnShow(reply))) await this.tracker.refresh();
    else this.tracker.paint();
  }

  /**
   * @param {Reply} reply
   * @param {number[]} only
   * @param {boolean} suggest
   * @param {Schema.LeftOut[]} leave_out
   * @returns {Promise<Schema.ApplyResult>}
   */
  accept(reply, only, suggest, leave_out) {
    const body = { only, suggest, leave_out };
    return this.#api.call("POST", path`/proposals/${reply.reply_id}/accept`, body);
  }

  /**
   * @param {Reply} reply
   * @param {number[]} highlights
   * @param {boolean} suggest
   * @param {number} [mend] Which, from 1, where a highlight offers a choice.
   * @returns {Promise<Schema.ApplyResult>}
   */
  fix(reply, highlights, suggest, mend) {
    const body = { highlights, suggest, mend };
    return this.#api.call("POST", path`/replies/${reply.reply_id}/fixes`, body);
  }

  /**
   * @param {Reply} reply
   * @param {number[]} highlights
   * @returns {Promise<Schema.CommentResult>}
   */
  comment(reply, highlights) {
    return this.#api.call("POST", path`/replies/${reply.reply_id}/comments`, { highlights });
  }

  /**
   * @param {Reply} reply
   * @param {Kind} kind
   * @param {number[]} numbers
   * @param {boolean} aside False brings them back.
   */
  async setAside(reply, kind, numbers, aside) {
    const body = { [kind]: numbers, aside };
    await this.#api.call("POST", path`/replies/${reply.reply_id}/aside`, body);
  }

  /**
   * @param {Reply} reply
   * @param {"up" | "down" | null} rating
   */
  async rate(reply, rating) {
    await this.#api.call("PUT", path`/replies/${reply.reply_id}/feedback`, { rating });
  }

  /** @returns {Promise<Schema.ConversationSummary[]>} */
  async conversations() {
    return (await this.#api.call("GET", this.#route("conversations"))).conversations;
  }

  /**
   * @param {string} conversationId
   * @returns {Promise<Schema.PastTurn[]>}
   */
  async turnsOf(conversationId) {
    const route = this.#route("conversations") + path`/${conversationId}`;
    return (await this.#api.call("GET", route)).turns;
  }

  /**
   * @param {string} title
   * @param {string} markdown
   * @returns {Promise<Schema.ApplyResult>}
   */
  createDocument(title, markdown) {
    const changes = [{ tool: "create_document", title, markdown }];
    return this.#api.call("POST", this.#route("changes"), { changes });
  }

  /** @returns {Promise<Schema.History>} */
  history() {
    return this.#api.call("GET", this.#route("history"));
  }

  /**
   * @param {string} editId An undo's own id redoes the edit.
   * @returns {Promise<Schema.ApplyResult>}
   */
  undo(editId) {
    return this.#api.call("POST", this.#route("undo"), { edit_id: editId });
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

  /** @param {Reply} reply */
  #isOnShow(reply) {
    return reply.revision_id !== null && reply.revision_id === this.#host.paper?.revision();
  }

  /** @param {string} action */
  #route(action) {
    return path`/documents/${this.#host.documentId}/${action}`;
  }
}
