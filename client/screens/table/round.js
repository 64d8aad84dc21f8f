/** One round as a screen shows it, which may lag behind the state while a move is played out. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { announce } from "../../kit/announce.js";
import { need } from "../../kit/loading.js";
import { sound } from "../../kit/sounds.js";
import {
  gameInfoOf,
  heldSeats,
  isOnline,
  isOver,
  isPending,
  isSlow,
  latestSeq,
  rendererOf,
  roomOf,
  sharesHands,
} from "../../state/selectors.js";
import { useListener, useRedraw } from "../../ui/hooks.js";
import { MoveLog } from "./move-log.js";
import { Playback } from "./playback.js";
import { tableOf, tellEvent, tellMover } from "./telling.js";

/** @import { Board, Ending, GameModule, Scene } from "../../games/contract.js" */
/** @import { RoomMessage } from "../../protocol.js" */
/** @import { RoomState, Step } from "../../state/room-state.js" */

/** @typedef {import("preact").ComponentType<{ round: Round }>} ResultScreen */
/**
 * @typedef {object} Host what a phone and a TV do differently
 * @property {import("../../net/actions.js").Actions["act"]} act
 * @property {(text: string) => void} hint
 * @property {() => Promise<ResultScreen>} loadResult
 */

/**
 * The round on the table, if there is one. The caller is drawn again whenever it has moved on.
 * @param {RoomState} state
 * @param {Host} host
 */
export function useRound(state, host) {
  const redraw = useRedraw();
  const game = rendererOf(state);
  const latest = roomOf(state);
  const number = state.step?.state.round;
  // The next round's `room` comes before its first state, so this one's is kept until then.
  const kept = useRef(latest);
  if (latest?.round === number) kept.current = latest;
  const room = kept.current;
  const isOn = game && room && room.round === number && room.game === latest?.game;
  const round = useMemo(
    () => (isOn ? new Round(game, state, room, host, redraw) : null),
    [isOn, game, number],
  );
  if (round && room) Object.assign(round, { state, room });
  useLayoutEffect(() => () => round?.stop(), [round]);
  useLayoutEffect(() => round?.follow(), [round, state]);
  useListener(document, "visibilitychange", () => round?.log.save());
  useListener(window, "pagehide", () => round?.log.save());
  return round;
}

export class Round {
  /** The last move in words, as far as it has been told. */
  lastMove = "";
  /** This page saw it in play, and did not open on it later. */
  sawPlay = false;
  /** @type {{ Screen: ResultScreen, ending: Ending } | undefined} once it is over, and loaded */
  result;
  /** @type {number | null} the seat whose holder has asked to see their hand */
  #uncovered = null;
  /** @type {Board | undefined} */
  #board;
  /** @type {Step | null} */
  #added = null;
  /** @type {RoomState | undefined} */
  #actedFrom;
  /** @type {unknown[]} */
  #drawnFrom = [];
  #telling = "";
  #resultAsked = { early: false, atTheEnd: false };
  #playback;
  #host;
  #changed;

