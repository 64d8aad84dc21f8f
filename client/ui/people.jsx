/** People's faces and names. */

import { loadFaces } from "../kit/avatar.js";
import { SHAPES } from "../kit/marks.js";
import { splitName } from "../kit/names.js";

/** @import { ComponentChildren } from "preact" */

/**
 * As wide as `--face` says. It is decoration: a name stands beside it.
 * @param {object} props
 * @param {import("../kit/avatar.js").Look} props.person a seat or a member
 * @param {number} [props.seat] whose reactions rise from here
 * @param {ComponentChildren} [props.children] signs for its corners
 */
export function Avatar({ person, seat, children }) {
  const look = person.bot ? "bot" : person.face;
  loadFaces();
  return (
    <span class="avatar" data-face={look} data-seat-place={seat} aria-hidden="true">
      <svg viewBox="-20 -20 40 40" aria-hidden="true">
        <circle r="19.5" fill="#d6c4a3" />
        <use href={`#face-${look}`} />
      </svg>
      {children}
    </span>
  );
}

/**
 * A colour's shape, one em wide.
 * @param {{ colour: import("../kit/marks.js").Colour }} props
 */
export function Mark({ colour }) {
  return (
    <svg class="mark" viewBox="-11 -11 22 22" width="1em" height="1em" aria-hidden="true">
      <path d={SHAPES[colour]} fill={`var(--${colour})`} stroke={`var(--${colour}-deep)`} />
    </svg>
  );
}

/**
 * A name that is cut short where it does not differ from the others.
 * @param {{ name: string, among: string[], kind?: string }} props
 */
export function DistinctName({ name, among, kind = "" }) {
  const parts = splitName(name, among);
  return (
    <bdi class={`cut-name ${kind}`} data-split={parts ? "" : undefined}>
      {parts?.map((part, index) => <span key={index}>{part}</span>) ?? name}
    </bdi>
  );
}

/**
 * A sentence with each name in an element of its own. The kind `short-name` cuts a long one short.
 * @param {{ text: string, kind?: string }} props
 */
export function Sentence({ text, kind }) {
  const [start, ...rest] = text.split(/\u2068(.*?)\u2069([^\s\u2068]*)/);
  const names = rest.map((part, index) => {
    if (index % 3 > 0) return index % 3 === 2 && part;
    // A name that is cut short is a box, after which a line could break before a comma.
    return (
      <span key={index} class={kind && "unbroken"}>
        <bdi class={kind}>{part}</bdi>
        {rest[index + 1]}
      </span>
    );
  });
  return (
    <span>
      {start}
      {names}
    </span>
  );
}
