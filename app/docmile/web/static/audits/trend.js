/** Findings from run to run, as a chart and as a table that says the same. */

/** @import { Child } from "../ui/dom.js" */
/** @import { RunView } from "../api/schema.js" */

import { h } from "../ui/dom.js";
import { language } from "../ui/i18n.js";
import { dateAndTime, documentCount } from "./status.js";
import { t } from "./strings.js";

const LABELS = /** @type {const} */ ({
  open: "openFindings",
  errors: "errors",
  new: "newFindings",
  resolved: "resolvedFindings",
});
const TABULATED = /** @type {const} */ (["open", "errors", "new", "resolved"]);
const PLOTTED = /** @type {const} */ (["open", "errors", "new"]);
const GRID_STEPS = 4;

/** @param {RunView[]} runs The newest first. */
export function trend(runs) {
  const finished = runs.filter(({ measured }) => measured).reverse();
  const [first, last] = [finished[0], finished.at(-1)];
  return h(
    "div",
    { class: "card stack trend" },
    first && last && first !== last
      ? [legend(), chart(finished, first, last)]
      : h("p", { class: "hint" }, t("trendLater")),
    h("details", {}, h("summary", { class: "hint" }, t("runTable")), table(runs)),
  );
}

function legend() {
  const keys = PLOTTED.map((series) => {
    const sample = svg("svg", { class: series }, svg("line", { x2: "100%", y1: 4, y2: 4 }));
    return h("span", {}, sample, t(LABELS[series]));
  });
  return h("div", { class: "legend hint", "aria-hidden": "true" }, keys);
}

/**
 * Positions are percentages, so that the chart takes any width and its text keeps its size.
 *
 * @param {RunView[]} runs
 * @param {RunView} first
 * @param {RunView} last
 */
function chart(runs, first, last) {
  const step = roundStep(Math.max(...runs.map(({ totals }) => totals.open)) / GRID_STEPS);
  /** @param {number} index */
  const x = (index) => `${(100 * index) / (runs.length - 1)}%`;
  /** @param {number} count */
  const y = (count) => `${100 - (100 * count) / (step * GRID_STEPS)}%`;
  const ticks = Array.from({ length: GRID_STEPS + 1 }, (_, index) => index * step);
  const lines = PLOTTED.map((series) => {
    const points = runs.map(({ totals, started_at, warning }, index) => ({
      x: x(index),
      y: y(totals[series]),
      title: `${dateAndTime(started_at)} · ${t(LABELS[series])}: ${number(totals[series])}`,
      partial: Boolean(warning),
    }));
    return svg("g", { class: series }, ...line(points));
  });
  const label = t("trendSummary", {
    count: runs.length,
    from: first.totals.open,
    to: last.totals.open,
  });
  return svg(
    "svg",
    { class: "chart", role: "img", "aria-label": label },
    ...ticks.flatMap((count) => gridLine(y(count), count)),
    svg("text", { y: "100%", dy: 22 }, dateAndTime(first.started_at)),
    svg("text", { x: "100%", y: "100%", dy: 22, class: "end" }, dateAndTime(last.started_at)),
    ...lines,
  );
}

/** @param {{x: string, y: string, title: string, partial: boolean}[]} points */
function line(points) {
  return points.flatMap(({ x, y, title, partial }, index) => {
    const look = partial ? "partial" : "";
    const next = points[index + 1];
    return [
      next && svg("line", { x1: x, y1: y, x2: next.x, y2: next.y }),
      svg("circle", { cx: x, cy: y, r: 3.5, class: look }, svg("title", {}, title)),
    ];
  });
}

/**
 * @param {string} y
 * @param {number} count
 */
function gridLine(y, count) {
  const label = count.toLocaleString(language, { notation: "compact" });
  return [
    svg("line", { x2: "100%", y1: y, y2: y, class: "grid" }),
    svg("text", { x: -10, y, dy: 4, class: "end" }, label),
  ];
}

/**
 * The smallest whole number with one significant digit that is at least this.
 *
 * @param {number} least
 */
function roundStep(least) {
  if (least <= 1) return 1;
  const power = 10 ** Math.floor(Math.log10(least));
  return Math.ceil(least / power) * power;
}

/** @param {RunView[]} runs */
function table(runs) {
  const columns = [t("run"), t("documents"), ...TABULATED.map((name) => t(LABELS[name]))];
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  const rows = runs.map(({ started_at, status, totals, measured, warning }) => {
    const figures = [documentCount(totals), ...TABULATED.map((name) => totals[name])];
    const cells =
      measured
        ? figures.map((figure) => h("td", {}, number(figure)))
        : h("td", { colspan: figures.length }, t(status === "finished" ? "nothingRead" : status));
    const when = [dateAndTime(started_at), measured && warning && ` · ${t("incomplete")}`];
    return h("tr", {}, h("th", { scope: "row" }, when), cells);
  });
  return h(
    "div",
    { class: "scroller", role: "region", tabindex: 0, "aria-label": t("runTable") },
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
  );
}

/** @param {number} figure */
function number(figure) {
  return figure.toLocaleString(language);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}
