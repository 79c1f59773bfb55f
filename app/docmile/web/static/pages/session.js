/** The signed-in person, known by a cookie. */

/** @import { Connection } from "../api/client.js" */
/** @import { Me } from "../api/schema.js" */

import { Api } from "../api/client.js";
import { Problem } from "../ui/problem.js";

/**
 * @typedef {object} Session
 * @property {Me} me
 * @property {Api} api
 * @property {Connection} connection
 */

/** Signs in, and comes back to this page. */
export function signInUrl() {
  const here = new URL(location.href);
  here.searchParams.delete("error");
  return `/auth/login?${new URLSearchParams({ next: here.pathname + here.search })}`;
}

/** @returns {Promise<Session | null>} Null when nobody is signed in. */
export async function openSession() {
  const me = await whoAmI();
  if (!me) return null;
  /** @type {Connection} */
  const connection = {
    baseUrl: "",
    signInUrl: signInUrl(),
    async credentials(renew) {
      // Signing in again in another tab changes the token.
      const again = renew && (await whoAmI());
      if (again && again.email === me.email) me.csrf_token = again.csrf_token;
      return { "X-CSRF-Token": me.csrf_token ?? "" };
    },
  };
  return { me, connection, api: new Api(connection) };
}

/** @returns {Promise<Me | null>} */
async function whoAmI() {
  try {
    return await new Api({ baseUrl: "", credentials: async () => ({}) }).call("GET", "/me");
  } catch (error) {
    if (error instanceof Problem && error.status === 401) return null;
    throw error;
  }
}
