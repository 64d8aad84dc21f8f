/** Turns taps into actions: the row of buttons, and the pickers for a colour or a player. */

import { openDialog } from "../../kit/dialog.js";
import { h, setAttribute } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { mark } from "../../kit/marks.js";
import { colourName, partsOf } from "./cards.js";
import { whyNot } from "./words.js";

/** @typedef {import("./index.js").Scene} Scene */
/** @typedef {import("./types.js").GameAction} Action */

// A head start for the exposed player, so that a catch is no contest of ping times.
const CATCH_DELAY = 1000;

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} onclick
 */
function button(name, label, onclick) {
  return h("button", { type: "button", class: "uno-button", name, onclick }, label);
}

export class Controls {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Map<number, {timer: number, ripe: boolean}>} by exposed seat */
  #exposures = new Map();
  /** @type {{dialog: HTMLDialogElement, actions: Action[]} | undefined} */
  #picker;
  #calling = false;
  /** @type {string | undefined} tapped while the call of UNO was still on its way */
  #queued;
  /** UNO was tapped while the card was still on its way. */
  #callFollows = false;
  #lastClickActed = false;

  #call = button("uno", t("uno.call"), () => this.#callUno());
  #challenge = button("challenge", t("uno.challenge"), () =>
    this.#offer(this.#challenges(), t("uno.why.no_challenge")),
  );
  #catch = button("catch", t("uno.catch"), () =>
    this.#offer(this.#catches().slice(0, 1), t("uno.why.no_catch")),
  );
  main = button("main", "", () => this.#useMain(["draw", "pass", "choose"]));
  node = h("div", { class: "uno-buttons" }, this.#call, this.main, this.#challenge, this.#catch);

  /** @param {import("../contract.js").Shell<import("./types.js").Types>} shell */
  constructor(shell) {
    this.shell = shell;
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    this.#watchExposed(scene.view.exposed);
    const { view, you } = scene;
    const onTurn = view.turn === you;
    let label = t("uno.draw");
    if (onTurn && view.pending) label = t("uno.draw_many", { count: view.pending });
    if (onTurn && !view.color) label = t("uno.choose");
    if (view.drawn) label = t("uno.keep");
    this.main.textContent = label;
    this.#challenge.hidden = !scene.options.challenge;

    this.#enable(this.main, this.#legal("draw", "pass", "choose"));
    this.#enable(this.#call, this.#legal("uno"));
    this.#enable(this.#challenge, this.#challenges());
    this.#enable(this.#catch, this.#catches());
    if (this.#picker && !this.#isLegal(this.#picker.actions[0])) this.#picker.dialog.close();

    if (!scene.legal.length && onTurn) return;
    const queued = this.#queued;
    this.#calling = false;
    this.#queued = undefined;
    // Later, since the shell is still drawing.
    if (queued && onTurn && view.called) queueMicrotask(() => this.pick(queued));
    if (this.#callFollows && view.hand.length === 1) {
      queueMicrotask(() => this.#offer(this.#legal("uno"), null));
    }
    this.#callFollows = false;
  }

  /**
   * The page lets a double click through on one control, which by then may say "Keep it".
   * @param {MouseEvent} click
   */
  dropRepeat(click) {
    if (click.detail > 1 && this.#lastClickActed) click.stopPropagation();
    else this.#lastClickActed = false;
  }

  /** @param {number[]} exposed */
  #watchExposed(exposed) {
    for (const [seat, { timer }] of this.#exposures) {
      if (exposed.includes(seat)) continue;
      clearTimeout(timer);
      this.#exposures.delete(seat);
    }
    for (const seat of exposed) {
      if (this.#exposures.has(seat)) continue;
      const exposure = { ripe: false, timer: 0 };
      exposure.timer = setTimeout(() => {
        exposure.ripe = true;
        this.#enable(this.#catch, this.#catches());
      }, CATCH_DELAY);
      this.#exposures.set(seat, exposure);
    }
  }

  /** @param {string} card */
  pick(card) {
    if (!this.#scene) return;
    if (this.#calling && !this.#scene.legal.length) this.#queued = card;
    const plays = this.#legal("play").filter((play) => "card" in play && play.card === card);
    this.#offer(plays, whyNot(card, this.#scene));
  }

  drawFromPile() {
    this.#useMain(["draw"]);
  }

  destroy() {
    this.#watchExposed([]);
    this.#picker?.dialog.close();
  }

  /** @param {Action["type"][]} types */
  #legal(...types) {
    return this.#scene?.legal.filter((action) => types.includes(action.type)) ?? [];
  }

  /** @param {Action} action */
  #isLegal(action) {
    return this.#legal(action.type).some((one) => JSON.stringify(one) === JSON.stringify(action));
  }

  #catches() {
    const isRipe = (/** @type {Action} */ action) =>
      "seat" in action && this.#exposures.get(action.seat)?.ripe;
    return this.#legal("catch").filter(isRipe);
  }

  /** With no suspect, a challenge could only lose. */
  #challenges() {
    return this.#scene?.view.suspect === null ? [] : this.#legal("challenge");
  }

  /**
   * @param {HTMLButtonElement} control
   * @param {Action[]} actions
   */
  #enable(control, actions) {
    setAttribute(control, "aria-disabled", String(actions.length === 0));
  }

  #callUno() {
    if (!this.#scene) return;
    const { view, you, legal } = this.#scene;
    const calls = this.#legal("uno");
    this.#callFollows = !legal.length && view.hand.length === 2;
    this.#offer(calls, this.#callFollows && view.turn === you ? null : t("uno.why.no_call"));
    this.#calling ||= calls.length > 0;
  }

  /** @param {Action["type"][]} types */
  #useMain(types) {
    if (!this.#scene || this.#scene.view.turn === null) return;
    const { view, you, legal } = this.#scene;
    const onTurn = view.turn === you;
    const reason = onTurn ? t(view.color ? "uno.why.no_draw" : "uno.why.choose_first") : null;
    const hint = onTurn ? legal.length > 0 && !view.drawn && reason : t("uno.why.not_your_turn");
    this.#offer(this.#legal(...types), hint || null);
  }

  /**
   * Takes the one action, asks which of several, or says why there is none.
   * @param {Action[]} actions
   * @param {string | null} refusal
   */
  #offer(actions, refusal) {
    this.#lastClickActed = actions.length > 0;
    if (actions.length === 1) this.shell.act(actions[0]);
    else if (actions.length > 1) this.#ask(actions);
    else if (refusal) this.shell.hint(refusal);
  }

  /** @param {Action[]} actions */
  #ask(actions) {
    const choices = actions.map((action) => this.#choice(action));
    const dialog = openDialog(
      t("color" in actions[0] ? "uno.pick.colour" : "uno.pick.target"),
      h("div", { class: "uno-picker" }, ...choices),
    );
    this.#picker = { dialog, actions };
    choices[0].focus();
  }

  /** @param {Action & {color?: import("./cards.js").Colour | null, target?: number | null}} action */
  #choice(action) {
    const { view, name } = /** @type {Scene} */ (this.#scene);
    const { color, target } = action;
    const onclick = () => {
      this.#picker?.dialog.close();
      if (this.#isLegal(action)) this.shell.act(action);
    };
    const count = color
      ? view.hand.filter((card) => partsOf(card).colour === color).length
      : view.counts[Number(target)];
    return h(
      "button",
      { type: "button", class: color && `uno-${color}`, value: color ?? target, onclick },
      color && mark(color),
      h("b", {}, color ? colourName(color) : name(Number(target))),
      h("small", {}, t(color ? "uno.pick.held" : "uno.cards", { count })),
    );
  }
}
