/** Line icons on a 24 unit grid. They are decoration: the control carries the name. */

export const ICONS = {
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 20.5h4",
  bot: "M5 9h14v10H5zM12 9V5h.01M9 13v2M15 13v2M2 13v2M22 13v2",
  bulb: "M9 17v-2a6.5 6.5 0 1 1 6 0v2zM10 20.5h4",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5q0 5 3.7 5.2M17 6h3.5q0 5-3.7 5.2M12 15v3M8 21l1-3h6l1 3z",
  eye: "M2 12q10-13 20 0q-10 13-20 0M12 10a2 2 0 1 0 .01 0",
  key: "M8 10a4.5 4.5 0 1 0 .01 0M11.5 11.5L20 3M16 7l3 3M19 4l2 2",
  more: "M5 11.5a.5 .5 0 1 0 .01 0M12 11.5a.5 .5 0 1 0 .01 0M19 11.5a.5 .5 0 1 0 .01 0",
  person: "M12 4a4 4 0 1 0 .01 0M4.5 21a7.5 6 0 0 1 15 0",
  menu: "M4 6h16M4 12h16M4 18h16",
  book: "M12 6Q8 3 3 5v14q5-2 9 1q4-3 9-1V5q-5-2-9 1v14",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  door: "M13 4H5v16h8M10 12h11M17 8l4 4-4 4",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  people: "M9 5a3 3 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15q3 1 3 5",
  phone: "M7 3h10v18H7zM12 17.5h.01",
  pause: "M9 5v14M15 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  plus: "M12 5v14M5 12h14",
  podium: "M9 20V6h6v14M9 11H3v9h18v-6h-6",
  shield: "M12 3l8 3v6q0 6-8 9q-8-3-8-9V6zM9 12l2 2 4-4",
  tables: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  undo: "M8 5L4 9l4 4M4 9h11a5 5 0 0 1 0 10h-5",
  tv: "M3 5h18v12H3zM8 21h8M12 17v4",
  speaker: "M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4 6 0 12",
};

/** @typedef {keyof typeof ICONS} IconName */
