/** Line icons on a 24-unit grid, each one path. They are decoration: the control has the name. */

const CIRCLE = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

const PATHS = {
  arrow: "M5 12h14M13 6l6 6-6 6",
  back: "M19 12H5M11 6l-6 6 6 6",
  bolt: "M13 3L5 13.5h6L10.5 21 19 10.5h-6z",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5zM12 6.5v13",
  bookmark: "M6.5 4h11v16.5L12 16.5l-5.5 4z",
  chart: "M4 4v16h16M8 15l3.5-4.5 3 2.5L19 7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  chevron: "M6 9.5l6 6 6-6",
  clock: `${CIRCLE}M12 7.5V12l3 2`,
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  comment:
    "M6 4.5h12a2 2 0 0 1 2 2V14a2 2 0 0 1-2 2h-7l-4.5 4v-4H6a2 2 0 0 1-2-2V6.5a2 2 0 0 1 2-2z",
  copy: "M10.5 8.5H18a2 2 0 0 1 2 2V18a2 2 0 0 1-2 2h-7.5a2 2 0 0 1-2-2v-7.5a2 2 0 0 1 2-2zM4.5 15V6.5a2 2 0 0 1 2-2H15",
  document:
    "M13.5 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8.5zM13.5 3v5.5H19M9 13h6M9 16.5h4",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  error: `${CIRCLE}M12 7.5v5.5M12 16.4v.1`,
  external: "M14 4.5h5.5V10M19.5 4.5L11 13M18 14v4a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2h4",
  folder: "M3.5 7a2 2 0 0 1 2-2h4l2 2.5h7a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2z",
  globe: `${CIRCLE}M3 12h18M12 3c5 5 5 13 0 18M12 3c-5 5-5 13 0 18`,
  info: `${CIRCLE}M12 11v5.5M12 7.6v.1`,
  leave: "M10 4H6a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h4M10 12h10M16 8l4 4-4 4",
  link: "M10 14a4 4 0 0 0 5.7 0l3.1-3.1a4 4 0 0 0-5.7-5.7L12 6.3M14 10a4 4 0 0 0-5.7 0l-3.1 3.1a4 4 0 0 0 5.7 5.7l1.1-1.1",
  list: "M9 6.5h11M9 12h11M9 17.5h7M4.5 6.5h.1M4.5 12h.1M4.5 17.5h.1",
  logo: "M4.5 3.5h7a8.5 8.5 0 0 1 0 17h-7zM8.5 12.2l2.5 2.5 4.5-5.2",
  pause: "M8.5 5v14M15.5 5v14",
  pen: "M4 20l1-4.5L16 4.5a2.1 2.1 0 0 1 3 0l.5.5a2.1 2.1 0 0 1 0 3L8.5 19zM14 6.5l3.5 3.5",
  play: "M7.5 5v14L19 12z",
  plus: "M12 5v14M5 12h14",
  redo: "M15.5 4.5L20 9l-4.5 4.5M20 9H9.5a5.25 5.25 0 0 0 0 10.5H14",
  refresh: "M19.5 13a7.6 7.6 0 1 1-2-6.3L20 9M20 4v5h-5",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  selection: "M9 4h6M9 20h6M12 4v16M7.5 8H4v8h3.5M16.5 8H20v8h-3.5",
  send: "M12 19V5M6 11l6-6 6 6",
  shield: "M12 3l7.5 3v6c0 4.5-3 7.5-7.5 9-4.5-1.5-7.5-4.5-7.5-9V6zM9 12l2.2 2.2L15.2 10",
  stop: "M7.5 7.5h9v9h-9z",
  thumb:
    "M7 11l4-8c2 0 3 1.5 2.5 3.5L13 9h5.5a2 2 0 0 1 2 2.4l-1.4 7a2 2 0 0 1-2 1.6H7zM7 11H3.5v9H7",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  undo: "M8.5 4.5L4 9l4.5 4.5M4 9h10.5a5.25 5.25 0 0 1 0 10.5H10",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.2v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

const SVG = "http://www.w3.org/2000/svg";

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
