/** The hall: the caller's balls and board, your ticket, and a button for each prize. */

import { enable } from "../../kit/controls.js";
import { h, setAttribute, setText, svg } from "../../kit/dom.js";
import { Grid } from "../../kit/grid.js";
import { t } from "../../kit/i18n.js";
import { flourish, loadFlourishes, play } from "../../kit/motion.js";
import { soundIsOn } from "../../kit/sounds.js";
import { recall, remember } from "../../kit/storage.js";
import { Caller, speak } from "./caller.js";
import { addMark, covers, marksOn } from "./marks.js";
import { squaresOf } from "./ticket.js";
import { aboutPrize, PRIZES } from "./words.js";

const SPEAKER = "M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4 6 0 12";

/** @import { Module, Scene } from "./index.js" */

const ROLL_IN = { transform: ["translateX(-60%) rotate(-200deg) scale(0.3)", "none"] };

/** @type {Module["mount"]} */
export function mount(stage, shell) {
  /** @type {Scene} */
  let scene;
  const caller = new Caller();
  const ticket = new Grid(t("bingo.ticket"), mark);
  const prizes = PRIZES.map((prize) => {
    const holders = h("small");
    const props = {
      type: "button",
      class: "bingo-prize",
      value: prize,
      onclick: () => claim(prize),
    };
    return {
      prize,
      holders,
      button: h("button", props, h("b", {}, t(`bingo.${prize}`)), " ", holders),
    };
  });
  const voiceLabel = { "aria-label": t("bingo.speak"), title: t("bingo.speak") };
  const voice = h(
    "button",
    {
      type: "button",
      class: "bingo-voice",
      ...voiceLabel,
      hidden: !window.speechSynthesis,
      onclick: switchVoice,
    },
    svg(
      "svg",
      { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
      svg("path", { d: SPEAKER }),
    ),
  );
  const buttons = h(
    "div",
    { class: "bingo-buttons" },
    ...prizes.map(({ button }) => button),
    voice,
  );
  const paper = h("div", { class: "bingo-ticket" }, ticket.node);
  const hall = h(
    "div",
    { class: "bingo", "data-board": true },
    caller.balls,
    caller.board,
    paper,
    buttons,
  );
  stage.append(hall);

  /** Unless told otherwise, only a screen with no ticket speaks: a room needs one caller. */
  function isSpoken() {
    return !voice.hidden && recall("bingo.speak", scene.you === null && soundIsOn());
  }

  function switchVoice() {
    remember("bingo.speak", !isSpoken());
    const latest = scene.view.called.at(-1);
    // Within the tap, which is what lets a phone speak later.
    if (isSpoken() && latest) speak(latest);
    draw(scene);
  }

  /** @param {number} number */
  function mark(number) {
    const { view } = scene;
    if (!view.ticket || view.places) return;
    if (!view.called.includes(number)) return shell.hint(t("bingo.why.not_called", { number }));
    addMark(view.ticket, number);
    shell.sound("mark");
    draw(scene);
  }

  /**
   * A true claim counts whatever has been marked.
   * @param {import("./words.js").Prize} prize
   */
  function claim(prize) {
    const { view, legal } = scene;
    const action = legal.find((one) => one.prize === prize);
    if (action) return shell.act(action);
    if (!view.ticket || view.places) return;
    if (!view.open.includes(prize)) shell.hint(t("bingo.why.gone"));
    else if (!covers(view.ticket, prize, view.called)) shell.hint(t(`bingo.why.${prize}`));
  }

  /** @param {Scene} next */
  function draw(next) {
    const { view, options, you } = next;
    const isNewCall = view.called.length === scene?.view.called.length + 1;
    scene = next;
    caller.draw(view.called);
    if (isNewCall && isSpoken()) speak(view.called[view.called.length - 1]);
    setAttribute(voice, "aria-pressed", String(isSpoken()));
    setAttribute(hall, "data-calling", !view.ticket);
    setAttribute(hall, "data-over", view.places !== null);

    const own = view.ticket ? marksOn(view.ticket) : [];
    const marked = view.called.filter(
      (one) => options.auto_mark || view.places || own.includes(one),
    );
    const isIn = you !== null && !view.out.includes(you) && !view.places;
    if (view.ticket) ticket.draw(squaresOf(view.ticket, marked, isIn));
    for (const { prize, button, holders } of prizes) {
      const mayClaim = isIn && view.open.includes(prize) && !view[prize].includes(you);
      enable(button, mayClaim);
      // Only the player's own marks light it, or there would be nothing to watch for.
      const isReady = mayClaim && view.ticket !== null && covers(view.ticket, prize, marked);
      setAttribute(button, "data-ready", isReady);
      setAttribute(button, "data-won", view[prize].length > 0);
      setText(holders, isReady ? t("bingo.claim") : aboutPrize(next, prize));
    }
  }

  return {
    draw,
    // A claim is a race, so nothing here waits for an animation.
    offer: draw,

    async animate(event, next, signal) {
      draw(next);
      if (event.type === "turned") {
        loadFlourishes();
        shell.sound("clack");
        play(caller.balls.children[0], ROLL_IN, { duration: 500, easing: "ease-out" }, signal);
      } else if (event.type === "claimed") {
        shell.sound("up");
        const look = { mood: /** @type {const} */ ("good"), word: t(`bingo.${event.prize}`) };
        flourish(hall, prizes[PRIZES.indexOf(event.prize)].button, look, signal);
      }
    },

    destroy() {},
  };
}
