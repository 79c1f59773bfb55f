/** What a view shows while it waits, when it has nothing, when it has too much, and on failure. */

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { language, relativeTime } from "./i18n.js";
import { icon } from "./icons.js";
import { Problem } from "./problem.js";
import { t } from "./strings.js";

const PAGE_SIZE = 40;

const announcer = h("div", { class: "visually-hidden", role: "status" });
document.body.append(announcer);

/**
 * Tells a screen reader what has just happened.
 *
 * @param {string} text
 */
export function announce(text) {
  announcer.replaceChildren(h("p", {}, text));
}

/**
 * @param {"info" | "success" | "warning" | "error"} tone
 * @param {...(Child | Child[])} children
 */
export function notice(tone, ...children) {
  return h(
    "div",
    { class: `notice ${tone}`, role: tone === "error" && "alert" },
    icon(tone === "success" ? "check" : tone),
    h("div", {}, ...children),
  );
}

/**
 * @param {string} label
 * @param {string} [tone]
 */
export function badge(label, tone = "") {
  return h("span", { class: `badge ${tone}` }, label);
}

/**
 * What to tell a person about anything that was thrown. A bug also goes to the console.
 *
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  reportError(error);
  return t("unexpected");
}

/**
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function errorNotice(error, retry) {
  const href = error instanceof Problem && error.signInUrl;
  const remedy = href
    ? h("a", { class: "button small", href }, t("reconnect"))
    : retry && button(t("retry"), retry, { class: "small" });
  return notice("error", h("p", {}, explain(error)), remedy);
}

/**
 * Runs an action, and shows its failure in `outlet`.
 *
 * @param {HTMLElement} outlet
 * @param {() => unknown} action
 */
export async function attempt(outlet, action) {
  fill(outlet);
  try {
    await action();
  } catch (error) {
    fill(outlet, errorNotice(error));
    outlet.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Fills `outlet` with a placeholder, then with the content, or with the failure and a way to retry.
 *
 * @param {HTMLElement} outlet
 * @param {() => Promise<Child | Child[]>} content
 */
export async function load(outlet, content) {
  fill(outlet, skeleton());
  try {
    fill(outlet, await content());
  } catch (error) {
    fill(
      outlet,
      errorNotice(error, () => load(outlet, content)),
    );
  }
}

export function skeleton(lines = 3) {
  return h(
    "div",
    { class: "skeleton", role: "status" },
    h("span", { class: "visually-hidden" }, t("loading")),
    Array.from({ length: lines }, () => h("div")),
  );
}

/**
 * @param {IconName} name
 * @param {string} title
 * @param {string} text
 * @param {...(Child | Child[])} children
 */
export function emptyState(name, title, text, ...children) {
  return h(
    "div",
    { class: "empty" },
    h("div", { class: "emblem" }, icon(name)),
    h("h2", {}, title),
    h("p", {}, text),
    ...children,
  );
}

/**
 * A list that builds its rows a page at a time, so that thousands cost no more than a few.
 *
 * @template Item
 * @param {readonly Item[]} items
 * @param {(item: Item) => HTMLLIElement} row
 * @param {number} [atLeast] How many must be there from the start.
 */
export function pagedList(items, row, atLeast = 0) {
  const list = h("ul", { class: "rows" });
  const more = h("div", { class: "more" });
  let shown = 0;
  function extend() {
    list.append(...items.slice(shown, (shown += PAGE_SIZE)).map(row));
    const count = items.length - shown;
    fill(more, count > 0 && button(t("showMore", { count }), extend, { class: "quiet small" }));
  }
  do extend();
  while (shown < atLeast);
  return h("div", {}, list, more);
}

/**
 * A moment as "5 minutes ago", with the full date as its tooltip.
 *
 * @param {string} datetime ISO 8601.
 */
export function timeAgo(datetime) {
  const moment = new Date(datetime);
  return h("time", { datetime, title: moment.toLocaleString(language) }, relativeTime(moment));
}
