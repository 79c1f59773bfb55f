/** What every page shows, whether or not someone is signed in. */

import { h } from "../ui/dom.js";
import { language, LANGUAGES } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { remember } from "../ui/preferences.js";
import { t } from "./strings.js";

export function wordmark() {
  return h(
    "a",
    { class: "wordmark", href: "/", "aria-label": "Docmile" },
    icon("logo"),
    h("span", {}, "Docmile"),
  );
}

export function languageSwitch() {
  const options = Object.entries(LANGUAGES).map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === language }, name),
  );
  const select = h("select", { "aria-label": t("language") }, options);
  select.onchange = () => {
    remember("language", select.value);
    location.reload();
  };
  return h("div", { class: "language" }, icon("globe"), select);
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Docmile`;
}
