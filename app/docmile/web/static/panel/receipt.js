/** @import { Standing } from "./rows.js" */

import { t } from "./strings.js";

/**
 * What a card's last write did, and the edit to undo to reverse it. Null if nothing would.
 *
 * @param {Standing[]} states
 */
export function receiptOf(states) {
  /** @param {Standing} standing */
  const moment = ({ written_at }) => Date.parse(written_at ?? "") || 0;
  const latest = states.reduce((latest, each) => Math.max(latest, moment(each)), 0);
  const together = states.filter((each) => each.edit_id && moment(each) === latest);
  const { state, edit_id: editId } = together[0] ?? {};
  if (!editId) return null;
  if (state === "applied" || state === "suggested" || state === "commented") {
    const text = t(`${state}Count`, { count: together.length });
    return { text, editId, reversal: /** @type {const} */ ("undo") };
  }
  const whole = together.every((each) => each.state === "undone");
  const text = t(whole ? "undoneCount" : "partly_undone", { count: together.length });
  return { text, editId, reversal: /** @type {const} */ ("redo") };
}
