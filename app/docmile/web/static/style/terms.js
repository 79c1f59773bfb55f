/** An editable table of terms, which may run to many thousands. */

import { button, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { pagedList } from "../ui/states.js";
import { t } from "./strings.js";

/** @typedef {{editable: boolean, onChange: () => void, onEnter: () => void}} Editing */

const FEW = 10;

/**
 * @template {"avoid" | "use" | "term" | "note"} Column
 * @param {"preferred" | "banned"} name
 * @param {Column[]} columns
 * @param {Record<Column, string>[]} entries Changed in place.
 * @param {Editing} editing
 */
export function termTable(name, columns, entries, { editable, onChange, onEnter }) {
  const rows = h("div");
  const filter = h("input", {
    type: "search",
    placeholder: t("filter"),
    "aria-label": t("filter"),
    oninput: draw,
  });

  function draw() {
    const sought = filter.value.toLowerCase();
    const matching = entries.filter((entry) =>
      columns.some((column) => entry[column].toLowerCase().includes(sought)),
    );
    fill(rows, pagedList(matching, row));
  }

  /** @param {Record<Column, string>} entry */
  function row(entry) {
    const inputs = columns.map((column) => {
      const input = h("input", { value: entry[column], readonly: !editable });
      input.oninput = () => {
        entry[column] = input.value;
        onChange();
      };
      input.onkeydown = ({ key, isComposing }) => {
        if (key === "Enter" && !isComposing && editable) onEnter();
      };
      return h("label", {}, h("span", { class: "hint" }, t(column)), input);
    });
    /** @type {HTMLLIElement} */
    const element = h("li", {}, inputs, editable && iconButton("trash", t("remove"), remove));
    function remove() {
      entries.splice(entries.indexOf(entry), 1);
      element.remove();
      adder.focus({ preventScroll: true });
      onChange();
    }
    return element;
  }

  function add() {
    entries.unshift(
      /** @type {Record<Column, string>} */ (
        Object.fromEntries(columns.map((column) => [column, ""]))
      ),
    );
    filter.value = "";
    draw();
    rows.querySelector("input")?.focus();
  }

  const adder = button(t("add"), add, { icon: "plus", class: "small" });
  draw();
  return h(
    "section",
    { class: `card terms ${name}`, "aria-label": t(name) },
    h(
      "div",
      { class: "terms-head" },
      h("div", {}, h("h2", {}, t(name)), h("p", { class: "hint" }, t(`${name}Hint`))),
      entries.length > FEW && filter,
      editable && adder,
    ),
    h(
      "div",
      { class: "terms-columns eyebrow", "aria-hidden": "true" },
      columns.map((column) => h("span", {}, t(column))),
    ),
    rows,
  );
}
