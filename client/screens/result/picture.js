/** Paints a result for keeping. It holds no link, since a room's link lets people in. */

import { FACES_URL } from "../../kit/avatar.js";
import { h } from "../../kit/dom.js";
import { titleOf } from "../../kit/games.js";
import { direction, isolate, language } from "../../kit/i18n.js";
import { CROWN } from "./podium.jsx";

/**
 * @typedef {object} Subject
 * @property {string} game
 * @property {string} outcome
 * @property {import("./verdict.js").Placed[][]} places
 * @property {boolean} drawn nobody won
 * @property {string[]} lines
 * @property {Date} [date] known only if this page saw the round end
 */
/** @typedef {CanvasRenderingContext2D} Brush */

const WIDTH = 1080;
const MIDDLE = WIDTH / 2;
const MARGIN = 80;
const INNER = WIDTH - 2 * MARGIN;
const [CREAM, GOLD, INK] = ["#f8f3e6", "#ffcf4a", "#2e2317"];
const METALS = ["#f5c542", "#d9dde3", "#dfa06a"];
const FACES_ACROSS = 7;
const BOT_FACE = 40;
const ROW_HEIGHT = 104;

/** @param {Subject} subject */
export async function paintPicture(subject) {
  const faces = h("img", { src: FACES_URL });
  await faces.decode().catch(() => {});
  const canvas = h("canvas", { width: WIDTH });
  const brush = /** @type {Brush} */ (canvas.getContext("2d"));
  // The first painting only finds the height. Setting that wipes it.
  canvas.height = paintContents(brush, subject, faces);
  paintBox(brush, canvas.height);
  paintContents(brush, subject, faces);
  return canvas;
}

/**
 * @param {Brush} brush
 * @param {number} height
 */
function paintBox(brush, height) {
  brush.fillStyle = "#b47c45";
  brush.fillRect(0, 0, WIDTH, height);
  const felt = brush.createRadialGradient(MIDDLE, 260, 60, MIDDLE, 260, height);
  felt.addColorStop(0, "#2c7560");
  felt.addColorStop(1, "#143c2f");
  fillRounded(brush, felt, [24, 24, WIDTH - 48, height - 48], 44);
}

/**
 * Gives the height that it took.
 * @param {Brush} brush
 * @param {Subject} subject
 * @param {HTMLImageElement} faces
 */
function paintContents(brush, subject, faces) {
  const { game, outcome, places, drawn, lines, date } = subject;
  brush.direction = direction;
  brush.textBaseline = "middle";
  let y = paragraph(brush, titleOf(game), 70, font(42, "--font-display"), CREAM);

  const first = places[0] ?? [];
  const size = Math.min(260, INNER / first.length - 16);
  for (const [index, person] of first.entries()) {
    const x = MIDDLE + (index - (first.length - 1) / 2) * (size + 16);
    paintFace(brush, faces, person, [x, y + 90 + size / 2], size);
    if (!drawn) paintCrown(brush, x, y + 104, size / 52);
  }
  y = paragraph(brush, outcome, y + size + 110, font(72, "--font-display"), GOLD) + 24;

  for (const [index, people] of places.entries()) {
    const height = people.length * ROW_HEIGHT;
    fillRounded(brush, "#ffffff1c", [MARGIN, y, INNER, height], 28);
    paintMedal(brush, index + 1, y + height / 2);
    for (const person of people) {
      const middle = y + ROW_HEIGHT / 2;
      paintFace(brush, faces, person, [fromStart(150), middle], 80);
      paintName(brush, isolate(person.name), person.points, middle);
      y += ROW_HEIGHT;
    }
    y += 12;
  }
  for (const line of lines) y = paragraph(brush, line, y + 14, font(36), CREAM);
  const day = date?.toLocaleDateString(language, { dateStyle: "long" });
  const signature = day ? `Your Turn · ${isolate(day)}` : "Your Turn";
  return Math.ceil(paragraph(brush, signature, y + 40, font(30), "#b9d3c6")) + 56;
}

