/** Hosts the assistant panel in the sidebar of Google Docs. The add-on's stub page imports this. */

/** @import { Place } from "../api/schema.js" */
/** @import { Host } from "../panel/host.js" */
/** @import { EditorSelection, EditorTarget, Runner } from "./wire.js" */

import { mountPanel } from "../panel/index.js";
import { fill } from "../ui/dom.js";
import { useLanguage } from "../ui/i18n.js";
import { emptyState, errorNotice } from "../ui/states.js";
import { t } from "../ui/strings.js";
import { connect } from "./connection.js";
import { Script } from "./script.js";

/**
 * Installed add-ons call this whatever the service's version, so its arguments cannot change.
 *
 * @param {HTMLElement} root With `lang`, `data-base-url`, `data-document-id` and `data-account`.
 * @param {Runner} runner
 */
export async function mountSidebar(root, runner) {
  const { baseUrl = "", documentId = "", account = "" } = root.dataset;
  useLanguage([root.lang]);
  const script = new Script(runner, account);
  const connection = connect(baseUrl, script);
  // Nothing works without the script, so its failure takes the place of the whole panel.
  fill(root, emptyState("logo", "Docmile", t("loading")));
  try {
    await connection.credentials(false);
  } catch (error) {
    const retry = () => mountSidebar(root, runner);
    return fill(root, emptyState("logo", "Docmile", "", errorNotice(error, retry)));
  }
  const editor = editorThrough(script, () => panel.selectionChanged());
  const panel = mountPanel(root, { ...connection, ...editor, documentId });
}

/**
 * Clearing a selection leaves it in the editor, and sets it aside until another is made.
 *
 * @param {Script} script
 * @param {() => void} selectionChanged
 * @returns {Pick<Host, "selection" | "tab" | "clearSelection" | "reveal">}
 */
function editorThrough(script, selectionChanged) {
  let latest = "";
  let cleared = "";
  /** @type {string | null} */
  let tab = null;
  return {
    async selection() {
      const value = await script.call("selection", null).catch((error) => {
        latest = "";
        throw error;
      });
      tab = value?.tab_id ?? null;
      latest = JSON.stringify(value ?? null);
      if (latest !== cleared) cleared = "";
      return value && !cleared ? { value, text: textOf(value) } : null;
    },
    tab: () => tab,
    clearSelection() {
      cleared = latest;
      selectionChanged();
    },
    async reveal(place) {
      // A host that knows no revision gets every place from `/locate`, which adds `editor`.
      await script.call("reveal", /** @type {Place & {editor: EditorTarget}} */ (place).editor);
      selectionChanged();
    },
  };
}

/** @param {EditorSelection} selection */
function textOf({ paragraphs }) {
  const texts = paragraphs.map(({ text, start, end }) => text.slice(start, end));
  return texts.join("\n").replace(/[\ufffc\ue000-\uf8ff]/g, "▫");
}
