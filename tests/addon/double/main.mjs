/**
 * Runs the add-on's own files as Apps Script would, for a test that talks to it in lines of JSON.
 * The test also plays Google: tokens and `UrlFetchApp` are questions put back to it.
 */

import { readdirSync, readFileSync, readSync, writeSync } from "node:fs";
import { createContext, Script } from "node:vm";
import { Editor } from "./editor.mjs";

const FOLDER = new URL("../../../addon_apps_script/", import.meta.url);
const source = (name) => readFileSync(new URL(name, FOLDER), "utf8");
const SCRIPTS = readdirSync(FOLDER).filter((name) => name.endsWith(".js"));
const EXAMPLE_URL = /".*"/.exec(source("backend.js"))[0].slice(1, -1);
const NAMES = new Proxy({}, { get: (_, name) => name });

let editor, state, ui, context;

const services = {
  console: { warn() {} },
  DocumentApp: {
    ElementType: NAMES,
    getActiveDocument: () => authorised(editor).document,
    getUi: () => ({
      createAddonMenu() {
        const items = [];
        const menu = {
          addItem: (...item) => (items.push(item), menu),
          addToUi: () => (ui.menu = items),
        };
        return menu;
      },
      showSidebar: (output) => authorised((ui.sidebar = output.html)),
    }),
  },
  HtmlService: {
    createTemplateFromFile: (name) => ({
      evaluate() {
        const escape = (text) => text.replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
        const html = source(`${name}.html`).replace(/<\?= (\w+) \?>/g, (_, key) =>
          escape(this[key]),
        );
        return { setTitle: () => ({ html }) };
      },
    }),
  },
  Session: {
    getActiveUserLocale: () => state.locale,
    getEffectiveUser: () => authorised({ getEmail: () => state.account }),
  },
  ScriptApp: {
    AuthMode: NAMES,
    AuthorizationStatus: NAMES,
    requireAllScopes: () => authorised(),
    getAuthorizationInfo: () => ({
      getAuthorizationStatus: () => (state.consented ? "NOT_REQUIRED" : "REQUIRED"),
    }),
    getIdentityToken: () => authorised(ask("identity_token", state.account)),
    getOAuthToken: () => authorised(ask("access_token", state.account, state.scopes ?? null)),
  },
  UrlFetchApp: {
    fetch(url, options) {
      const { urlFetchWhitelist } = JSON.parse(configured("appsscript.json"));
      if (!urlFetchWhitelist.some((prefix) => url.startsWith(prefix)))
        throw new Error("Not allowed.");
      const reply = ask("fetch", authorised(url), options);
      if (!reply) throw new Error(`Address unavailable: ${url}`);
      if (reply.status >= 400 && !options.muteHttpExceptions) throw new Error("Request failed.");
      return { getResponseCode: () => reply.status, getContentText: () => reply.text };
    },
  },
};

const commands = {
  start(initial) {
    [state, ui, context] = [initial, {}, createContext({ ...services })];
    for (const name of SCRIPTS)
      new Script(configured(name), { filename: name }).runInContext(context);
  },
  set: (changes) => void Object.assign(state, changes),
  open: (json, behaviour) => void (editor = new Editor(json, behaviour)),
  act: (name, details) => editor[name](details),
  shown: () => editor.shown,
  ui: () => ui,
  run(name, ...values) {
    if (state.breakdown) throw new Error(state.breakdown);
    return context[name.endsWith("_") ? undefined : name](...values);
  },
};

function configured(name) {
  return source(name).replace(EXAMPLE_URL, state.backend);
}

function authorised(value) {
  if (!state.consented) throw new Error("Authorization is required to perform that action.");
  return value;
}

function ask(question, ...values) {
  send({ question, values });
  return receive();
}

function send(message) {
  let bytes = Buffer.from(`${JSON.stringify(message)}\n`);
  while (bytes.length) bytes = bytes.subarray(writeSync(1, bytes));
}

/** The two sides take turns, so a chunk that ends a line ends the message. */
function receive() {
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== 10) {
    const chunk = Buffer.allocUnsafe(65536);
    const size = readSync(0, chunk);
    if (!size) process.exit();
    chunks.push(chunk.subarray(0, size));
  }
  return JSON.parse(Buffer.concat(chunks));
}

for (;;) {
  const [name, ...values] = receive();
  try {
    send({ value: commands[name](...values) ?? null });
  } catch (error) {
    send({ error: error.message, stack: error.stack });
  }
}
