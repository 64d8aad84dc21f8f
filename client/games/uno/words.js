/** The game in sentences: what happened, what to do, where things stand, and the rules. */

import { inSections, listOf, t } from "../../kit/i18n.js";
import { partnerOf } from "../../kit/places.js";
import { aboutSeat, inPoints, inStars, RESIGNED, sideName } from "../../kit/plates.js";
import { cardName, colourName, faceName, partsOf, sorted } from "./cards.js";

/** @typedef {import("./index.js").Scene} Scene */

/** @typedef {import("./types.js").UnoView} View */

/**
 * @param {View} view
 * @param {number} seat
 */
export function hasCalled({ callers, announced }, seat) {
  return callers.includes(seat) || announced.includes(seat);
}

/** @param {string[]} cards */
function list(cards) {
  return listOf(cards.map(cardName));
}

/** @param {number} direction */
function way(direction) {
  return t(direction === 1 ? "uno.clockwise" : "uno.anticlockwise");
}

/**
 * @param {import("./types.js").GameEvent} event
 * @param {Scene} scene
 */
export function tell(event, scene) {
  const values = {
    name: "seat" in event ? scene.name(event.seat) : "",
    target: "target" in event ? scene.name(event.target) : "",
    card: "card" in event ? cardName(event.card) : "",
    colour: "color" in event ? colourName(event.color) : "",
    count: "count" in event ? event.count : 0,
  };
  switch (event.type) {
    case "played": {
      if (event.jumped_in) return t("uno.tell.jumped_in", values);
      return t(partsOf(event.card).colour ? "uno.tell.played" : "uno.tell.played_wild", values);
    }
    case "drew":
      if (event.count === 0) return t("uno.tell.drew_none", values);
      if (event.cards) return t("uno.tell.you_drew", { cards: list(event.cards) });
      return t("uno.tell.drew", { ...values, cards: t("uno.cards", values) });
    case "passed":
      return t(event.forced ? "uno.tell.stuck" : "uno.tell.passed", values);
    case "threatened":
      return t("uno.tell.threatened", { ...values, cards: t("uno.cards", values) });
    case "challenged":
      return t(event.bluff ? "uno.tell.bluff" : "uno.tell.no_bluff", values);
    case "reversed":
      return way(event.direction);
    case "finished":
      return t("uno.tell.finished", { ...values, place: event.place });
    case "scored": {
      const points = inPoints(event.score);
      // At the end of a round the summary says it.
      return scene.view.turn === null ? null : t("uno.scored", { ...values, points });
    }
    case "resigned":
    case "won":
    case "ended":
    case "hidden":
      return null;
    default:
      return t(`uno.tell.${event.type}`, values);
  }
}

/** @param {Scene} scene */
export function prompt({ view, options }) {
  const canPlay = view.hand.some((card) => !(card in view.unplayable));
  const mustCall = canPlay && view.hand.length === 2 && !view.called;
  const count = view.pending;
  /** @param {string} prompt */
  const reminding = (prompt) => (mustCall ? t("uno.prompt.call_first", { prompt }) : prompt);
  if (!view.color) return t("uno.prompt.choose");
  if (view.drawn) return reminding(t("uno.prompt.drawn"));
  if (view.suspect !== null)
    return reminding(t(`uno.prompt.${canPlay ? "any" : "challenge"}`, { count }));
  if (view.pending) return reminding(t(canPlay ? "uno.prompt.answer" : "uno.draw_many", { count }));
  if (!canPlay) return t("uno.prompt.draw");
  if (mustCall) return t("uno.prompt.call");
  return t(options.free_draw ? "uno.prompt.play_or_draw" : "uno.prompt.play");
}

/** @type {import("./index.js").Module["advise"]} */
export function advise(action, { view, name }) {
  if (action.type === "choose") return t("uno.advice.colour", { colour: colourName(action.color) });
  if (action.type === "play") {
    const { card, color, target = null } = action;
    const steps = [
      t("uno.advice.play", { card: cardName(card) }),
      color && t("uno.advice.colour", { colour: colourName(color) }),
      target !== null && t("uno.advice.swap", { name: name(target) }),
    ];
    return steps.filter(Boolean).join(" ");
  }
  const draw = view.pending ? "draw_many" : "draw";
  const buttons = { draw, pass: "keep", uno: "call", challenge: "challenge", catch: "catch" };
  return t("uno.advice.press", {
    button: t(`uno.${buttons[action.type]}`, { count: view.pending }),
  });
}

/**
 * @param {string} card
 * @param {Scene} scene
 */
