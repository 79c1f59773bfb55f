/** The assistant's view: the turns so far, and the composer under them. */

/** @import { Api } from "../api/client.js" */
/** @import { Me } from "../api/schema.js" */
/** @import { Findings } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Host, Selection } from "./host.js" */

import { fill, h } from "../ui/dom.js";
import { announce, emptyState, errorNotice } from "../ui/states.js";
import { Composer } from "./composer.js";
import { highlightList } from "./highlights.js";
import { SelectionChip } from "./selection-chip.js";
import { Shortcuts } from "./shortcuts.js";
import { t } from "./strings.js";
import { Turn } from "./turn.js";

export class Conversation {
  #assistant;
  #shortcuts;
  #composer;
  #welcome;
  #status = h("div");
  #feed = h("div", { class: "feed", role: "region", "aria-label": t("conversation"), tabindex: 0 });
  /** @type {string | null} */
  #id = null;
  /** @type {AbortController | null} */
  #running = null;

  /**
   * @param {Api} api
   * @param {Assistant} assistant
   * @param {Host} host
   */
  constructor(api, assistant, host) {
    const onSend = this.#send.bind(this);
    this.#assistant = assistant;
    this.#shortcuts = new Shortcuts(api, onSend);
    this.chip = new SelectionChip(host);
    this.#composer = new Composer({
      chip: this.chip.element,
      shortcuts: this.#shortcuts.list(),
      onSend,
      onStop: () => this.#running?.abort(),
    });
    this.#welcome = emptyState(
      "logo",
      t("welcome"),
      t("welcomeText"),
      this.#shortcuts.list(),
      this.#status,
    );
    this.element = h("div", { class: "conversation" }, this.#feed, this.#composer.element);
    this.reset();
    this.#connect(api);
  }

  reset() {
    this.#running?.abort();
    this.#id = null;
    this.#assistant.mark([]);
    fill(this.#feed, this.#welcome);
  }

  /**
   * Lists highlights that were found elsewhere, such as by an audit.
   *
   * @param {Findings} findings
   */
  async showFindings(findings) {
    const list = highlightList(this.#assistant, findings);
    this.#append(h("article", { class: "turn" }, list.element));
    if (findings.focus) await list.reveal(findings.focus);
  }

  /** @param {Api} api */
  async #connect(api) {
    try {
      /** @type {Me} */
      const { offline } = await api.call("GET", "/me");
      await this.#shortcuts.load(offline);
      fill(this.#status, offline && h("p", { class: "hint" }, t("offline")));
    } catch (error) {
      fill(
        this.#status,
        errorNotice(error, () => this.#connect(api)),
      );
    }
  }

  /** @param {string} instruction */
  async #send(instruction) {
    this.#composer.focus();
    const selection = await this.chip.read();
    if (selection === "unreadable") announce(this.chip.element.textContent);
    else await this.#ask(instruction, selection);
  }

  /**
   * @param {string} instruction
   * @param {Selection | null} selection
   */
  async #ask(instruction, selection) {
    if (this.#running) return;
    const turn = new Turn(this.#assistant, {
      instruction,
      selection,
      askAgain: () => this.#ask(instruction, selection),
      save: () => this.#shortcuts.save(instruction),
    });
    this.#running = new AbortController();
    this.#composer.sent(instruction);
    this.#composer.setBusy(true);
    this.#assistant.mark([]);
    this.#append(turn.element);
    await this.#answer(turn, instruction, selection, this.#running.signal);
    this.#running = null;
    this.#composer.setBusy(false);
  }

  /**
   * @param {Turn} turn
   * @param {string} instruction
   * @param {Selection | null} selection
   * @param {AbortSignal} signal
   */
  async #answer(turn, instruction, selection, signal) {
    const request = {
      instruction,
      selection: selection?.value ?? null,
      mode: this.#composer.mode,
      apply_fixes: this.#composer.appliesFixes,
      conversation_id: this.#id,
    };
    try {
      const asking = this.#assistant.ask(
        request,
        (event) => this.#follow(turn, () => turn.advance(event)),
        signal,
      );
      // A transport that cannot abort is left to finish unheard.
      const result = await Promise.race([asking, aborted(signal)]);
      this.#id = result.conversation_id;
      this.#follow(turn, () => turn.finish(result));
    } catch (error) {
      this.#follow(turn, () => (signal.aborted ? turn.stop() : turn.fail(error)));
    }
  }

  /** @param {HTMLElement} turn */
  #append(turn) {
    this.#welcome.remove();
    this.#feed.append(turn);
    turn.scrollIntoView({ block: "nearest" });
  }

  /**
   * Keeps a growing turn in view, unless the reader has scrolled away from the end.
   *
   * @param {Turn} turn
   * @param {() => void} grow
   */
  #follow(turn, grow) {
    const { scrollHeight, scrollTop, clientHeight } = this.#feed;
    const atEnd = scrollHeight - scrollTop - clientHeight < clientHeight / 8;
    grow();
    if (atEnd) turn.element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<never>}
 */
function aborted(signal) {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}
