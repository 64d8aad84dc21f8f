// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface Ended {
  type: "ended";
  reason: "draw" | "agreed" | "too_long";
}

export interface Finished {
  type: "finished";
  seat: number;
  place: number;
}

export interface Hidden {
  type: "hidden";
}

export interface Jumped {
  type: "jumped";
  seat: number;
  by: "ladder" | "snake";
  start: number;
  end: number;
}

export interface Overshot {
  type: "overshot";
  seat: number;
  needs: number;
}

export interface Resigned {
  type: "resigned";
  seat: number;
}

export interface Roll {
  type: "roll";
}

export interface Rolled {
  type: "rolled";
  seat: number;
  die: number;
}

export interface RollsAgain {
  type: "rolls_again";
  seat: number;
}

export interface SnakesOptions {
  /** What a roll past 100 does. */
  finish: "exact" | "bounce" | "reach";
  /** Which board to play on. */
  board: "house" | "classic";
  /** A board of your own in place of `board`, as {"from": to}. */
  jumps: Record<string, number> | null;
  /** The others play on for places after the first has finished. */
  play_on: boolean;
  /** Players may share a square, so there are no bonus steps. */
  shared_squares: boolean;
  /** A six earns another roll, but a third in a row is not played. */
  six_again: boolean;
  /** From 0 only a six moves you. */
  six_to_start: boolean;
}

export interface SnakesView {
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
  positions: Array<number>;
  /** Who rolled last, and what. */
  last_roll: [number, number] | null;
  jumps: Record<string, number>;
}

export interface Stepped {
  type: "stepped";
  seat: number;
  path: Array<number>;
}

export interface Stuck {
  type: "stuck";
  seat: number;
  reason: "needs_six" | "third_six";
}

export interface TookBack {
  type: "took_back";
  seat: number;
}

export interface Walked {
  type: "walked";
  seat: number;
  path: Array<number>;
  bounced: boolean;
}

export interface Won {
  type: "won";
  seat: number;
}

export type GameAction = Roll;

export type GameEvent = Rolled | Walked | Overshot | Stepped | Jumped | Stuck | RollsAgain | Finished | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: SnakesOptions;
  view: SnakesView;
  action: GameAction;
  event: GameEvent;
}
