/** A declared grid: its squares and pieces, played by a tap, or by a tap from and a tap to. */

import { announce } from "../kit/announce.js";
import { chooseOne } from "../kit/choose.js";
import { drawDisc } from "../kit/disc.js";
import { h } from "../kit/dom.js";
import { Grid } from "../kit/grid.js";
import { t } from "../kit/i18n.js";
import { play } from "../kit/motion.js";
import { deedInWords, lastMoveIn, pieceInWords } from "./words.js";

/** @import { Scene, Shell } from "../games/contract.js" */
/** @import { Declared } from "./words.js" */
/** @typedef {{square?: string, source?: string, target?: string}} Action */

/**
 * @param {Declared} grid
 * @param {Action} action
 */
export function isOnGrid({ squares }, { square, source, target }) {
  const has = (/** @type {unknown} */ name) =>
    Boolean(name) && squares.flat().some((one) => one === name);
  return has(square) || (has(source) && has(target));
}

export class PlainGrid {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string | undefined} the square of the piece that has been picked up */
  #source;
  /** @type {HTMLDialogElement | undefined} */
  #question;
  #ending = new AbortController();
  #grid = new Grid(t("plain.board"), (square) => this.#tap(square));
  node = h("div", { class: "plain-grid" }, this.#grid.node);
  #id;
  #shell;

  /**
   * @param {string} id
   * @param {Shell} shell
   */
  constructor(id, shell) {
    this.#id = id;
    this.#shell = shell;
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.#pickUp(undefined));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const before = this.#scene?.view.grid;
    this.#scene = scene;
    const hasMoved = before && JSON.stringify(before) !== JSON.stringify(scene.view.grid);
    if (hasMoved) this.#question?.close();
    this.#pickUp(hasMoved ? undefined : this.#source);
    if (hasMoved) this.#showMove(before, scene.view.grid);
  }

  destroy() {
    this.#question?.close();
    this.#ending.abort();
  }

  /**
   * What a tap there would do at once.
   * @param {string} name
   * @returns {Action[]}
   */
  #actionsAt(name) {
    const legal = this.#scene?.legal ?? [];
    const steps = legal.filter(({ source, target }) => source === this.#source && target === name);
    return steps.length ? steps : legal.filter(({ square }) => square === name);
  }

  /** @param {string} name */
  #canLeave(name) {
    return Boolean(this.#scene?.legal.some(({ source }) => source === name));
  }

  /** @param {string} name */
  #tap(name) {
    const [actions, scene] = [this.#actionsAt(name), /** @type {Scene} */ (this.#scene)];
    // A piece that can both move and be tapped is picked up first, and tapped by a second tap.
    const isTarget = actions.some(({ target }) => target === name);
    if (!isTarget && name !== this.#source && this.#canLeave(name)) return this.#pickUp(name);
    this.#pickUp(undefined);
    if (actions.length === 1) return this.#shell.act(actions[0]);
    if (actions.length === 0) return;
    const choices = actions.map((action, value) => {
      const { square, source, target, ...rest } = action;
      return { value, label: deedInWords(this.#id, rest, scene) };
    });
    const choose = (/** @type {{value: number}} */ { value }) => this.#shell.act(actions[value]);
    this.#question = chooseOne(t("plain.prompt"), choices, choose);
  }

  /** @param {string | undefined} source */
  #pickUp(source) {
    const scene = /** @type {Scene} */ (this.#scene);
    this.#source = source;
    /** @type {Declared} */
    const { squares, checkered, faces_seat } = scene.view.grid;
    const rows = squares.map((row, y) =>
      row.map((name, x) => (name ? this.#square(name, checkered && (x + y) % 2 === 1) : null)),
    );
    const isTurned = faces_seat && scene.side === 1;
    this.#grid.draw(isTurned ? rows.reverse().map((row) => row.reverse()) : rows);
  }

  /**
   * @param {string} name
   * @param {boolean} isDark
   * @returns {import("../kit/grid.js").Square}
   */
  #square(name, isDark) {
    const scene = /** @type {Scene} */ (this.#scene);
    /** @type {Declared} */
    const { pieces, last } = scene.view.grid;
    const piece = pieces[name];
    const [isOpen, canLeave] = [this.#actionsAt(name).length > 0, this.#canLeave(name)];
    const states = { dark: isDark, last: last.includes(name), open: isOpen, movable: canLeave };
    const facts = [
      name,
      piece && pieceInWords(this.#id, piece, scene),
      states.last && t("plain.last"),
    ];
    return {
      value: name,
      label: facts.filter(Boolean).join(", "),
      content:
        piece && drawDisc(piece.seat === null ? null : scene.colourOf(piece.seat), piece.sign),
      enabled: isOpen || canLeave,
      pressed: canLeave ? name === this.#source : undefined,
      class: Object.entries(states)
        .flatMap(([state, holds]) => (holds ? state : []))
        .join(" "),
    };
  }

  /**
   * Works from the two positions, so a move that is taken back is shown too, and no event is needed.
   * @param {Declared} before
   * @param {Declared} after
   */
  #showMove(before, after) {
    /** @type {(one: Declared, other: Declared) => string[]} */
    const onlyIn = (one, other) =>
      Object.keys(one.pieces).filter((name) => one.pieces[name].seat !== other.pieces[name]?.seat);
    const left = onlyIn(before, after);
    for (const name of onlyIn(after, before)) {
      const origin = left.find((one) => before.pieces[one].seat === after.pieces[name].seat);
      const [square, from] = [name, origin].map((one) => (one ? this.#grid.at(one) : undefined));
      if (!square?.firstElementChild) continue;
      const [start, end] = [from, square].map((one) => from && one?.getBoundingClientRect());
      const away = start && end && `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
      const keyframes = { transform: [away ?? "scale(0.3)", "none"] };
      const timing = { duration: 260, easing: "ease-out" };
      play(square.firstElementChild, keyframes, timing, this.#ending.signal);
    }
    this.#shell.sound("clack");
    for (const sentence of lastMoveIn(after)) announce(sentence);
  }
}
