/** Sending someone to Google for the access that an audit lacks, and carrying on afterwards. */

/** @import { NewAudit } from "../api/schema.js" */

import { h } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { errorNotice, notice } from "../ui/states.js";
import { t } from "./strings.js";

/**
 * A link through Google's consent page and back to this one.
 *
 * @param {string} label
 * @param {boolean} folders Whether to ask for the wider scope that listing Drive takes.
 * @param {() => void} [onLeave]
 */
export function consentLink(label, folders, onLeave) {
  const query = new URLSearchParams({ ...(folders && { folders: "1" }), next: location.pathname });
  return h("a", { class: "button small", href: `/auth/login?${query}`, onclick: onLeave }, label);
}

/** @param {Pick<NewAudit, "targets">} definition */
export function namesFolders({ targets }) {
  return targets.some((target) => /\/folders\/|\/folderview\b/.test(target));
}

/** @param {string | undefined} code */
export function isDeadGrant(code) {
  return code === "GRANT_REVOKED" || code === "NO_STORED_GRANT";
}

export function driveNotice() {
  return notice("error", h("p", {}, t("needsDrive")), consentLink(t("allowDrive"), true));
}

/**
 * A failure to create, run or resume an audit, with the consent that cures it if there is one.
 *
 * @param {unknown} error
 * @param {boolean} usesDrive Whether a new grant has to cover Drive, as the dead one did.
 */
export function refusalNotice(error, usesDrive) {
  const code = error instanceof Problem ? error.code : undefined;
  if (code === "MISSING_SCOPE") return driveNotice();
  if (isDeadGrant(code)) {
    const link = consentLink(t("reconnect"), usesDrive);
    return notice("error", h("p", {}, t("needsGrant")), link);
  }
  return errorNotice(error);
}