  /**
   * @param {GameModule} game
   * @param {RoomState} state
   * @param {RoomMessage} room
   * @param {Host} host
   * @param {() => void} changed
   */
  constructor(game, state, room, host, changed) {
    this.id = `${room.game} ${room.round}`;
    this.game = game;
    this.state = state;
    this.room = room;
    this.log = new MoveLog(state.code, room.round);
    this.#host = host;
    this.#changed = changed;
    this.#playback = new Playback(() => this.#board, {
      sceneOf: (step) => this.sceneOf(step),
      starting: (step) => {
        this.#telling = "";
        this.#tell(step, tellMover(step.state, this.sceneOf(step)), true);
      },
      // The result has a heading of its own for how the round ended.
      happened: (step, event, scene) =>
        this.#tell(step, tellEvent(game, event, scene), !["won", "ended"].includes(event.type)),
      drawn: () => this.#drawn(),
    });
  }

  /** The step that the board shows. */
  get shown() {
    return this.#playback.shown;
  }

  get isOver() {
    return Boolean(this.shown && isOver(this.shown.state.view));
  }

  get busy() {
    const behind = (this.shown?.state.seq ?? 0) < latestSeq(this.state);
    const drawing = this.#playback.busy || (this.isOver && !this.result);
    return drawing || behind || isPending(this.state, "act");
  }

  /** On a shared device: the seat whose secrets must stay hidden until its holder asks. */
  get covered() {
    const { step } = this.state;
    if (!step || isOver(step.state.view) || !sharesHands(this.state)) return null;
    return step.you === this.#uncovered ? null : step.you;
  }

  uncover() {
    this.#uncovered = this.covered;
    this.#changed();
  }

  /**
   * Builds the board, and gives the function that takes it down.
   * @param {HTMLElement} stage
   */
  mount(stage) {
    const board = this.game.mount(stage, {
      act: (action, { unasked = false } = {}) => {
        const step = this.#playback.current;
        if (!step || isPending(this.state, "act")) return;
        // Whoever acts in the middle of an animation is ahead of it.
        this.#playback.skip();
        this.#host.act(step, action, unasked);
        // The next state comes with the next render, and the board's next tap may come sooner.
        this.#actedFrom = this.state;
        this.#playback.redraw();
      },
      hint: this.#host.hint,
      sound,
    });
    this.#board = board;
    this.#playback.redraw();
    return () => {
      this.#board = undefined;
      this.#playback.skip();
      board.destroy();
    };
  }

  /** @param {string} sentence for the list of moves, about something that was no move */
  remark(sentence) {
    const [latest] = this.log.moves;
    if (latest) this.log.set({ ...latest, text: `${latest.text}${sentence} ` });
    this.#changed();
  }

  /** Catches up with `state`. */
  follow() {
    const { step } = this.state;
    if (this.covered !== null) this.#uncovered = null;
    // Most changes of state, such as a line of chat, are nothing to the board.
    const sources = [this.room, this.#isCurrent(this.#playback.current?.state.seq ?? 0)];
    const hasChanged = sources.some((source, index) => source !== this.#drawnFrom[index]);
    this.#drawnFrom = sources;
    if (!step || step === this.#added) return hasChanged ? this.#playback.redraw() : undefined;
    if (this.shown && step.state.seq > this.shown.state.seq) this.#preloadResult();
    this.#added = step;
    this.#playback.add(step);
    if (this.#playback.busy) this.#playback.redraw();
    this.#drawnFrom = [];
  }

  stop() {
    this.#playback.stop();
    this.log.save();
  }

  /**
   * @param {Step} step
   * @returns {Scene}
   */
  sceneOf({ state: { view, legal, seq }, you }) {
    const { state, room } = this;
    const held = heldSeats(state);
    const table = tableOf(this.game, room, you);
    const nearest = gameInfoOf(state)?.one_device ? held.find((seat) => table.seats[seat]) : you;
    return {
      ...table,
      view,
      side: nearest ?? 0,
      legal: this.#isCurrent(seq) && you !== null && held.includes(you) ? legal : [],
      slow: isSlow(room.turn_seconds),
    };
  }

  /**
   * Whether a move could be made from the state with this `seq`.
   * @param {number} seq
   */
  #isCurrent(seq) {
    const { state } = this;
    const isAwaited = state === this.#actedFrom || isPending(state, "act");
    return isOnline(state) && seq >= latestSeq(state) && !isAwaited && !this.room.paused;
  }

  async #drawn() {
    this.#playback.redraw();
    this.#drawnFrom = [];
    this.sawPlay ||= !this.isOver;
    this.#changed();
    if (!this.isOver || this.#resultAsked.atTheEnd) return;
    this.#resultAsked.atTheEnd = true;
    const [Screen, ending] = await need(Promise.all([this.#host.loadResult(), this.#loadEnding()]));
    this.result = { Screen, ending };
    this.#changed();
  }

  /** So that the win does not wait for the network. If this fails, the end asks again. */
  #preloadResult() {
    if (!this.#resultAsked.early) Promise.allSettled([this.#host.loadResult(), this.#loadEnding()]);
    this.#resultAsked.early = true;
  }

  /** Without what the game adds there is still a podium, and a way to play again. */
  async #loadEnding() {
    try {
      return (await this.game.loadEnding?.()) ?? {};
    } catch (error) {
      console.warn(error);
      return {};
    }
  }

  /**
   * @param {Step} step
   * @param {string | null} sentence
   * @param {boolean} partOfMove
   */
  #tell({ state: { seq }, you, afterGap }, sentence, partOfMove) {
    if (sentence) this.#telling += `${sentence} `;
    this.log.set({ seq, text: this.#telling, you, afterGap });
    if (!sentence) return;
    if (partOfMove) this.lastMove = this.#telling;
    if (this.covered === null) announce(sentence);
    this.#changed();
  }
}