export function whyNot(card, { view }) {
  const obstacle = view.unplayable[card];
  if (!obstacle) return null;
  const onWild = obstacle === "no_match" && !partsOf(view.top).colour;
  return t(onWild ? "uno.why.no_colour" : `uno.why.${obstacle}`, {
    card: cardName(card),
    colour: view.color ? colourName(view.color) : "",
    face: faceName(view.top),
    cards: t("uno.cards", { count: view.pending }),
  });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function aboutHand(scene, seat) {
  const { view, options } = scene;
  return aboutSeat(scene, seat, [
    t("uno.cards", { count: view.counts[seat] }),
    hasCalled(view, seat) && t("uno.seat.called"),
    view.exposed.includes(seat) && t("uno.seat.exposed"),
    options.match_points > 0 && inPoints(view.points[seat]),
  ]);
}

/**
 * A hand that a swap left with one card was never called, and needs no call.
 * @param {View} view
 * @param {number} seat
 */
function flagOf(view, seat) {
  if (view.turn === null) return "";
  if (view.exposed.includes(seat)) return t("uno.flag.exposed");
  if (hasCalled(view, seat)) return t("uno.call");
  return view.counts[seat] === 1 ? t("uno.flag.last") : "";
}

/**
 * @param {Scene} scene
 * @returns {import("../../kit/seats.js").Plate[]}
 */
export function platesOf(scene) {
  const { view, options, you } = scene;
  return view.counts.map((count, seat) => {
    const isPartner = you !== null && partnerOf(view, you) === seat;
    const notes = [
      // The face shows the rest.
      view.out.includes(seat) && RESIGNED,
      // A plate has room for one of these, and the team's letter tells partners too.
      options.match_points ? inStars(view.points[seat]) : isPartner && t("uno.seat.partner"),
    ];
    return {
      count,
      spoken: aboutHand(scene, seat),
      note: notes.filter(Boolean).join(" · "),
      flag: flagOf(view, seat),
      alarm: view.exposed.includes(seat),
    };
  });
}

/** @param {Scene} scene */
export function aboutPiles({ view, name }) {
  const colour = view.color ? colourName(view.color) : t("uno.colour.none");
  const lines = [
    t("uno.about.top", { card: cardName(view.top), colour }),
    way(view.direction),
    t("uno.about.pile", { cards: t("uno.cards", { count: view.draw_pile }) }),
  ];
  if (view.pending && view.turn !== null) {
    const cards = t("uno.cards", { count: view.pending });
    lines.push(t("uno.tell.threatened", { name: name(view.turn), cards }));
  }
  return lines;
}

/** @param {Scene} scene */
export function describe(scene) {
  const { hand, counts, unplayable, turn } = scene.view;
  const playable = turn === null ? [] : sorted(hand).filter((card) => !(card in unplayable));
  return [
    ...aboutPiles(scene),
    ...(hand.length ? [t("uno.about.hand", { cards: list(sorted(hand)) })] : []),
    ...(playable.length ? [t("uno.about.playable", { cards: list(playable) })] : []),
    ...counts.map((_, seat) => aboutHand(scene, seat)),
  ];
}

/** @param {Scene} scene */
export function summary(scene) {
  const { winner, score, teams } = scene.view;
  if (winner === null || score === null) return [];
  const values = { name: sideName(scene, winner), points: inPoints(score) };
  return [teams ? t("uno.scored_each", values) : t("uno.scored", values)];
}

/**
 * @param {import("./types.js").UnoOptions} options
 * @param {number} [version]
 */
export function rules(options, version = 2) {
  /** @param {keyof typeof options} option whose help is the rule while it is on */
  const house = (option) => options[option] && `option.${option}.help`;
  const sections = {
    "rules.aim": [
      "rules.aim.text",
      options.teams && "rules.teams",
      options.play_on && "rules.play_on",
      options.match_points && "rules.match",
    ],
    "rules.turn": [
      "rules.turn.text",
      house("draw_until_playable"),
      house("free_draw") || "rules.must_play",
      house("jump_in"),
    ],
    "rules.cards": [
      "rules.cards.text",
      house("reverse_skips"),
      house("seven_zero"),
      "rules.cards.opening",
    ],
    "rules.call": ["rules.call.text", version >= 2 && options.jump_in && "rules.call.jump_in"],
    "rules.forgot": ["rules.forgot.text"],
    "rules.wild4": [
      "rules.wild4.text",
      house("challenge"),
      options.stacking && "rules.wild4.answer",
    ],
    "rules.stack": options.stacking
      ? [house("stacking"), house("mixed_stacking")]
      : ["rules.stack.text"],
    "rules.both": ["rules.both.text"],
    "rules.last": ["rules.last.text"],
    "rules.pile": ["rules.pile.text"],
    "rules.placing": ["rules.places", version >= 2 && "rules.resigning"],
  };
  const points = inPoints(options.match_points);
  return inSections(sections, (key) => t(`uno.${key}`, { points }));
}
