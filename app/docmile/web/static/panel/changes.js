/** Proposed changes, to accept as edits or as suggestions. */

/** @import { ChangeView, Place } from "../api/schema.js" */
/** @import { Answer } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Item } from "./rows.js" */

import { button, iconButton } from "../ui/controls.js";
import { notice } from "../ui/states.js";
import { changeView } from "./diff.js";
import { messageNotices } from "./messages.js";
import { Occurrences } from "./occurrences.js";
import { t } from "./strings.js";
import { Worklist } from "./worklist.js";

const REASONS = /** @type {const} */ (["typo", "accent", "grammar", "diacritic"]);

const rank = (access = "edit") => ["read", "comment", "edit"].indexOf(access);

/**
 * @param {Assistant} assistant
 * @param {Answer} result
 * @param {() => unknown} askAgain
 */
export function changeList(assistant, result, askAgain) {
  const held = new Set(result.changes.filter((each) => each.held).map(({ number }) => number));
  const confirming =
    result.requires_confirmation && (!held.size || result.intent.mode === "REWRITE");
  const inRows = new Set(result.changes.flatMap((each) => each.warnings.map((w) => w.message)));
  const directOnly = new Set(
    result.changes.filter((each) => each.can_suggest === false).map(({ number }) => number),
  );
  const needs = new Map(result.changes.map((change) => [change.number, change.needs]));
  const alone = result.changes.length === 1;
  /** @param {Place} place */
  const reveal = (place) => list.attempt(() => assistant.reveal(result, place));
  const places = new Map(
    result.changes
      .filter(({ occurrences }) => occurrences.length)
      .map((change) => [change.number, occurrencesOf(change)]),
  );

  /** @param {ChangeView} change */
  function occurrencesOf(change) {
    const [{ memory }, name] = [assistant, `${result.reply_id}.${change.number}`];
    return new Occurrences(change, memory.leftOutOf(name), {
      reveal,
      onChange: (leftOut) => memory.leaveOut(name, leftOut),
    });
  }

  /**
   * @param {number[]} numbers
   * @param {boolean} suggest
   */
  const accept = (numbers, suggest) => () =>
    list.write(numbers, async (open) => {
      const written = await assistant.accept(result, open, suggest, open.flatMap(leftOut));
      const warnings = written.warnings.filter(({ message }) => !inRows.has(message));
      return { ...written, warnings };
    });

  /** @param {number} change */
  function leftOut(change) {
    const occurrences = [...(places.get(change)?.leftOut ?? [])];
    return occurrences.length ? [{ change, occurrences }] : [];
  }

  /** @param {number[]} numbers */
  const mayAccept = (numbers) =>
    !result.intent.as_suggestion &&
    numbers.every((number) => rank(needs.get(number)) <= rank(assistant.tracker.access));
  /** @param {number[]} numbers */
  const maySuggest = (numbers) =>
    assistant.tracker.access !== "read" && !numbers.some((number) => directOnly.has(number));

  /**
   * @param {ChangeView} change
   * @returns {Item}
   */
  const item = (change) => ({
    number: change.number,
    place: change.place,
    tone: change.held ? "suggestion" : "change",
    label: t(labelOf(change)),
    content: (standing) => [
      ...(places.get(change.number)?.view(standing) ?? changeView(change)),
      ...messageNotices("warning", change.warnings),
    ],
    actions: () => [
      mayAccept([change.number]) &&
        button(
          t(confirming || change.held ? "confirm" : "accept"),
          accept([change.number], false),
          {
            class: alone && !change.held ? "primary small" : "small",
          },
        ),
      maySuggest([change.number]) &&
        button(t("suggest"), accept([change.number], true), { class: "quiet small" }),
      iconButton("close", t("discard"), () => list.setAside([change.number], true)),
    ],
  });

  /** @param {number[]} open */
  async function anotherVersion(open) {
    await list.setAside(open, true);
    askAgain();
  }

  /** @param {number[]} open */
  function together(open) {
    // Naming a held change's number is what confirms it, so only its own button may.
    const plain = open.filter((number) => !held.has(number));
    if (open.length < 2 || !plain.length) return [];
    const count = plain.length;
    const isAll = count === open.length;
    const accepting = t(!isAll ? "acceptOthers" : confirming ? "confirmAll" : "acceptAll", {
      count,
    });
    const suggesting = t(isAll ? "suggestAll" : "suggestOthers", { count });
    return [
      mayAccept(plain) && button(accepting, accept(plain, false), { class: "primary small" }),
      maySuggest(plain) && button(suggesting, accept(plain, true), { class: "small" }),
    ];
  }

  /** @param {number[]} open */
  const actions = (open) => [
    ...together(open),
    open.length > 0 &&
      result.intent.mode === "REWRITE" &&
      button(t("anotherVersion"), () => anotherVersion(open), {
        icon: "refresh",
        class: "quiet small",
      }),
  ];

  /** @type {Worklist} */
  const list = new Worklist(assistant, result, {
    kind: "changes",
    preface:
      result.requires_confirmation && notice("info", t(held.size ? "heldAlone" : "confirmFirst")),
    sections: [{ items: result.changes.map(item) }],
    actions,
    isAllowed: mayAccept,
  });
  return list;
}

/** @param {ChangeView} change */
function labelOf({ held, move, reason }) {
  if (held) return "held";
  if (move) return "move";
  return REASONS.find((known) => known === reason) ?? "change";
}
