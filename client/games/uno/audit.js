/**
 * Deals a finished round again from its random stream, and follows every card.
 *
 * It takes the record's word for who played and who drew how many, never for which cards came.
 * Whether each move was allowed is for `yourturn verify`, which has the rules.
 */

import { t } from "../../kit/i18n.js";
import { cardName, FACES, SUITS } from "./cards.js";

/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("../contract.js").Stream} Stream */

const HAND_SIZE = 7;
const DECK = [
  ...SUITS.flatMap((suit) =>
    FACES.flatMap((face) => Array(face === "0" ? 1 : 2).fill(`${suit}-${face}`)),
  ),
  ...Array(4).fill("wild"),
  ...Array(4).fill("wild4"),
];

/** The cards as the stream gives them. The top of a pile is its end. */
class Dealer {
  /** @type {string[]} */
  discards = [];

  /**
   * @param {Stream} stream
   * @param {number} seats
   */
  constructor(stream, seats) {
    this.stream = stream;
    /** @type {string[]} */
    this.pile = stream.shuffled([...DECK]);
    /** @type {string[][]} */
    this.hands = Array.from({ length: seats }, () => []);
    for (let dealt = 0; dealt < HAND_SIZE * seats; dealt++) this.take(dealt % seats, 1);
    while (this.pile.at(-1) === "wild4") this.pile = stream.shuffled(this.pile);
    this.discards = this.pile.splice(-1);
  }

  /**
   * @param {number} seat
   * @param {number} count
   */
  take(seat, count) {
    const cards = [];
    while (cards.length < count) {
      if (!this.pile.length)
        this.pile = this.stream.shuffled(this.discards.splice(0, this.discards.length - 1));
      const card = this.pile.pop();
      if (!card) break;
      cards.push(card);
    }
    this.hands[seat].push(...cards);
    return cards;
  }

  /**
   * Carries out an event, and gives it back with the cards that it ought to hold.
   * @param {GameEvent} event
   * @returns {GameEvent}
   */
  follow(event) {
    const { hands } = this;
    switch (event.type) {
      case "turned":
        return { ...event, card: this.discards[0] };
      case "drew":
        return { ...event, cards: this.take(event.seat, event.count) };
      case "played": {
        const index = hands[event.seat].indexOf(event.card);
        if (index < 0) return { ...event, card: "" };
        this.discards.push(...hands[event.seat].splice(index, 1));
        return event;
      }
      case "resigned":
        this.discards.unshift(...hands[event.seat].splice(0));
        return event;
      case "swapped":
        this.passOn([event.seat, event.target]);
        break;
      case "rotated": {
        const playing = [...hands.keys()].filter((seat) => hands[seat].length > 0);
        this.passOn(event.direction === 1 ? playing : playing.reverse());
        break;
      }
    }
    return "hands" in event ? { ...event, hands: hands.map((hand) => [...hand]) } : event;
  }

  /** @param {number[]} ring each seat's hand goes to the next one listed */
  passOn(ring) {
    const before = [...this.hands];
    ring.forEach((seat, index) => {
      this.hands[ring[(index + 1) % ring.length]] = before[seat];
    });
  }
}

/**
 * The cards that some events show, each under a name for where it appeared.
 * @param {GameEvent[]} events
 */
function cardsIn(events) {
  /** @type {Map<string, string>} */
  const found = new Map();
  events.forEach((event, index) => {
    /** @type {(string[] | null)[]} */
    let groups = [];
    if ("hands" in event) groups = event.hands;
    if ("cards" in event) groups = [event.cards];
    if ("card" in event) groups = [[event.card]];
    const where = `${index} ${event.type} ${"seat" in event ? event.seat : ""}`;
    groups.forEach((cards, group) => {
      if (!cards) return;
      // The empty name closes a group, so that a card held back is a difference too.
      for (const [at, card] of [...cards, ""].entries()) found.set(`${where} ${group} ${at}`, card);
    });
  });
  return found;
}

/** @param {string | undefined} card */
function nameOf(card) {
  return card && DECK.includes(card) ? cardName(card) : t("uno.audit.nothing");
}

/** @type {import("./index.js").Module["audit"]} */
export async function audit(record, stream, shown) {
  const dealer = new Dealer(stream, record.entropy.length);
  const steps = [record.opening ?? [], ...record.moves.map((move) => move.events)];
  let checked = 0;
  for (let step = 0; step <= Math.max(steps.length - 1, ...shown.keys()); step++) {
    stream.at(step);
    const recorded = /** @type {GameEvent[]} */ (steps[step] ?? []);
    const truth = cardsIn(recorded.map((event) => dealer.follow(event)));
    const accounts = { shown: shown.get(step) ?? [], record: recorded };
    for (const [source, events] of Object.entries(accounts)) {
      for (const [place, card] of cardsIn(events)) {
        if (truth.get(place) !== card) {
          const values = { step, card: nameOf(card), truth: nameOf(truth.get(place)) };
          return { checked, difference: t(`uno.audit.${source}`, values) };
        }
        if (card && source === "shown") checked += 1;
      }
    }
  }
  return { checked, difference: null };
}
