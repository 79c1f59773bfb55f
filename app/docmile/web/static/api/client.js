/** Calls to the HTTP API. Every failure is thrown as a `Problem` in the interface's language. */

import { language } from "../ui/i18n.js";
import { Problem } from "../ui/problem.js";
import { t } from "../ui/strings.js";
import { readEvents } from "./events.js";

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {Record<string, string>} headers
 * @property {string | Blob} [body] JSON, or an uploaded file.
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} Connection
 * @property {string} baseUrl The service's address, with no final slash.
 * @property {(renew: boolean) => Promise<Record<string, string>>} credentials Headers that identify
 *   the user. If they are refused they are asked for once more, with `renew`.
 * @property {(url: string, request: Request) => Promise<Response>} [transport] Instead of `fetch`.
 * @property {string} [signInUrl] Offered to someone whose credentials are refused.
 */

/**
 * A tag for paths, which escapes what is put in them: path`/documents/${id}`.
 *
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export class Api {
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
   * @param {string} route Under `/api/v1`, unless it is one of `/auth/`.
   * @param {object} [body]
   * @returns {Promise<any>} The reply's JSON, or null if it has none.
   */
  async call(method, route, body) {
    return jsonOf(await this.#send(method, route, body, "application/json"));
  }

  /**
   * Posts a request whose reply may come as events, and resolves to its result either way.
   *
   * @param {string} route
   * @param {object} body
   * @param {(event: any) => void} onEvent Gets each event before the result, with its `type`.
   * @param {AbortSignal} signal
   * @returns {Promise<any>}
   */
  async stream(route, body, onEvent, signal) {
    const response = await this.#send("POST", route, body, "text/event-stream", signal);
    const streamed = response.headers.get("Content-Type")?.startsWith("text/event-stream");
    if (!streamed || !response.body) return jsonOf(response);
    try {
      for await (const { name, data } of readEvents(response.body)) {
        if (name === "result") return data;
        if (name === "error") throw this.#refusal(data.error);
        onEvent({ ...data, type: name });
      }
    } catch (error) {
      // A body that breaks off is reported as a TypeError.
      if (!(error instanceof TypeError)) throw error;
    }
    throw new Problem(t("interrupted"));
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {object | undefined} body
   * @param {string} accept
   * @param {AbortSignal} [signal]
   */
  async #send(method, route, body, accept, signal) {
    /** @type {Request} */
    const request = { method, signal, headers: { Accept: accept, "Accept-Language": language } };
    if (body) {
      const isFile = body instanceof Blob;
      request.body = isFile ? body : JSON.stringify(body);
      request.headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
    }
    const url = route.startsWith("/auth/") ? route : `/api/v1${route}`;
    try {
      return await this.#exchange(url, request, false);
    } catch (error) {
      const outdated =
        error instanceof Problem && (error.status === 401 || error.code === "CSRF_FAILED");
      if (!outdated) throw error;
      return this.#exchange(url, request, true);
    }
  }

  /**
   * @param {string} url
   * @param {Request} request
   * @param {boolean} renew
   */
  async #exchange(url, request, renew) {
    const { baseUrl, transport = fetch } = this.#connection;
    const headers = { ...request.headers, ...(await this.#connection.credentials(renew)) };
    const response = await transport(baseUrl + url, { ...request, headers }).catch((error) => {
      throw error instanceof TypeError ? new Problem(t("unreachable")) : error;
    });
    if (response.ok) return response;
    const { error } = (await jsonOf(response)) ?? {};
    throw error?.message ? this.#refusal(error, response.status) : badReply(response);
  }

  /**
   * @param {{code: string, message: string}} error
   * @param {number} [status]
   */
  #refusal({ code, message }, status) {
    const curable = status === 401 || code === "GRANT_REVOKED" || code === "MISSING_SCOPE";
    const signInUrl = curable ? this.#connection.signInUrl : undefined;
    return new Problem(message, { code, status, signInUrl });
  }
}

/** @param {Response} response */
async function jsonOf(response) {
  if (response.status === 204) return null;
  return response.json().catch(() => Promise.reject(badReply(response)));
}

/** @param {Response} response */
function badReply({ status }) {
  return new Problem(t("badReply", { status }), { status });
}
