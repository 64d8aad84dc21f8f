// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface BingoOptions {
  /** The seconds between two calls. */
  pace: number;
  /** Called numbers are marked for you. */
  auto_mark: boolean;
}

export interface BingoView {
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
  /** In order. */
  called: Array<number>;
  /** Yours. Null for a watcher. */
  ticket: Array<Array<number | null>> | null;
  /** Who has claimed the line. */
  line: Array<number>;
  /** Who has claimed the house. */
  house: Array<number>;
  /** The prizes that can still be won or shared. */
  open: Array<"line" | "house">;
  /** By seat, uncalled numbers, once it is over. */
  left: Array<number> | null;
}

export interface Claim {
  type: "claim";
  prize: "line" | "house";
}

export interface Claimed {
  type: "claimed";
  seat: number;
  prize: "line" | "house";
  /** How many numbers had been called. */
  calls: number;
  /** It is shown to all, as in a hall. */
  ticket: Array<Array<number | null>>;
}

export interface Ended {
  type: "ended";
  reason: "draw" | "agreed" | "too_long";
}

export interface Hidden {
  type: "hidden";
}

export interface Issued {
  type: "issued";
  /** Per seat; null but for your own. */
  tickets: Array<Array<Array<number | null>> | null>;
}

export interface Resigned {
  type: "resigned";
  seat: number;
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

export interface Turned {
  type: "turned";
  card: string | number | Array<number>;
}

export interface Won {
  type: "won";
  seat: number;
}

export type GameAction = Claim;

export type GameEvent = Shuffled | Issued | Turned | Claimed | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: BingoOptions;
  view: BingoView;
  action: GameAction;
  event: GameEvent;
}
