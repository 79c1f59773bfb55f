/** Every address loads this module, which shows the page that the address names. */

/** @import { Session } from "./session.js" */

import { fill, h } from "../ui/dom.js";
import { language } from "../ui/i18n.js";
import { errorNotice, notice, skeleton } from "../ui/states.js";
import { openSession } from "./session.js";
import { showSignIn } from "./sign-in.js";
import { topBar } from "./top-bar.js";

/** @returns {Promise<{show(main: HTMLElement, session: Session): Promise<void>}>} */
function pageAt(path = location.pathname) {
  if (/^\/d\/[^/]+$/.test(path)) return import("./document.js");
  if (/^\/audits(\/[^/]+)?$/.test(path)) return import("../audits/index.js");
  if (path === "/style") return import("../style/index.js");
  return import("./home.js");
}

/** The server leaves the reason in the page, in every language, when sign-in or an address fails. */
function failure() {
  const meta = document.querySelector(`meta[name="failure"][lang="${language}"]`);
  return meta && notice("error", meta.getAttribute("content"));
}

const root = document.body.appendChild(h("div", { class: "app" }));

try {
  const session = await openSession();
  if (session) {
    const main = h("main", {}, h("div", { class: "page" }, skeleton()));
    const banner = h("div", { class: "banner" }, failure());
    fill(root, topBar(session, root, banner), banner, main);
    await (await pageAt()).show(main, session);
  } else {
    showSignIn(root, failure());
  }
} catch (error) {
  fill(
    root,
    h(
      "main",
      { class: "page" },
      errorNotice(error, () => location.reload()),
    ),
  );
}
