/** The assistant's view: the turns so far, and the composer under them. */

/** @import { Api } from "../api/client.js" */
/** @import { Me } from "../api/schema.js" */
/** @import { Findings } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Host, Selection } from "./host.js" */

import { fill, h } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { announce, emptyState, errorNotice, skeleton } from "../ui/states.js";
import { Composer } from "./composer.js";
import { highlightList } from "./highlights.js";
import { OtherDocuments } from "./others.js";
import { SelectionChip } from "./selection-chip.js";
import { Shortcuts } from "./shortcuts.js";
import { t } from "./strings.js";
import { Turn } from "./turn.js";

/** A window that has no conversation of its own goes on with the last, if it is this recent. */
const RESUME_MILLISECONDS = 12 * 3_600_000;

export class Conversation {
  #api;
  #host;
  #assistant;
  #shortcuts;
  #composer;
  #welcome;
  #memory;
  #others;
  /** @type {Promise<void>} Whatever else changes the feed waits for a conversation to be shown. */
  #opened;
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
    this.#api = api;
    this.#host = host;
    this.#assistant = assistant;
    this.#memory = assistant.memory;
    this.#shortcuts = new Shortcuts(api, onSend);
    this.chip = new SelectionChip(host);
    this.#others = new OtherDocuments(api, host, (alsoRead) => this.#memory.keep({ alsoRead }));
    this.#composer = new Composer({
      others: this.#others,
      chip: this.chip.element,
      shortcuts: this.#shortcuts.list(),
      onSend,
      onStop: () => this.#running?.abort(),
      onDraft: (draft) => this.#memory.keep({ draft }),
    });
    this.#welcome = emptyState(
      "logo",
      t("welcome"),
      t("welcomeText"),
      this.#shortcuts.list(),
      this.#status,
    );
    this.element = h(
      "div",
      { class: "conversation" },
      assistant.tracker.outlet,
      this.#feed,
      this.#composer.element,
    );
    this.#feed.onscrollend = () =>
      this.#memory.keep({ scroll: this.#isAtEnd() ? undefined : this.#feed.scrollTop });
    fill(this.#feed, skeleton());
    this.#opened = this.#connect();
  }

  get id() {
    return this.#id;
  }

  async startAfresh() {
    await this.#opened;
    this.#leave(null);
    fill(this.#feed, this.#welcome);
    this.#composer.focus();
  }

  /**
   * Shows an earlier conversation, with its cards as they stand now.
   *
   * @param {string} id
   */
  open(id) {
    const opening = this.#opened.then(() => this.#load(id));
    this.#opened = opening.catch(() => {});
    return opening;
  }

  /** @param {string} id */
  async #load(id) {
    const past = await this.#assistant.turnsOf(id);
    this.#leave(id);
    const turns = past.map((each) => {
      const { instruction, selection } = each;
      const turn = this.#turn(instruction, selection && { value: selection, text: selection.text });
      turn.restore(each);
      return turn.element;
    });
    fill(this.#feed, skeleton());
    await this.#assistant.tracker.refresh();
    fill(this.#feed, turns);
    turns.at(-1)?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Lists highlights that were found elsewhere, such as by an audit.
   *
   * @param {Findings} findings
   */
  async showFindings(findings) {
    await this.#opened;
    const list = highlightList(this.#assistant, findings);
    list.start();
    await this.#assistant.catchUpWith(findings);
    this.#append(h("article", { class: "turn" }, list.element));
    if (findings.focus) await list.reveal(findings.focus);
  }

  /** @param {string | null} next */
  #leave(next) {
    this.#running?.abort();
    this.#assistant.tracker.forgetAll();
    this.#id = next;
    this.#memory.keep({ conversation: next });
  }

  async #connect() {
    try {
      /** @type {Me} */
      const { email, offline } = await this.#api.call("GET", "/me");
      const kept = this.#memory.openFor(email);
      this.#composer.offer(kept.draft ?? "");
      this.#others.restore(kept.alsoRead ?? []);
      await Promise.all([this.#shortcuts.load(offline), this.#id || this.#resume(kept)]);
      fill(this.#status, offline && h("p", { class: "hint" }, t("offline")));
    } catch (error) {
      const retry = () => (this.#opened = this.#connect());
      fill(this.#status, errorNotice(error, retry));
    }
    if (!this.#feed.querySelector(".turn")) fill(this.#feed, this.#welcome);
  }

  /** @param {import("./memory.js").Kept} kept */
  async #resume({ conversation, scroll }) {
    const id = conversation === undefined ? await this.#recent() : conversation;
    if (!id) return;
    try {
      await this.#load(id);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "NOT_FOUND")) throw error;
    }
    if (scroll !== undefined) this.#feed.scrollTop = scroll;
  }

  async #recent() {
    const [last] = await this.#assistant.conversations();
    const isRecent = last && Date.now() - Date.parse(last.updated_at) < RESUME_MILLISECONDS;
    return isRecent ? last.conversation_id : null;
  }

  /** @param {string} instruction */
  async #send(instruction) {
    this.#focus();
    const [selection] = await Promise.all([this.chip.read(), this.#opened]);
    if (selection === "unreadable") announce(this.chip.element.textContent);
    else await this.#ask(instruction, selection);
  }

  /**
   * @param {string} instruction
   * @param {Selection | null} selection
   */
  #turn(instruction, selection) {
    const retry = () => {
      if (this.#running) return;
      this.#focus();
      turn.element.remove();
      this.#ask(instruction, selection);
    };
    const turn = new Turn(this.#assistant, {
      instruction,
      selection,
      askAgain: () => this.#ask(instruction, selection),
      retry,
      askOfWhole: () => this.#ask(instruction, null),
      save: () => this.#shortcuts.save(instruction),
    });
    return turn;
  }

  /**
   * @param {string} instruction
   * @param {Selection | null} selection
   */
  async #ask(instruction, selection) {
    if (this.#running) return;
    const turn = this.#turn(instruction, selection);
    this.#running = new AbortController();
    this.#composer.sent(instruction);
    this.#composer.setBusy(true);
    this.#append(turn.element);
    // The server has no record of an instruction until it has replied.
    this.#memory.keep({ draft: this.#composer.draft || instruction });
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
    const { tracker } = this.#assistant;
    const request = {
      instruction,
      selection: selection?.value ?? null,
      mode: this.#composer.mode,
      apply_fixes: this.#composer.appliesFixes && tracker.access === "edit",
      conversation_id: this.#id,
      tab: this.#host.tab(),
      with_documents: this.#others.addresses,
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
      this.#memory.keep({ conversation: this.#id, draft: this.#composer.draft });
      const show = await turn.prepare(result);
      this.#follow(turn, show);
    } catch (error) {
      this.#follow(turn, () => (signal.aborted ? turn.stop() : turn.fail(error)));
      // A request that was stopped or cut off may still have written its fixes.
      if (request.apply_fixes) await tracker.refresh(error);
    }
  }

  /** Ready for the next instruction, except on a phone, whose keyboard would hide the reply. */
  #focus() {
    if (matchMedia("(pointer: coarse)").matches) this.#feed.focus();
    else this.#composer.focus();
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
    const atEnd = this.#isAtEnd();
    grow();
    if (atEnd) turn.element.scrollIntoView({ block: "nearest" });
  }

  #isAtEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#feed;
    return scrollHeight - scrollTop - clientHeight < clientHeight / 8;
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<never>}
 */
function aborted(signal) {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}
