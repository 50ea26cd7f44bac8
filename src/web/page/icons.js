// Icons, each a path on a square of 20.

/** @type {Record<string, string>} */
const PATHS = {
  alert: "M10 3l8 14H2zM10 8.5v3.5M10 14.6v.01",
  all: "M3.5 5l5.5 5-5.5 5M11 5l5.5 5-5.5 5",
  back: "M12.5 4.5L7 10l5.5 5.5",
  bulb: "M7.5 14c0-2.5-2.5-3-2.5-6a5 5 0 0110 0c0 3-2.5 3.5-2.5 6zM8 17h4",
  check: "M4 10.5l4 4 8-9",
  compare: "M3 4h5.5v12H3zM11.5 4H17v12h-5.5z",
  cross: "M5 5l10 10M15 5L5 15",
  down: "M5 7.5l5 5 5-5",
  erase: "M7 5h10v10H7l-4.5-5zM10 8l4 4M14 8l-4 4",
  first: "M5 4.5v11M14.5 4.5L9 10l5.5 5.5",
  forth: "M7.5 4.5L13 10l-5.5 5.5",
  help: "M7 7.3a3 3 0 114.5 2.6c-1 .6-1.5 1.1-1.5 2.4M10 15.6v.01",
  info: "M10 9v6M10 5.5v.01",
  last: "M15 4.5v11M5.5 4.5L11 10l-5.5 5.5",
  less: "M4.5 10h11",
  more: "M4.5 10h11M10 4.5v11",
  open: "M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM14.25 11.5V17M11.5 14.25H17",
  pause: "M7 4.5v11M13 4.5v11",
  pencil: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  play: "M6.5 4l9.5 6-9.5 6z",
  print: "M6 7V3h8v4M6 14H3V7h14v7h-3M6 11.5h8V17H6z",
  redo: "M12.5 4L16 7.5 12.5 11M16 7.5H8A4.25 4.25 0 008 16h3",
  release: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M7.5 7.5l5 5M12.5 7.5l-5 5",
  save: "M5.5 3h9v14L10 13.5 5.5 17z",
  several: "M3 3h9v9H3zM15 8h2v9H8v-2",
  step: "M3.5 10h12M11 5l5 5-5 5",
  take: "M10 3v10M6 9l4 4 4-4M4 16.5h12",
  theme: "M16.5 11.5A6.8 6.8 0 018.5 3.5a6.8 6.8 0 108 8z",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6l.7-10.5",
  undo: "M7.5 4L4 7.5 7.5 11M4 7.5h8a4.25 4.25 0 010 8.5H9",
  up: "M5 12.5l5-5 5 5",
};

/** @param {string} name */
export const icon = (name) =>
  `<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d="${PATHS[name]}"/></svg>`;
