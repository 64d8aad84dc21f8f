/** The numbers that a player has marked. They are the player's own, so this browser keeps them. */

import { recall, remember } from "../../kit/storage.js";

/** @typedef {(number | null)[][]} Ticket */

const KEY = "bingo.marks";
/** Enough for several rooms in one browser. */
const TICKETS_KEPT = 8;

/** @returns {[ticket: string, marks: number[]][]} the latest first */
const saved = () => recall(KEY, []);

/** @param {Ticket} ticket */
export function marksOn(ticket) {
  return saved().find(([key]) => key === String(ticket))?.[1] ?? [];
}

/**
 * A second tap leaves the mark, since only a number that was called can have one.
 * @param {Ticket} ticket
 * @param {number} number
 */
export function addMark(ticket, number) {
  const others = saved().filter(([key]) => key !== String(ticket));
  const marks = [...new Set([...marksOn(ticket), number])];
  remember(KEY, [[String(ticket), marks], ...others].slice(0, TICKETS_KEPT));
}

/**
 * Whether these numbers cover enough of the ticket for a prize.
 * @param {Ticket} ticket
 * @param {import("./words.js").Prize} prize
 * @param {number[]} numbers
 */
export function covers(ticket, prize, numbers) {
  const full = ticket.filter((row) => row.every((one) => one === null || numbers.includes(one)));
  return full.length >= (prize === "line" ? 1 : ticket.length);
}
