/** Keeps a page up to date. */

import { fill } from "../ui/dom.js";
import { errorNotice } from "../ui/states.js";

/** While a run is under way, that is a quarter of the default limit on a person's requests. */
const BUSY_MS = 2_000;
const IDLE_MS = 30_000;

/**
 * Fetches a state and shows it, over and over while the page is in sight.
 *
 * @template State
 */
export class Poller {
  #source;
  #timer = 0;
  #turns = 0;

  /**
   * @param {object} source
   * @param {() => Promise<State>} source.fetch
   * @param {(state: State) => void} source.show
   * @param {(state: State) => boolean} source.isBusy Whether it is about to change.
   * @param {HTMLElement} source.outlet Shows a failure until a later attempt succeeds.
   */
  constructor(source) {
    this.#source = source;
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  async refresh() {
    const { fetch, show, isBusy, outlet } = this.#source;
    const turn = ++this.#turns;
    let wait = IDLE_MS;
    clearTimeout(this.#timer);
    try {
      const state = await fetch();
      if (turn !== this.#turns) return;
      fill(outlet);
      show(state);
      if (isBusy(state)) wait = BUSY_MS;
    } catch (error) {
      if (turn !== this.#turns) return;
      fill(
        outlet,
        errorNotice(error, () => this.refresh()),
      );
    }
    this.#timer = setTimeout(() => document.hidden || this.refresh(), wait);
  }
}
