/** Calls to the add-on's script, as promises that fail with a `Problem`. */

/** @import { Actions, Outcome, Runner } from "./wire.js" */

import { Problem } from "../ui/problem.js";
import { t } from "./strings.js";

export class Script {
  #runner;
  #account;

  /**
   * @param {Runner} runner
   * @param {string} account Who opened the sidebar.
   */
  constructor(runner, account) {
    this.#runner = runner;
    this.#account = account;
  }

  /**
   * @template {keyof Actions} Name
   * @param {Name} name
   * @param {Actions[Name]["argument"]} argument
   * @returns {Promise<Actions[Name]["value"]>}
   */
  async call(name, argument) {
    /** @type {Outcome<Actions[Name]["value"]>} */
    const outcome = await new Promise((resolve, reject) =>
      this.#runner
        .withSuccessHandler(resolve)
        .withFailureHandler((error) => reject(this.#explain(error?.message ?? "")))
        .serveSidebar(this.#account, name, argument),
    );
    if ("failure" in outcome) throw this.#problem(outcome.failure);
    return outcome.value;
  }

  /**
   * Google's messages come in the user's language, so only what is never translated is looked for.
   *
   * @param {string} reason
   */
  #explain(reason) {
    if (reason.includes("PERMISSION_DENIED")) return this.#problem("SEVERAL_ACCOUNTS");
    if (reason.includes("googleapis.com/auth/")) return this.#problem("MISSING_SCOPE");
    return this.#problem("SCRIPT_FAILED", reason.replace(/\.$/, ""));
  }

  /** @param {Parameters<typeof t>[0]} code */
  #problem(code, reason = "") {
    return new Problem(t(code, { account: this.#account, reason }), { code });
  }
}