/**
 * @param {number} size
 * @param {string} [token] names the family
 */
function font(size, token = "--font") {
  const family = getComputedStyle(document.documentElement).getPropertyValue(token);
  return { size, css: `600 ${size}px ${family}` };
}

/**
 * Across a row, from the side at which the reader starts.
 * @param {number} distance
 */
function fromStart(distance) {
  return direction === "rtl" ? WIDTH - MARGIN - distance : MARGIN + distance;
}

/**
 * Centred, and broken between words. A word that is too long is squeezed. Gives where it ends.
 * @param {Brush} brush
 * @param {string} text
 * @param {number} top
 * @param {ReturnType<typeof font>} type
 * @param {string} colour
 */
function paragraph(brush, text, top, { size, css }, colour) {
  Object.assign(brush, { font: css, fillStyle: colour, textAlign: "center" });
  /** @type {string[]} */
  const lines = [];
  // A name is one word here, so that the marks which fence it off stay on one line.
  for (const word of text.match(/(?:\u2068.*?\u2069|\S)+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length > 0 && brush.measureText(longer).width <= INNER;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const leading = size * 1.35;
  for (const [index, line] of lines.entries()) {
    brush.fillText(line, MIDDLE, top + (index + 0.5) * leading, INNER);
  }
  return top + lines.length * leading;
}

/**
 * @param {Brush} brush
 * @param {string} name
 * @param {number | undefined} points
 * @param {number} y
 */
function paintName(brush, name, points, y) {
  Object.assign(brush, { font: font(42).css, fillStyle: CREAM, textAlign: "end" });
  if (points !== undefined) brush.fillText(String(points), fromStart(INNER - 30), y);
  const room = INNER - (points === undefined ? 240 : 360);
  if (brush.measureText(name).width > room) brush.font = font(30).css;
  brush.textAlign = "start";
  brush.fillText(name, fromStart(210), y, room);
}

/**
 * @param {Brush} brush
 * @param {number} place
 * @param {number} y
 */
function paintMedal(brush, place, y) {
  const x = fromStart(56);
  fillRounded(brush, METALS[place - 1] ?? CREAM, [x - 30, y - 30, 60, 60], 30);
  Object.assign(brush, { font: font(34).css, fillStyle: INK, textAlign: "center" });
  brush.fillText(String(place), x, y + 2);
}

/**
 * @param {Brush} brush
 * @param {HTMLImageElement} faces
 * @param {import("../../kit/avatar.js").Look} player
 * @param {number[]} centre
 * @param {number} size
 */
function paintFace(brush, faces, player, [x, y], size) {
  if (!faces.naturalWidth) return;
  const index = player.bot ? BOT_FACE : player.face;
  const cell = faces.naturalWidth / FACES_ACROSS;
  const [left, top] = [(index % FACES_ACROSS) * cell, Math.floor(index / FACES_ACROSS) * cell];
  brush.drawImage(faces, left, top, cell, cell, x - size / 2, y - size / 2, size, size);
}

/**
 * @param {Brush} brush
 * @param {number} x
 * @param {number} bottom
 * @param {number} scale
 */
function paintCrown(brush, x, bottom, scale) {
  brush.setTransform(scale, 0, 0, scale, x - 12 * scale, bottom - 15 * scale);
  brush.fillStyle = GOLD;
  brush.fill(new Path2D(CROWN));
  brush.resetTransform();
}

/**
 * @param {Brush} brush
 * @param {string | CanvasGradient} fill
 * @param {number[]} box
 * @param {number} radius
 */
function fillRounded(brush, fill, [x, y, width, height], radius) {
  brush.fillStyle = fill;
  brush.beginPath();
  brush.roundRect(x, y, width, height, radius);
  brush.fill();
}
