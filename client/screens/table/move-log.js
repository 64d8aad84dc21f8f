/** The round's moves in words, newest first. The tab keeps them through a reload. */

import { language } from "../../kit/i18n.js";

const MOVES_KEPT = 300;
const STORAGE_KEY = "yourturn.log";

/**
 * @typedef {object} Move
 * @property {number} seq
 * @property {string} text
 * @property {number | null} you the seat that it was told to
 * @property {boolean} afterGap this page may not have heard of the one before
 */

export class MoveLog {
  /** @type {Move[]} replaced, and never edited */
  moves = [];
  #id;

  /**
   * @param {string} code
   * @param {number} round
   */
  constructor(code, round) {
    this.#id = `${code} ${round} ${language}`;
    try {
      const { id, moves } = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
      if (id === this.#id) this.moves = moves;
    } catch {
      // Without storage, the list starts afresh after a reload.
    }
  }

  /**
   * Adds a move, or rewrites the newest as more of it is told.
   * @param {Move} move
   */
  set(move) {
    // A later `seq` is there too if the server has gone back, as after a restore from a backup.
    const earlier = this.moves.filter(({ seq }) => seq < move.seq);
    const kept = earlier.slice(0, MOVES_KEPT - 1);
    if (kept.length < earlier.length)
      kept.push({ ...earlier[kept.length], text: "", afterGap: true });
    this.moves = [move, ...kept];
  }

  save() {
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ id: this.#id, moves: this.moves }));
    } catch {
      // As above.
    }
  }
}
