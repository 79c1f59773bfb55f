/** The bar above every page: the sections, and the account's menu. */

/** @import { Session } from "./session.js" */

import { button, confirmDialog, menu } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { forgetAll } from "../ui/preferences.js";
import { announce, attempt, notice } from "../ui/states.js";
import { languageSwitch, wordmark } from "./chrome.js";
import { showSignIn } from "./sign-in.js";
import { t } from "./strings.js";

const SECTIONS = /** @type {const} */ ([
  { key: "documents", href: "/", icon: "document", paths: /^\/(d\/|$)/ },
  { key: "audits", href: "/audits", icon: "chart", paths: /^\/audits/ },
  { key: "houseStyle", href: "/style", icon: "book", paths: /^\/style/ },
]);

/**
 * @param {Session} session
 * @param {HTMLElement} root Gets the sign-in page once the person has left.
 * @param {HTMLElement} outlet Where a failure is shown.
 */
export function topBar(session, root, outlet) {
  const links = SECTIONS.map(({ key, href, icon: name, paths }) => {
    const props = {
      href,
      "aria-label": t(key),
      "aria-current": paths.test(location.pathname) && "page",
    };
    return h("a", { class: "button quiet", ...props }, icon(name), h("span", {}, t(key)));
  });
  return h(
    "header",
    { class: "top-bar" },
    wordmark(),
    h("nav", { "aria-label": t("sections") }, links),
    accountMenu(session, root, outlet),
  );
}

/**
 * @param {Session} session
 * @param {HTMLElement} root
 * @param {HTMLElement} outlet
 */
function accountMenu({ api, me }, root, outlet) {
  async function signOut() {
    await api.call("POST", "/auth/logout");
    forgetAll();
    location.assign("/");
  }

  async function erase() {
    const question = { title: t("eraseTitle"), text: t("eraseText"), action: t("eraseAction") };
    if (!(await confirmDialog(question))) return;
    /** @type {{warnings: {message: string}[]}} */
    const { warnings } = await api.call("DELETE", "/me");
    forgetAll();
    history.replaceState(null, "", "/");
    showSignIn(
      root,
      notice("success", t("erased")),
      ...warnings.map(({ message }) => notice("warning", message)),
    );
    announce(t("erased"));
  }

  const [initial = ""] = me.email;
  return menu(
    h(
      "button",
      { type: "button", class: "avatar", title: me.email, "aria-label": t("account") },
      initial,
    ),
    h(
      "div",
      { class: "whoami" },
      h("strong", {}, me.email),
      h("p", { class: "hint" }, me.offline ? t("noModel") : t("model", { name: me.model })),
    ),
    languageSwitch(),
    button(t("signOut"), () => attempt(outlet, signOut), { icon: "leave", class: "quiet row" }),
    button(t("erase"), () => attempt(outlet, erase), { icon: "trash", class: "quiet row erase" }),
  );
}
