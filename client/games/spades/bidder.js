/** Three buttons for a bid: fewer, more, and the bid itself. It can be set before your turn. */

import { enable } from "../../kit/controls.js";
import { setAttribute, setText } from "../../kit/dom.js";
import { feltButton } from "../../kit/felt.js";
import { t } from "../../kit/i18n.js";
import { whyNot } from "./words.js";

/** @import { Scene, Types } from "./index.js" */

/** A quarter of the tricks. */
const USUAL_BID = 3;

export class Bidder {
  #tricks = USUAL_BID;
  #most = 0;
  /** @type {Scene | undefined} */
  #scene;
  #fewer = feltButton("fewer", "−", () => this.#set(this.#tricks - 1));
  #more = feltButton("more", "+", () => this.#set(this.#tricks + 1));
  #bid = feltButton("bid", "", () => this.#send());
  buttons = [this.#fewer, this.#bid, this.#more];
  #shell;
  #onGone;

  /**
   * @param {import("../contract.js").Shell<Types>} shell
   * @param {() => void} onGone called when the buttons go, if one of them had the focus
   */
  constructor(shell, onGone) {
    this.#shell = shell;
    this.#onGone = onGone;
    setAttribute(this.#fewer, "aria-label", t("spades.fewer"));
    setAttribute(this.#more, "aria-label", t("spades.more"));
    setAttribute(this.#bid, "aria-live", "polite");
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { view, you, legal } = scene;
    const isDue = you !== null && view.bids[you] === null;
    // On a shared device, one player's thoughts must not be left for the next.
    const isFresh = !isDue || you !== this.#scene?.you;
    this.#scene = scene;
    if (!isDue && this.buttons.some((button) => button.matches(":focus"))) this.#onGone();
    for (const button of this.buttons) button.hidden = !isDue;

    const bids = legal.flatMap((action) => (action.type === "bid" ? action.tricks : []));
    this.#most = bids.at(-1) ?? view.hand.length;
    enable(this.#bid, bids.length > 0);
    this.#set(isFresh ? USUAL_BID : this.#tricks);
  }

  /** @param {number} tricks */
  #set(tricks) {
    const count = Math.max(0, Math.min(tricks, this.#most));
    this.#tricks = count;
    setText(this.#bid, count ? t("spades.make_bid", { count }) : t("spades.make_nil"));
    enable(this.#fewer, count > 0);
    enable(this.#more, count < this.#most);
  }

  #send() {
    if (!this.#scene) return;
    const bid = this.#scene.legal.find((one) => one.type === "bid" && one.tricks === this.#tricks);
    const reason = whyNot(this.#scene);
    if (bid) this.#shell.act(bid);
    else if (reason) this.#shell.hint(reason);
  }
}
