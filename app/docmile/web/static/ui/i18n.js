/** The interface's language, and wordings, numbers and times in it. */

import { recall } from "./preferences.js";

export const LANGUAGES = { ca: "Català", es: "Español", en: "English" };

/** @typedef {keyof typeof LANGUAGES} Language */
/** @typedef {string | [one: string, other: string]} Wording A pair is chosen from by `count`. */

/** @type {Language} */
export let language = "en";

/**
 * Speaks the first of these locales that Docmile knows. Call it before building anything.
 *
 * @param {readonly (string | null)[]} locales
 */
export function useLanguage(locales) {
  const codes = locales.map((locale) => locale?.toLowerCase().split(/[-_]/)[0] ?? "");
  language = /** @type {Language} */ (codes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en");
  document.documentElement.lang = language;
}

useLanguage([recall("language"), ...navigator.languages]);

/**
 * Makes a `t(key, values)` for these wordings. An unknown key or a missing language fails `tsc`.
 *
 * @template {string} Key
 * @param {Record<Key, Record<Language, Wording>>} wordings
 * @returns {(key: Key, values?: Record<string, string | number>) => string}
 */
export function translator(wordings) {
  return (key, values = {}) => {
    const wording = wordings[key][language];
    const text = typeof wording === "string" ? wording : wording[values.count === 1 ? 0 : 1];
    return text.replace(/\{(\w+)\}/g, (_, name) => values[name]?.toLocaleString(language) ?? "");
  };
}

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const SECONDS_IN = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];

/**
 * "5 minutes ago", "in 2 days".
 *
 * @param {Date} moment
 */
export function relativeTime(moment) {
  const format = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  const seconds = (moment.getTime() - Date.now()) / 1000;
  const [unit, size] = SECONDS_IN.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 60];
  return format.format(Math.trunc(seconds / size), unit);
}
