/** A list that the server gives a page at a time. */

import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { load } from "../ui/states.js";
import { t } from "./strings.js";

const PAGE_SIZE = 15;

/**
 * @param {string} label
 * @param {number} count
 * @param {(offset: number, limit: number) => Promise<HTMLLIElement[]>} rows
 */
export function pager(label, count, rows) {
  const [content, range] = [h("div"), h("span", { class: "hint", role: "status" })];
  const previous = iconButton("back", t("previousPage"), () => turn(-PAGE_SIZE));
  const next = iconButton("arrow", t("nextPage"), () => turn(PAGE_SIZE));
  const nav = h("nav", { class: "actions", "aria-label": label }, range, previous, next);
  let offset = 0;

  async function showPage() {
    const last = Math.min(offset + PAGE_SIZE, count);
    range.textContent = t("range", { first: offset + 1, last, count });
    previous.disabled = next.disabled = true;
    await load(content, async () =>
      h("ul", { class: "card rows documents" }, await rows(offset, last - offset)),
    );
    previous.disabled = offset === 0;
    next.disabled = last === count;
  }

  /** @param {number} step */
  async function turn(step) {
    offset += step;
    content.tabIndex = -1;
    content.focus({ preventScroll: true });
    await showPage();
    content.scrollIntoView({ block: "start" });
  }

  nav.hidden = count <= PAGE_SIZE;
  showPage();
  return h("div", { class: "pager stack" }, content, nav);
}
