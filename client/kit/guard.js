/** Keeps a fault in a game's renderer from stopping the round, or the room around it. */

import { t } from "./i18n.js";
import { need } from "./loading.js";
import { COLOURS } from "./marks.js";
import { toast } from "./toast.js";

/** @import { Board, GameModule, Scene } from "../games/contract.js" */

/**
 * The same game, whose functions give something harmless in place of throwing. A board that cannot
 * be built or drawn gives way to the plain one.
 * @param {GameModule} game
 * @param {() => Promise<GameModule>} loadPlain
 * @returns {GameModule}
 */
export function guarded(game, loadPlain) {
  let told = false;

  /**
   * @template {unknown[]} Arguments
   * @template Result
   * @param {(...given: Arguments) => Result} call
   * @param {Result} fallback
   * @param {() => unknown} [mend]
   * @returns {(...given: Arguments) => Result}
   */
  function safely(call, fallback, mend) {
    return (...given) => {
      try {
        return call(...given);
      } catch (error) {
        reportError(error);
        if (!told) toast(t("boardFailed"));
        told = true;
        mend?.();
        return fallback;
      }
    };
  }

  /** @type {GameModule["mount"]} */
  function mount(stage, shell) {
    /** @type {Partial<Board>} */
    let board = {};
    /** @type {Scene | undefined} */
    let drawn;
    let isDestroyed = false;
    const clear = safely(() => {
      const old = board;
      board = {};
      old.destroy?.();
    }, undefined);

    async function usePlainBoard() {
      clear();
      const plain = await need(loadPlain());
      if (isDestroyed) return;
      stage.replaceChildren();
      board = plain.mount(stage, shell);
      if (drawn) board.draw?.(drawn);
    }

    /** @param {Scene} scene */
    function draw(scene) {
      drawn = scene;
      board.draw?.(scene);
    }

    function build() {
      const built = game.mount(stage, shell);
      if (!built?.draw) throw new TypeError("mount must return a board that has draw");
      board = built;
    }

    safely(build, undefined, usePlainBoard)();
    return {
      draw: safely(draw, undefined, usePlainBoard),
      animate: async (event, next, signal) => board.animate?.(event, next, signal),
      offer: safely((next) => board.offer?.(next), undefined),
      destroy() {
        isDestroyed = true;
        clear();
      },
    };
  }

  return {
    ...game,
    mount,
    tell: safely(game.tell, null),
    prompt: safely(game.prompt, ""),
    describe: safely(game.describe, []),
    rules: safely(game.rules, []),
    standing: safely(game.standing, ""),
    summary: game.summary && safely(game.summary, []),
    advise: game.advise && safely(game.advise, ""),
    isNearWin: game.isNearWin && safely(game.isNearWin, false),
    colourOf: game.colourOf && safely(game.colourOf, COLOURS[0]),
  };
}
