// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface Blocked {
  type: "blocked";
}

export interface Dealt {
  type: "dealt";
  /** Per seat; null but for your own. */
  hands: Array<Array<string | number | Array<number>> | null>;
}

export interface DominoesOptions {
  /** With no tile to play, you draw from the boneyard. */
  draw: boolean;
  /** Partners sit opposite, and win and score together. */
  teams: boolean;
  /** The total that wins a match; 0 for single rounds. */
  match_points: number;
}

export interface DominoesView {
  turn: number | null;
  winner: number | null;
  out: Array<number>;
  /** The seats that the round is waiting for. */
  to_act: Array<number>;
  /** In the order in which they finished. */
  finished: Array<number>;
  teams: Array<Array<number>> | null;
  /** Best first; null until the end. */
  places: Array<Array<number>> | null;
  hand: Array<[number, number]>;
  /** Left and right; null before the lead. */
  ends: [number, number] | null;
  /** From left to right, each tile turned as it lies. */
  line: Array<[number, number]>;
  /** The place in `line` of the tile that was led. */
  lead: number;
  /** The end at which the latest tile lies. */
  last: "left" | "right" | null;
  counts: Array<number>;
  boneyard: number;
  /** Each seat's total in the match. */
  points: Array<number>;
  /** What the winning side scored in this round. */
  score: number | null;
  /** Everyone's, once the round is over. */
  hands: Array<Array<[number, number]>> | null;
  /** In each hand, once the round is over. */
  pips: Array<number> | null;
}

export interface Draw {
  type: "draw";
}

export interface Drew {
  type: "drew";
  seat: number;
  count: number;
  /** Null unless they are yours. */
  cards: Array<string | number | Array<number>> | null;
}

export interface Ended {
  type: "ended";
  reason: "draw" | "agreed" | "too_long";
}

export interface Hidden {
  type: "hidden";
}

export interface Pass {
  type: "pass";
}

export interface Passed {
  type: "passed";
  seat: number;
}

export interface Play {
  type: "play";
  tile: [number, number];
  end: "left" | "right";
}

export interface Played {
  type: "played";
  seat: number;
  tile: [number, number];
  end: "left" | "right";
  /** As they are now. */
  ends: [number, number];
}

export interface Resigned {
  type: "resigned";
  seat: number;
}

export interface Scored {
  type: "scored";
  seat: number;
  score: number;
}

export interface Shuffled {
  type: "shuffled";
  /** Top last. Null but in the record. */
  pile: Array<string | number | Array<number>> | null;
}

export interface TookBack {
  type: "took_back";
  seat: number;
}

export interface Won {
  type: "won";
  seat: number;
}

export type GameAction = Play | Draw | Pass;

export type GameEvent = Shuffled | Dealt | Drew | Scored | Played | Passed | Blocked | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: DominoesOptions;
  view: DominoesView;
  action: GameAction;
  event: GameEvent;
}
