/** One house style as a form. */

/** @import { HouseStyle } from "../api/schema.js" */
/** @import { Editing } from "./terms.js" */

import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { t } from "./strings.js";
import { termTable } from "./terms.js";

/**
 * @param {HouseStyle} draft Changed in place.
 * @param {Editing} editing
 */
export function styleForm(draft, editing) {
  /**
   * @param {"accepted" | "notes" | "disabled_rules"} name
   * @param {number} rows
   */
  function text(name, rows) {
    const value = name === "notes" ? draft.notes : draft[name].join("\n");
    const area = h(
      "textarea",
      { rows, readonly: !editing.editable, spellcheck: String(name === "notes") },
      value,
    );
    area.oninput = () => {
      if (name === "notes") draft.notes = area.value;
      else draft[name] = area.value.split("\n").filter((line) => line.trim());
      editing.onChange();
    };
    return field(t(name), area, t(`${name}Hint`));
  }

  return [
    termTable("preferred", ["avoid", "use", "note"], draft.preferred, editing),
    termTable("banned", ["term", "note"], draft.banned, editing),
    h(
      "div",
      { class: "card stack texts" },
      text("accepted", 4),
      text("notes", 4),
      text("disabled_rules", 2),
    ),
  ];
}

/**
 * The draft without the rows that were added and left blank. A half-written row is a `Problem`.
 *
 * @param {HouseStyle} draft
 * @returns {HouseStyle}
 */
export function finished(draft) {
  return {
    ...draft,
    preferred: draft.preferred.filter(isFilled),
    banned: draft.banned.filter(isFilled),
  };
}

/** @param {object} row */
function isFilled(row) {
  const text = Object.values(row).find((value) => value.trim());
  if (!text) return false;
  const lacking = Object.entries(row).some(([column, value]) => column !== "note" && !value.trim());
  if (lacking) throw new Problem(t("incomplete", { text }));
  return true;
}
