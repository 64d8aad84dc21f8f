// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface Drop {
  type: "drop";
  column: number;
}

export interface Dropped {
  type: "dropped";
  seat: number;
  column: number;
  row: number;
}

export interface Ended {
  type: "ended";
  reason: "draw" | "agreed" | "too_long";
}

export interface FourView {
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
  /** Seven lists of seats, bottom first. */
  columns: Array<Array<number>>;
  /** The latest disc's column and row. Row 0 is lowest. */
  last: [number, number] | null;
  /** The discs that won, if any have. */
  line: Array<[number, number]>;
}

export interface Hidden {
  type: "hidden";
}

export type Options = Record<string, any>;

export interface Resigned {
  type: "resigned";
  seat: number;
}

export interface TookBack {
  type: "took_back";
  seat: number;
}

export interface Won {
  type: "won";
  seat: number;
}

export type GameAction = Drop;

export type GameEvent = Dropped | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: Options;
  view: FourView;
  action: GameAction;
  event: GameEvent;
}
