/** A ticket, as the kit's grid draws it. */

import { h } from "../../kit/dom.js";

/**
 * @param {import("./marks.js").Ticket} ticket
 * @param {number[]} marked
 * @param {boolean} enabled
 * @returns {(import("../../kit/grid.js").Square | null)[][]}
 */
export function squaresOf(ticket, marked, enabled) {
  return ticket.map((row) =>
    row.map((value) => {
      if (value === null) return null;
      const content = h("span", {}, h("b", {}, value));
      return { value, label: String(value), content, enabled, pressed: marked.includes(value) };
    }),
  );
}
