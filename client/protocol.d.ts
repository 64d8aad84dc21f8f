// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface Act {
  type: "act";
  seq: number;
  action: Record<string, any>;
}

export interface AddBot {
  type: "add_bot";
  /** The first free seat if left out. */
  seat?: number | null;
}

export interface AnswerClaim {
  type: "answer_claim";
  id: string;
  approve: boolean;
}

export interface Configure {
  type: "configure";
  game?: string | null;
  options?: Record<string, any> | null;
  seats?: number | null;
}

export interface FreeSeat {
  type: "free_seat";
  seat: number;
}

export interface Hello {
  type: "hello";
  token?: string | null;
  /** What to call a watcher. */
  name?: string | null;
}

export interface Leave {
  type: "leave";
}

export interface NewClaim {
  seat: number;
}

export interface NewRoom {
  game: string;
  name: string;
  seats?: number;
  options?: Record<string, any>;
  turn_seconds?: number | null;
}

export interface NewSeat {
  name: string;
  /** Chosen by the client, so that asking twice gives one seat. */
  token?: string | null;
}

export interface Ping {
  type: "ping";
}

export interface Ready {
  type: "ready";
  entropy: string;
  commitment?: string | null;
}

export interface Rename {
  type: "rename";
  name: string;
}

export interface ResignRound {
  type: "resign";
}

export interface Resume {
  type: "resume";
}

export interface Say {
  type: "chat";
  text: string;
}

export interface SetTimer {
  type: "set_timer";
  turn_seconds: number | null;
}

export interface StandIn {
  type: "stand_in";
  seat: number;
}

export interface Action {
  type: string;
}

export interface ChatMessage {
  type: "chat";
  /** Rises by one with each line, so a repeat can be dropped. */
  id: number;
  seat: number;
  name: string;
  text: string;
}

export interface ClaimInfo {
  /** Four digits, shown to the asker too, to tell askers apart. */
  id: string;
  seat: number;
}

export interface ClaimMade {
  id: string;
  /** Watches the room until the claim is approved. */
  token: string;
}

export interface ErrorMessage {
  type: "error";
  code: "bad_message" | "bad_token" | "illegal_action" | "not_a_player" | "not_found" | "rate_limited" | "room_full" | "room_not_found" | "round_in_progress" | "round_not_found" | "stale" | "unavailable";
  message: string;
  /** Finer than `code`: the key of a translation. */
  reason: string;
  /** The values that stand in `message`. */
  details: Record<string, string | number>;
}

export interface GameEvent {
  type: string;
}

export interface GameInfo {
  id: string;
  title: string;
  min_seats: number;
  max_seats: number;
  /** Nothing is hidden, so players can share a screen. */
  one_device: boolean;
  /** A JSON Schema. */
  options: Record<string, any>;
}

export type Options = Record<string, any>;

export interface Pong {
  type: "pong";
}

export interface GameRecord {
  game: string;
  round: number;
  options: Record<string, any>;
  commitment: string;
  secret: string;
  entropy: Array<string>;
  winner: number;
  names: Array<string>;
  /** What each seat brought to the round. */
  points: Array<number> | null;
  /** The opening state's. Move i made first_seq + 1 + i. */
  first_seq: number;
  /** The events of the setup. */
  opening: Array<Record<string, any>> | null;
  moves: Array<RecordedMove>;
}

export interface RecordedMove {
  seat: number;
  action: Record<string, any>;
  events: Array<Record<string, any>>;
  by: "player" | "bot" | "timer";
}

export interface ReplayStep {
  view: View;
  events: Array<GameEvent>;
}

export interface RoomMade {
  seat: number;
  token: string;
  code: string;
  url: string;
}

export interface RoomMessage {
  type: "room";
  code: string;
  url: string;
  /** From where `url` can be opened. */
  reach: "internet" | "network" | "device";
  game: string;
  options: Options;
  you: number | null;
  host: number | null;
  status: "waiting" | "playing" | "finished";
  round: number;
  commitment: string;
  seats: Array<SeatInfo | null>;
  turn_seconds: number | null;
  /** Their names, where they gave one. */
  watchers: Array<string | null>;
  /** Requests for a seat that await an answer. */
  claims: Array<ClaimInfo>;
}

export interface SeatGranted {
  seat: number;
  token: string;
}

export interface SeatInfo {
  name: string;
  online: boolean;
  ready: boolean;
  bot: boolean;
  /** A bot plays here until the player is back. */
  stand_in: boolean;
  wins: number;
}

export interface StateMessage {
  type: "state";
  round: number;
  seq: number;
  view: View;
  events: Array<GameEvent>;
  timer: Timer | null;
  /** The seat for which the timer made this move. */
  timed_out: number | null;
  legal: Array<Action>;
}

export interface Timer {
  left_ms: number;
  total_ms: number;
}

export interface View {
  turn: number | null;
  winner: number | null;
  out: Array<number>;
}

export type ClientMessage = Hello | Ping | Ready | Act | ResignRound | Say | Rename | Leave | AddBot | FreeSeat | Configure | SetTimer | StandIn | Resume | AnswerClaim;

export type ServerMessage = RoomMessage | StateMessage | ChatMessage | ErrorMessage | Pong;
