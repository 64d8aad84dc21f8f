// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface EarnedBonus {
  type: "bonus";
  seat: number;
  score: number;
}

export interface Ended {
  type: "ended";
  reason: "draw" | "agreed" | "too_long";
}

export interface Filled {
  type: "filled";
  seat: number;
  box: "ones" | "twos" | "threes" | "fours" | "fives" | "sixes" | "three_alike" | "four_alike" | "full_house" | "small_straight" | "large_straight" | "yacht" | "chance";
  score: number;
  dice: Array<number>;
}

export interface Hidden {
  type: "hidden";
}

export type Options = Record<string, any>;

export interface Resigned {
  type: "resigned";
  seat: number;
}

export interface Rolled {
  type: "rolled";
  seat: number;
  die: number;
}

export interface Score {
  type: "score";
  box: "ones" | "twos" | "threes" | "fours" | "fives" | "sixes" | "three_alike" | "four_alike" | "full_house" | "small_straight" | "large_straight" | "yacht" | "chance";
}

export interface Threw {
  type: "threw";
  seat: number;
  dice: Array<number>;
  kept: Array<number>;
  throws_left: number;
}

export interface Throw {
  type: "roll";
  /** The places of the kept dice, in rising order. */
  keep: Array<number>;
}

export interface TookBack {
  type: "took_back";
  seat: number;
}

export interface Won {
  type: "won";
  seat: number;
}

export interface YachtView {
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
  /** Empty before the turn's first throw. */
  dice: Array<number>;
  /** The places of those kept from the last throw. */
  kept: Array<number>;
  throws_left: number;
  /** What `dice` are worth in each of the mover's free boxes. */
  would_score: Record<string, number>;
  /** By seat, the boxes that are filled. */
  cards: Array<Record<string, number>>;
  /** By seat, the sum of ones to sixes. */
  upper: Array<number>;
  bonuses: Array<number>;
  totals: Array<number>;
  /** The box that was filled last, and whose. */
  last: [number, "ones" | "twos" | "threes" | "fours" | "fives" | "sixes" | "three_alike" | "four_alike" | "full_house" | "small_straight" | "large_straight" | "yacht" | "chance"] | null;
}

export type GameAction = Throw | Score;

export type GameEvent = Rolled | Threw | Filled | EarnedBonus | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: Options;
  view: YachtView;
  action: GameAction;
  event: GameEvent;
}
