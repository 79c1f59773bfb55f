/** The audits pages, and the way from a finding into its document. */

/** @import { Api } from "../api/client.js" */
/** @import { OpenedFindings } from "../api/schema.js" */
/** @import { Session } from "../pages/session.js" */

import { path } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { announce, notice } from "../ui/states.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} main
 * @param {Session} session
 */
export async function show(main, session) {
  const id = location.pathname.split("/")[2] ?? "";
  const [view] = await Promise.all([viewOf(id), loadStyles()]);
  const page = h("div", { class: "page audits" });
  fill(main, page);
  await view.show(page, session, id);
}

/**
 * The audit's findings in a document as it is now.
 *
 * @param {Api} api
 * @param {string} documentId
 * @param {URLSearchParams} query `audit`, and perhaps the `finding` to start at.
 * @param {HTMLElement} outlet Where it says that the finding has gone.
 * @returns {Promise<OpenedFindings>}
 */
export async function openFinding(api, documentId, query, outlet) {
  const opening = { document_id: documentId, finding_id: query.get("finding") };
  const found = await api.call("POST", path`/audits/${query.get("audit") ?? ""}/open`, opening);
  if (opening.finding_id && found.focus === null) {
    announce(t("alreadyResolved"));
    fill(outlet, notice("info", t("alreadyResolved")));
  }
  return found;
}

/**
 * @param {string} id
 * @returns {Promise<{show(page: HTMLElement, session: Session, id: string): Promise<void>}>}
 */
function viewOf(id) {
  if (!id) return import("./list.js");
  const isForm = id === "new" || new URLSearchParams(location.search).has("edit");
  return isForm ? import("./form.js") : import("./audit.js");
}

function loadStyles() {
  const href = new URL("audits.css", import.meta.url).href;
  return new Promise((settle) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}
