/** What this window remembers of someone's work on a document, until it is closed. */

/** @import { Other } from "./others.js" */

import { recall, remember } from "../ui/preferences.js";

/**
 * @typedef {object} Kept
 * @property {string | null} [conversation] Null once a new one has been asked for.
 * @property {string} [draft]
 * @property {Other[]} [alsoRead]
 * @property {Record<string, number[]>} [leftOut] The unticked places, by reply and change.
 * @property {number} [scroll]
 */

export class Memory {
  #documentId;
  #name = "";
  /** @type {Kept} */
  #kept = {};

  /** @param {string} documentId */
  constructor(documentId) {
    this.#documentId = documentId;
  }

  /**
   * Nothing is read or stored until it is known whose it is.
   *
   * @param {string} email
   */
  openFor(email) {
    this.#name = `panel.${email}.${this.#documentId}`;
    this.#kept = { ...JSON.parse(recall(this.#name, "sessionStorage") ?? "{}"), ...this.#kept };
    this.keep({});
    return { ...this.#kept };
  }

  /** @param {string} change */
  leftOutOf(change) {
    return this.#kept.leftOut?.[change] ?? [];
  }

  /**
   * @param {string} change
   * @param {number[]} places
   */
  leaveOut(change, places) {
    this.keep({ leftOut: { ...this.#kept.leftOut, [change]: places } });
  }

  /** @param {Kept} news */
  keep(news) {
    Object.assign(this.#kept, news);
    if (this.#name) remember(this.#name, JSON.stringify(this.#kept), "sessionStorage");
  }
}
