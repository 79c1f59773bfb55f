/** A failure that a person can act on, already in their language. Anything else is a bug. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {{code?: string, status?: number, signInUrl?: string}} [details]
   */
  constructor(message, { code, status, signInUrl } = {}) {
    super(message);
    this.code = code;
    this.status = status;
    /** Where to go when signing in again is the cure. */
    this.signInUrl = signInUrl;
  }
}
