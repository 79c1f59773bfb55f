/** What the sidebar may ask of the script. Names that end in `_` cannot be called from a page. */

/** @import * as Wire from "../app/docmile/web/static/sidebar/wire.js" */

/**
 * The sidebar's one way in. A failure that it can explain is returned as a code, because Google
 * translates and rewords the messages of exceptions.
 *
 * @template {keyof Wire.Actions} Name
 * @param {string} account Who opened the sidebar. With several accounts signed in, Google may run
 *   the call as another.
 * @param {Name} name
 * @param {Wire.Actions[Name]["argument"]} argument
 * @returns {Wire.Outcome<Wire.Actions[Name]["value"]>}
 */
function serveSidebar(account, name, argument) {
  const consent = ScriptApp.getAuthorizationInfo(ScriptApp.AuthMode.FULL).getAuthorizationStatus();
  if (consent === ScriptApp.AuthorizationStatus.REQUIRED) return { failure: "MISSING_SCOPE" };
  if (Session.getEffectiveUser().getEmail() !== account) return { failure: "SEVERAL_ACCOUNTS" };
  /** @type {Wire.Handlers} */
  const handlers = { tokens: tokens_, relay: relay_, selection: selection_, reveal: reveal_ };
  return handlers[name](argument);
}

/** @returns {Wire.Outcome<Wire.Tokens>} */
function tokens_() {
  return { value: { identity: ScriptApp.getIdentityToken(), access: ScriptApp.getOAuthToken() } };
}

/**
 * Calls the API for a page that cannot. Redirects are not followed, since they would get the tokens.
 *
 * @param {Wire.Relayed} request
 * @returns {Wire.Outcome<Wire.Reply>}
 */
function relay_({ url, method, headers, body }) {
  if (!url.startsWith(`${BACKEND_URL}/api/v1/`)) return { failure: "UNREACHABLE" };
  const { "Content-Type": contentType, ...others } = headers;
  try {
    const response = UrlFetchApp.fetch(url, {
      method: /** @type {GoogleAppsScript.URL_Fetch.HttpMethod} */ (method.toLowerCase()),
      headers: others,
      ...(body ? { contentType, payload: body } : {}),
      followRedirects: false,
      muteHttpExceptions: true,
    });
    return {
      value: { status: response.getResponseCode(), body: response.getContentText("UTF-8") },
    };
  } catch (error) {
    console.warn(String(error));
    return { failure: "UNREACHABLE" };
  }
}
