// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface Arrived {
  type: "arrived";
  seat: number;
  token: number;
  home: number;
  needed: number;
}

export interface Captured {
  type: "captured";
  seat: number;
  victim: number;
  token: number;
}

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

export interface Landing {
  token: number;
  end: number;
  captures: Array<Piece>;
  safe: boolean;
  /** Each step of the way, `end` included. */
  path: Array<number>;
}

export interface LudoOptions {
  /** Two tokens start on the track, and any two home win. */
  quick: boolean;
  /** Opponents cannot pass or land on a pair, except on a safe square. */
  blockades: boolean;
  /** The others play on for places after the first has finished. */
  play_on: boolean;
  /** Partners sit opposite, and win when both are home. */
  teams: boolean;
  /** Tokens go round again until their side has made a capture. */
  must_capture: boolean;
  /** With no token under way, you have three rolls for a six. */
  three_tries: boolean;
  /** No token is captured on a start or a star. */
  safe_squares: boolean;
}

export interface LudoView {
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
  tokens: Array<Array<number>>;
  die: number | null;
  /** One for each token that can use `die`. */
  landings: Array<Landing>;
  /** Who rolled last, and what. */
  last_roll: [number, number] | null;
  /** Whose tokens the player on turn moves. */
  owner: number | null;
  /** The seats whose tokens cannot turn for home yet. */
  must_capture: Array<number>;
  /** Rolls left for a six, with `three_tries`. */
  tries_left: number | null;
  needed_home: number;
  starts: Array<number>;
  safe: Array<number>;
  /** Its squares: 52 or 78. Home is progress `track` + 4. */
  track: number;
}

export interface Move {
  type: "move";
  token: number;
}

export interface Moved {
  type: "moved";
  seat: number;
  token: number;
  start: number;
  path: Array<number>;
  /** The partner who moved it. */
  by?: number | null;
}

export interface Piece {
  seat: number;
  token: number;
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

export interface Stuck {
  type: "stuck";
  seat: number;
  reason: "needs_six" | "overshoot" | "blockade" | "third_six";
}

export interface TookBack {
  type: "took_back";
  seat: number;
}

export interface Won {
  type: "won";
  seat: number;
}

export type GameAction = Roll | Move;

export type GameEvent = Rolled | Moved | Captured | Arrived | Stuck | RollsAgain | Finished | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: LudoOptions;
  view: LudoView;
  action: GameAction;
  event: GameEvent;
}
