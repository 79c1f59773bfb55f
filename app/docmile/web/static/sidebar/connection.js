/** How the sidebar reaches the API: with the script's tokens, directly or through the script. */

/** @import { Connection, Request } from "../api/client.js" */
/** @import { Script } from "./script.js" */
/** @import { Tokens } from "./wire.js" */

import { Problem } from "../ui/problem.js";
import { t } from "./strings.js";

// Google does not say how long its tokens have left, and one must outlast a long instruction.
const TOKEN_MILLISECONDS = 5 * 60_000;
const PROBE_MILLISECONDS = 15_000;

/**
 * @param {string} baseUrl
 * @param {Script} script
 * @returns {Connection}
 */
export function connect(baseUrl, script) {
  return { baseUrl, credentials: credentialsFrom(script), transport: transportTo(baseUrl, script) };
}

/** @param {Script} script */
function credentialsFrom(script) {
  /** @type {Promise<Tokens> | null} */
  let tokens = null;
  let staleAt = 0;
  /** @param {boolean} renew */
  return async (renew) => {
    if (renew || !tokens || Date.now() > staleAt) {
      staleAt = Date.now() + TOKEN_MILLISECONDS;
      tokens = script.call("tokens", null);
      tokens.catch(() => (tokens = null));
    }
    const { identity, access } = await tokens;
    return { Authorization: `Bearer ${identity}`, "X-Google-Access-Token": access };
  };
}

/**
 * A request that failed one way may have arrived all the same, so it is never sent the other way.
 * The way is chosen with a harmless request instead, and chosen again after any failure.
 *
 * @param {string} baseUrl
 * @param {Script} script
 */
function transportTo(baseUrl, script) {
  /** @type {Promise<boolean> | null} */
  let isDirect = null;
  /** @type {(url: string, request: Request) => Promise<Response>} */
  return async (url, request) => {
    isDirect ??= answers(`${baseUrl}/api/v1/me`, request.headers);
    try {
      const response = await ((await isDirect)
        ? direct(url, request)
        : relayed(script, url, request));
      return await inSidebarTerms(response);
    } catch (error) {
      if (!request.signal?.aborted) isDirect = null;
      throw error;
    }
  };
}

/**
 * @param {string} url
 * @param {Record<string, string>} headers
 */
function answers(url, headers) {
  const signal = AbortSignal.timeout(PROBE_MILLISECONDS);
  return direct(url, { method: "GET", headers, signal }).then(
    () => true,
    () => false,
  );
}

/**
 * @param {string} url
 * @param {Request} request
 */
function direct(url, request) {
  return fetch(url, { ...request, credentials: "omit" });
}

/**
 * Apps Script delivers only whole responses, so events are not asked for.
 *
 * @param {Script} script
 * @param {string} url
 * @param {Request} request
 */
async function relayed(script, url, { method, headers, body }) {
  const reply = await script.call("relay", {
    url,
    method,
    headers: { ...headers, Accept: "application/json" },
    body: body ? await new Blob([body]).text() : null,
  });
  return new Response(reply.body || null, { status: reply.status });
}

/**
 * The API's cure for a missing scope is to sign in again, which a sidebar does in another way.
 *
 * @param {Response} response
 */
async function inSidebarTerms(response) {
  if (response.status !== 403) return response;
  const code = await response
    .clone()
    .json()
    .then(
      (reply) => reply?.error?.code,
      () => null,
    );
  if (code === "MISSING_SCOPE") throw new Problem(t(code), { code });
  return response;
}
