/** Turns taps into actions, in the order in which they came. */

import { enable } from "../../kit/controls.js";
import { h, setText } from "../../kit/dom.js";
import { feltButton as button } from "../../kit/felt.js";
import { t } from "../../kit/i18n.js";
import { Exposures } from "./exposures.js";
import { openPicker, reachBehind } from "./picker.js";
import { CALL, CHALLENGE, cardTap, catchTap, choiceTap, rivalsExposed, turnTap } from "./taps.js";

/** @typedef {import("./index.js").Scene} Scene */
/** @typedef {import("./taps.js").Tap} Tap */

/** A tap that has waited longer, as on a dead network, would only surprise its maker. */
const TAP_LIFETIME = 8000;

export class Controls {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {{tap: Tap, at: number}[]} oldest first */
  #waiting = [];
  /** @type {Tap | undefined} the one whose action is on its way */
  #sent;
  /** @type {{dialog: HTMLDialogElement, tap: Tap} | undefined} */
  #picker;
  #lastClickCounted = false;
  #exposures = new Exposures(() => this.#scene && this.draw(this.#scene));
  #shell;

  #call = button("uno", t("uno.call"), () => this.#take(CALL));
  #callInPicker = button("uno-too", t("uno.call"), () => this.#take(CALL));
  #challenge = button("challenge", t("uno.challenge"), () => this.#take(CHALLENGE));
  #catch = button("catch", t("uno.catch"), () => this.#take(this.#catchTap()));
  #quarry = h("small", { dir: "auto" });
  main = button("main", "", () => this.#take(this.#mainTap()));
  buttons = [this.#call, this.main, this.#challenge, this.#catch];

  /** @param {import("../contract.js").Shell<import("./types.js").Types>} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#catch.append(this.#quarry);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const { view, you, legal, slow = false } = scene;
    // At a slow pace nobody is caught, so there is no race to wait for.
    this.#exposures.follow({ ...view, exposed: slow ? [] : view.exposed });
    const labels = {
      draw: view.turn === you && view.pending ? "uno.draw_many" : "uno.draw",
      pass: "uno.keep",
      choose: "uno.choose",
    };
    setText(this.main, t(labels[this.#mainType()], { count: view.pending }));
    this.#challenge.hidden = !scene.options.challenge;
    this.#catch.hidden = slow;
    setText(this.#quarry, scene.seats[this.#seatToCatch()]?.name ?? "");

    this.#enable(this.main, this.#mainTap());
    this.#enable(this.#call, CALL);
    this.#enable(this.#callInPicker, CALL);
    this.#enable(this.#challenge, CHALLENGE);
    this.#enable(this.#catch, this.#catchTap());
    if (this.#picker && !this.#picker.tap.isOpen(scene)) this.#picker.dialog.close();

    if (legal.length > 0 || !this.#sent?.isOpen(scene)) this.#sent = undefined;
    if (legal.length === 0) this.#waiting = this.#waiting.filter(({ tap }) => tap.isOpen(scene));
    // Later, since the shell is still drawing.
    if (this.#waiting.length > 0) queueMicrotask(() => this.#serveWaiting());
  }

  /**
   * The page lets a double click through on one control, which by then may say "Keep it".
   * @param {MouseEvent} click
   */
  dropRepeat(click) {
    if (click.detail > 1 && this.#lastClickCounted) click.stopPropagation();
    else this.#lastClickCounted = false;
  }

  /** @param {string} card */
  pick(card) {
    this.#take(cardTap(card));
  }

  drawFromPile() {
    this.#take(turnTap("draw"));
  }

  destroy() {
    this.#exposures.follow({ exposed: [], turn: null, counts: [] });
    this.#waiting = [];
    this.#picker?.dialog.close();
  }

  #mainType() {
    const { view, you } = /** @type {Scene} */ (this.#scene);
    if (view.drawn) return "pass";
    return view.turn === you && !view.color ? "choose" : "draw";
  }

  #mainTap() {
    return turnTap(this.#mainType());
  }

  /** -1 if there is nobody. */
  #seatToCatch() {
    const scene = /** @type {Scene} */ (this.#scene);
    const ripe = rivalsExposed(scene).filter((seat) => this.#exposures.mayBeCaught(seat));
    return ripe.find((seat) => !scene.legal.length || this.#actionsOf(catchTap(seat)).length) ?? -1;
  }

  #catchTap() {
    return catchTap(this.#seatToCatch());
  }

  /** @param {Tap} tap */
  #actionsOf(tap) {
    const scene = /** @type {Scene} */ (this.#scene);
    return scene.legal.filter((action) => tap.means(action, scene));
  }

  /**
   * @param {HTMLButtonElement} control
   * @param {Tap} tap
   */
  #enable(control, tap) {
    enable(control, this.#actionsOf(tap).length > 0);
  }

  /** @param {Tap} tap */
  #isHeldBack(tap) {
    const { you } = /** @type {Scene} */ (this.#scene);
    return !tap.isRace && this.#exposures.holdsBack(you) && this.#actionsOf(tap).length === 1;
  }

  /** @param {Tap} tap */
  #mustWait(tap) {
    const scene = /** @type {Scene} */ (this.#scene);
    return scene.legal.length === 0 ? tap.isOpen(scene) : this.#isHeldBack(tap);
  }

  /** @param {Tap} tap */
  #take(tap) {
    if (!this.#scene) return;
    const earlier = [this.#sent, ...this.#waiting.map((one) => one.tap)];
    if (earlier.some((one) => one?.name === tap.name)) return;
    if (!this.#mustWait(tap)) return this.#serve(tap);
    if (this.#isHeldBack(tap)) this.#shell.hint(t("uno.why.held_back"));
    this.#lastClickCounted = true;
    this.#waiting.push({ tap, at: performance.now() });
  }

  #serveWaiting() {
    this.#waiting = this.#waiting.filter(({ at }) => performance.now() - at < TAP_LIFETIME);
    // A call may overtake a card that is held back: it is what frees the card.
    const index = this.#waiting.findIndex(({ tap }) => !this.#mustWait(tap));
    if (index < 0) return;
    const [{ tap }] = this.#waiting.splice(index, 1);
    this.#serve(tap);
    this.#serveWaiting();
  }

  /**
   * Takes the one action, asks which of several, or says why there is none.
   * @param {Tap} tap
   */
  #serve(tap) {
    const scene = /** @type {Scene} */ (this.#scene);
    const actions = this.#actionsOf(tap);
    this.#lastClickCounted = actions.length > 0;
    if (actions.length > 1) return this.#ask(tap);
    if (actions.length === 1) {
      this.#sent = tap;
      return this.#shell.act(actions[0]);
    }
    const reason = tap.whyNot(scene, this.#exposures);
    if (reason) this.#shell.hint(reason);
  }

  /** @param {Tap} tap */
  #ask(tap) {
    const scene = /** @type {Scene} */ (this.#scene);
    const call = this.#actionsOf(CALL).length > 0 ? this.#callInPicker : null;
    this.#picker?.dialog.close();
    const dialog = openPicker(
      scene,
      this.#actionsOf(tap),
      (action) => this.#take(choiceTap(tap, action)),
      call,
    );
    for (const behind of [this.#call, this.#catch]) reachBehind(dialog, behind);
    this.#picker = { dialog, tap };
  }
}
