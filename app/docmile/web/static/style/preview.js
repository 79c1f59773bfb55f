/** The dialog that shows how a file is read, and lets its columns be chosen, before it is imported. */

/** @import { Api } from "../api/client.js" */
/** @import { HouseStyle, ImportPreview, StyleImport, Styles } from "../api/schema.js" */

import { path } from "../api/client.js";
import { button, modal } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { attempt, notice, pagedList } from "../ui/states.js";
import { t } from "./strings.js";

const ROLES = /** @type {const} */ (["skip", "avoid", "use", "note", "banned", "accepted", "status"]);

/**
 * @param {Api} api
 * @param {string} scope
 * @param {File} file
 * @returns {Promise<Styles | null>} The styles once it is imported, or null if the person declines.
 */
export async function importWithPreview(api, scope, file) {
  const query = new URLSearchParams({ name: file.name });
  /** @param {"" | "/preview"} step */
  const send = (step) => api.call("POST", `${path`/style/${scope}/import`}${step}?${query}`, file);
  /** @type {ImportPreview} */
  const first = await send("/preview");
  /** @type {Styles | null} */
  let styles = null;
  let latest = 0;

  const [outcome, outlet] = [h("div", { class: "stack", "aria-live": "polite" }), h("div")];
  const confirm = button(t("import"), () => attempt(outlet, accept), { class: "primary" });

  /** @param {ImportPreview} preview */
  function draw({ imported, problem }) {
    confirm.disabled = !imported;
    fill(outcome, imported ? summary(imported) : notice("warning", problem?.message));
  }

  /** @param {Record<string, string>} choice */
  async function choose(choice) {
    const turn = ++latest;
    for (const [name, value] of Object.entries(choice)) query.set(name, value);
    // What is imported must be what is shown.
    confirm.disabled = true;
    const preview = await send("/preview");
    if (turn === latest) draw(preview);
  }

  async function accept() {
    styles = await send("");
    dialog.close();
  }

  draw(first);
  const dialog = modal(
    t("importTitle", { name: file.name }),
    first.rows.length > 0 && columnChooser(first, (choice) => attempt(outlet, () => choose(choice))),
    outcome,
    outlet,
    h(
      "div",
      { class: "actions" },
      button(t("cancel"), () => dialog.close()),
      confirm,
    ),
  );
  dialog.classList.add("import", "stack");
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return styles;
}

/**
 * @param {ImportPreview} preview
 * @param {(choice: Record<string, string>) => void} onChoice
 */
function columnChooser({ rows, imported }, onChoice) {
  const width = Math.max(...rows.map((cells) => cells.length));
  const selects = Array.from({ length: width }, (_, column) =>
    h(
      "select",
      { "aria-label": t("column", { number: column + 1 }) },
      ROLES.map((role) =>
        h("option", { value: role, selected: role === imported?.columns[column] }, t(`${role}Role`)),
      ),
    ),
  );
  const headings = h("input", { type: "checkbox", checked: imported?.headings ?? true });
  const onchange = () =>
    onChoice({
      columns: selects.map((select) => select.value).join(),
      headings: String(headings.checked),
    });
  const columns = selects.map((select, column) =>
    h(
      "div",
      {},
      select,
      rows.map((cells) => h("p", { class: "hint" }, cells[column] || "–")),
    ),
  );
  return h(
    "div",
    { class: "stack", onchange },
    h("div", { class: "import-columns" }, columns),
    h("label", { class: "check" }, headings, t("hasHeadings")),
  );
}

/** @param {StyleImport} imported */
function summary({ style, removed, warnings }) {
  const [added, lost] = [sentences(style), sentences(removed)];
  const list = (/** @type {string[]} */ lines) => pagedList(lines, (line) => h("li", {}, line));
  return [
    lost.length > 0 && notice("warning", h("p", {}, t("willRemove")), list(lost)),
    warnings.length > 0 && notice("warning", list(warnings.map(({ message }) => message))),
    h("h3", {}, t("willAdd", { count: added.length })),
    list(added),
  ];
}

/** @param {HouseStyle} style */
function sentences(style) {
  return [
    ...style.preferred.map(({ avoid, use }) => t("preferredRule", { avoid, use })),
    ...style.banned.map(({ term }) => t("bannedRule", { term })),
    ...style.accepted.map((term) => t("acceptedRule", { term })),
    ...style.disabled_rules.map((rule) => t("disabledRule", { rule })),
    ...style.notes.split("\n").filter(Boolean),
  ];
}
