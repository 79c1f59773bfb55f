/** @import { Standing } from "./rows.js" */

import { badge } from "../ui/states.js";
import { t } from "./strings.js";

/** @type {Partial<Record<Standing["state"], string>>} */
const TONES = {
  applied: "success",
  suggested: "success",
  commented: "success",
  accepted_in_docs: "success",
  outdated: "warning",
  unknown: "warning",
  partly_undone: "warning",
};

/**
 * What has become of a change, in a card or in the history.
 *
 * @param {Standing["state"]} state
 */
export function stateBadge(state) {
  return badge(t(state), TONES[state]);
}
