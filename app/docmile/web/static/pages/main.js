/** Every address loads this module, which shows the page that the address names. */

/** @import { Session } from "./session.js" */

import { fill, h } from "../ui/dom.js";
import { language } from "../ui/i18n.js";
import { errorNotice, notice } from "../ui/states.js";
import { openSession } from "./session.js";
import { showSignIn } from "./sign-in.js";
import { topBar } from "./top-bar.js";

/** @returns {Promise<{show(main: HTMLElement, session: Session): Promise<void>}>} */
function pageAt(path = location.pathname) {
  if (path.startsWith("/d/")) return import("./document.js");
  if (path.startsWith("/audits")) return import("../audits/index.js");
  if (path.startsWith("/style")) return import("../style/index.js");
  return import("./home.js");
}

/** The server leaves the reason in the page, in every language, after a sign-in that failed. */
function signInFailure() {
  const meta = document.querySelector(`meta[name="sign-in-error"][lang="${language}"]`);
  return meta && notice("error", meta.getAttribute("content"));
}

const root = document.body.appendChild(h("div", { class: "app" }));

try {
  const session = await openSession();
  if (session) {
    const main = h("main");
    const banner = h("div", { class: "banner" }, signInFailure());
    fill(root, topBar(session, root, banner), banner, main);
    await (await pageAt()).show(main, session);
  } else {
    showSignIn(root, signInFailure());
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
