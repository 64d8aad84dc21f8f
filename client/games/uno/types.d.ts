// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface CallUno {
  type: "uno";
}

export interface Called {
  type: "called";
  seat: number;
}

export interface Catch {
  type: "catch";
  seat: number;
}

export interface Caught {
  type: "caught";
  seat: number;
  target: number;
}

export interface Challenge {
  type: "challenge";
}

export interface Challenged {
  type: "challenged";
  seat: number;
  target: number;
  bluff: boolean;
}

export interface Choose {
  type: "choose";
  color: "red" | "yellow" | "green" | "blue";
}

export interface Chose {
  type: "chose";
  seat: number;
  color: "red" | "yellow" | "green" | "blue";
}

export interface Dealt {
  type: "dealt";
  /** Per seat; null but for your own. */
  hands: Array<Array<string> | null>;
}

export interface Draw {
  type: "draw";
}

export interface Drew {
  type: "drew";
  seat: number;
  count: number;
  /** Null unless they are yours. */
  cards: Array<string> | null;
  cause: "turn" | "draw_card" | "caught" | "bluff" | "challenge";
}

export interface Ended {
  type: "ended";
  reason: "draw" | "agreed" | "too_long";
}

export interface Exposed {
  type: "exposed";
  seat: number;
}

export interface Finished {
  type: "finished";
  seat: number;
  place: number;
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
  forced: boolean;
}

export interface Play {
  type: "play";
  card: string;
  /** For a wild. */
  color?: "red" | "yellow" | "green" | "blue" | null;
  /** For a 7 that swaps. */
  target?: number | null;
}

export interface Played {
  type: "played";
  seat: number;
  card: string;
  color: "red" | "yellow" | "green" | "blue";
  jumped_in: boolean;
}

export interface PutBack {
  type: "put_back";
}

export interface Reshuffled {
  type: "reshuffled";
  count: number;
}

export interface Resigned {
  type: "resigned";
  seat: number;
}

export interface Reversed {
  type: "reversed";
  direction: 1 | -1;
}

export interface Rotated {
  type: "rotated";
  /** Per seat; null but for your own. */
  hands: Array<Array<string> | null>;
  direction: 1 | -1;
}

export interface Scored {
  type: "scored";
  seat: number;
  score: number;
}

export interface Skipped {
  type: "skipped";
  seat: number;
}

export interface Swapped {
  type: "swapped";
  /** Per seat; null but for your own. */
  hands: Array<Array<string> | null>;
  seat: number;
  target: number;
}

export interface Threatened {
  type: "threatened";
  seat: number;
  count: number;
}

export interface TookBack {
  type: "took_back";
  seat: number;
}

export interface Turned {
  type: "turned";
  card: string;
}

export interface UnoOptions {
  /** With two players, Reverse acts as a Skip. */
  reverse_skips: boolean;
  /** You may draw although you could play. */
  free_draw: boolean;
  /** Draw until a card is playable. */
  draw_until_playable: boolean;
  /** A draw card may answer one of its own kind. */
  stacking: boolean;
  /** A Wild Draw Four may answer a Draw Two. */
  mixed_stacking: boolean;
  /** A Wild Draw Four may be bluffed and challenged. */
  challenge: boolean;
  /** A 7 swaps hands; a 0 passes every hand on. */
  seven_zero: boolean;
  /** The top card's twin may be played out of turn. */
  jump_in: boolean;
  /** The others play on for places after the first has finished. */
  play_on: boolean;
  /** Partners sit opposite, and the first empty hand wins for both. */
  teams: boolean;
  /** The total that wins a match; 0 for single rounds. */
  match_points: number;
}

export interface UnoView {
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
  counts: Array<number>;
  top: string;
  color: "red" | "yellow" | "green" | "blue" | null;
  direction: 1 | -1;
  draw_pile: number;
  exposed: Array<number>;
  /** The player on turn has called UNO ahead of their play. */
  called: boolean;
  /** How many cards hang over the player on turn. */
  pending: number;
  /** Who may have bluffed the Wild Draw Four on top. */
  suspect: number | null;
  /** Each seat's total in the match. */
  points: Array<number>;
  /** What the winner scored in this round. */
  score: number | null;
  match_winner: number | null;
  /** Who holds two cards, and has called ahead. */
  callers: Array<number>;
  /** Who is down to one card, and has called it. */
  announced: Array<number>;
  /** What each hand was worth as the round ended; null until then. */
  hand_points: Array<number> | null;
  hand: Array<string>;
  /** The card that you just drew, and may play or keep. */
  drawn: string | null;
  /** Why, for each such card of yours. */
  unplayable: Record<string, "not_your_turn" | "choose_first" | "must_answer" | "only_drawn" | "holds_color" | "no_match">;
}

export interface Won {
  type: "won";
  seat: number;
}

export type GameAction = Play | Draw | Pass | Choose | Challenge | CallUno | Catch;

export type GameEvent = Dealt | Swapped | Rotated | Drew | PutBack | Turned | Played | Chose | Passed | Skipped | Reversed | Threatened | Challenged | Reshuffled | Called | Exposed | Caught | Scored | Finished | Resigned | Won | Ended | TookBack | Hidden;

export interface Types {
  options: UnoOptions;
  view: UnoView;
  action: GameAction;
  event: GameEvent;
}
