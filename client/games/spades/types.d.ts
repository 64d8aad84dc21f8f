// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface Bid {
  type: "bid";
  tricks: number;
}

export interface Dealt {
  type: "dealt";
  /** Per seat; null but for your own. */
  hands: Array<Array<string | number | Array<number>> | null>;
}

export interface Ended {
  type: "ended";
  reason: "draw" | "agreed" | "too_long";
}

export interface Hidden {
  type: "hidden";
}

export interface MadeBid {
  type: "bid";
  seat: number;
  tricks: number;
}

export interface Play {
  type: "play";
  card: string;
}

export interface Played {
  type: "played";
  seat: number;
  card: string;
  breaks_spades: boolean;
}

export interface Reckoned {
  type: "reckoned";
  side: Array<number>;
  bid: number;
  taken: number;
  contract: number;
  nils: number;
  bags: number;
  penalty: number;
  score: number;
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

export interface SpadesOptions {
  /** The total that wins a match; 0 for single rounds. */
  match_points: number;
}

export interface SpadesView {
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
  /** By suit, and then from low to high. */
  hand: Array<string>;
  counts: Array<number>;
  /** Null for a seat that has yet to bid. */
  bids: Array<number | null>;
  /** The cards on the table, in the order of play. */
  trick: Array<string>;
  /** Who led `trick`, or is to. Null outside the play. */
  leader: number | null;
  /** Whose card is the best in `trick` so far. */
  winning: number | null;
  last_trick: Trick | null;
  /** How many each seat has taken. */
  tricks: Array<number>;
  /** A spade has been played, so spades may be led. */
  broken: boolean;
  /** By seat, its side's bags towards the next ten. */
  bags: Array<number>;
  /** By seat, its side's total in the match. */
  points: Array<number>;
  /** This deal's; null until it is over. */
  scores: Array<number> | null;
}

export interface Took {
  type: "took";
  seat: number;
  /** The one that took the trick. */
  card: string;
  /** It is the first trick of a seat that bid 0. */
  breaks_nil: boolean;
}

export interface TookBack {
  type: "took_back";
  seat: number;
}

export interface Trick {
  leader: number;
  /** In the order of play. */
  cards: Array<string>;
  winner: number;
}

export interface Won {
  type: "won";
  seat: number;
}

export type GameAction = Bid | Play;

export type GameEvent = Shuffled | Dealt | MadeBid | Played | Took | Reckoned | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: SpadesOptions;
  view: SpadesView;
  action: GameAction;
  event: GameEvent;
}
