// Generated from the engine's models by scripts/generate_types.py. Do not edit.

export interface Act {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "act";
  seq: number;
  action: Record<string, any>;
  /** The next value of the seat's hash chain. */
  link?: string | null;
}

export interface AddBot {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "add_bot";
  /** The first free seat if left out. */
  seat?: number | null;
  level?: "easy" | "normal" | "hard";
}

export interface AnswerClaim {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "answer_claim";
  id: string;
  approve: boolean;
}

export interface AnswerDisplay {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "answer_display";
  id: string;
  /** False sends it away, even if it was let in before. */
  approve: boolean;
}

export interface AnswerKnock {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "answer_knock";
  id: string;
  approve: boolean;
  /** The knocker is this member, come back. */
  member?: string | null;
}

export interface AnswerOffer {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "answer_offer";
  approve: boolean;
}

export interface ClearDoor {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "clear_door";
}

export interface Configure {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "configure";
  game?: string | null;
  options?: Record<string, any> | null;
  /** With open seating, the most who play at once. */
  seats?: number | null;
  open_seating?: boolean | null;
}

export interface DeleteChat {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "delete_chat";
  /** Every line if left out. */
  id?: number | null;
}

export interface DeleteRoom {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "delete_room";
}

export interface EndMatch {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "end_match";
}

export interface EndRound {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "end_round";
}

export interface EndTournament {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "end_tournament";
}

export interface FreeSeat {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "free_seat";
  seat: number;
}

export interface Hello {
  type: "hello";
  token?: string | null;
  /** What to call a watcher. */
  name?: string | null;
  /** False from a page that is hidden. */
  looking?: boolean;
  /** Send a later `room` or `state` as a patch. */
  patches?: boolean;
}

export interface Leave {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "leave";
  /** Take your name and your chat with you. */
  erase?: boolean;
}

export interface Looking {
  type: "looking";
  looking: boolean;
}

export interface MakeOffer {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "offer";
  kind: "draw" | "take_back";
}

export interface MergeTables {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "merge_tables";
}

export interface NewClaim {
  seat?: number | null;
  member?: string | null;
}

export interface NewMember {
  name: string;
  /** Chosen by the client, so that asking twice gives one seat. Someone who has left gives their old one, and is the same person again. */
  token?: string | null;
  face?: number | null;
}

export interface NewRoom {
  game: string;
  name: string;
  /** Left out: 2, or the fewest that the game takes. */
  seats?: number | null;
  options?: Record<string, any>;
  turn_seconds?: number | null;
  /** Seats follow who comes, and `seats` is unused. */
  open_seating?: boolean;
  face?: number | null;
  /** If the server asks for one. */
  password?: string | null;
}

export interface NewSeat {
  name: string;
  /** Chosen by the client, so that asking twice gives one seat. Someone who has left gives their old one, and is the same person again. */
  token?: string | null;
}

export interface OpenTable {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "open_table";
  game?: string | null;
  options?: Record<string, any> | null;
}

export interface Pause {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "pause";
}

export interface Ping {
  type: "ping";
}

export interface Ready {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "ready";
  entropy: string;
  commitment?: string | null;
  /** Those seen. The `ready` lapses if they change. */
  terms?: string | null;
  /** `entropy` is the head of this device's hash chain. */
  chained?: boolean;
}

export interface Remove {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "remove";
  member: string;
  /** Also those whom their `crowd` counts. */
  crowd?: boolean;
}

export interface Rename {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "rename";
  name: string;
}

export interface ResignRound {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "resign";
}

export interface Resume {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "resume";
}

export interface Say {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "chat";
  text: string;
}

export interface SeenNotices {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "seen_notices";
  /** The latest that you have read. */
  id: number;
}

export interface SetChat {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_chat";
  mode: "text" | "reactions" | "off";
}

export interface SetDetails {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_details";
  title?: string | null;
  note?: string | null;
  next_at?: string | null;
}

export interface SetDisplayChat {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_display_chat";
  on: boolean;
}

export interface SetDoor {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_door";
  door: "open" | "knock" | "closed";
}

export interface SetLevel {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_level";
  seat: number;
  level: "easy" | "normal" | "hard";
}

export interface SetLook {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_look";
  face?: number | null;
  colour?: "red" | "green" | "yellow" | "blue" | "purple" | "orange" | null;
}

export interface SetRole {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_role";
  member: string;
  role: "owner" | "cohost" | "member";
}

export interface SetTimer {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "set_timer";
  turn_seconds: number | null;
}

export interface Sit {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "sit";
  /** The sender if left out. */
  member?: string | null;
  /** Someone seated swaps with whoever is there. */
  seat?: number | null;
  /** The one that is followed if left out. */
  table?: number | null;
}

export interface SitOut {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "sit_out";
  /** The sender if left out. */
  member?: string | null;
}

export interface Split {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "split";
  game?: string | null;
  options?: Record<string, any> | null;
  /** The most at one table. */
  size?: number | null;
}

export interface StandIn {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "stand_in";
  seat: number;
}

export interface Start {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "start";
  /** Sit out whoever is offline and not ready. */
  without_absent?: boolean;
}

export interface StartTournament {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "start_tournament";
  format: "knockout" | "league";
  game: string;
  options?: Record<string, any> | null;
  /** The most at one table. */
  size?: number | null;
}

export interface Unpause {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "unpause";
}

export interface Watch {
  /** Comes back in `ok` or `error`. Sent again, the command takes effect once. */
  ref?: string | null;
  type: "watch";
  table: number;
}

export interface Action {
  type: string;
}

export interface ChatMessage {
  type: "chat";
  /** Rises by one with each line, so a repeat can be dropped. */
  id: number;
  /** Where the speaker sits now. Prefer `member`. */
  seat: number | null;
  name: string;
  text: string;
  member: string | null;
  /** ISO 8601. */
  at: string | null;
}

export interface ChatRemoved {
  type: "chat_removed";
  ids: Array<number>;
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

export interface DisplayInfo {
  /** Four digits, which a waiting display shows too. */
  id: string;
  online: boolean;
  /** The door is shut, and it has not been let in. */
  waiting: boolean;
}

export interface EntrantInfo {
  member: string;
  points: number;
  place: number;
  out: boolean;
}

export interface ErrorMessage {
  type: "error";
  code: "bad_message" | "bad_token" | "illegal_action" | "not_a_player" | "not_found" | "rate_limited" | "room_full" | "room_locked" | "room_not_found" | "round_in_progress" | "round_not_found" | "stale" | "unavailable";
  message: string;
  /** Finer than `code`: the key of a translation. */
  reason: string;
  /** The values that stand in `message`. */
  details: Record<string, string | number>;
  ref?: string | null;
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
  /** Named sets of options, to offer first. */
  presets: Array<Preset>;
  /** How long a round usually takes. */
  minutes: number | null;
  /** It cannot be played at a slow pace. */
  live_only: boolean;
  bot_levels: Array<"easy" | "normal" | "hard">;
  allows_draw: boolean;
  allows_take_back: boolean;
}

export interface HeatInfo {
  members: Array<string>;
  /** Those who lost it by not being there. */
  absent: Array<string>;
  /** While it is to be decided. */
  table: number | null;
  /** The one that decided it. Null for a bye or walkover. */
  round: number | null;
  /** Null until it is decided. */
  winners: Array<string> | null;
}

export interface HistoryPage {
  /** Newest first. */
  rounds: Array<PastRound>;
  people: Record<string, Person>;
  /** Pass it as `before` for the next page. */
  next_before: number | null;
}

export interface KnockInfo {
  id: string;
  name: string;
  /** Four digits, which the knocker is shown too. */
  check: string;
  /** The namesake whose place you could give them. */
  member: string | null;
}

export interface KnockMade {
  /** The knock's, and then the member's. */
  id: string;
  /** A member's once the knock is answered. */
  token: string;
}

export interface Leaderboard {
  /** Best first. */
  rows: Array<Standing>;
  /** Those played in this period. */
  games: Array<string>;
}

export interface MatchInfo {
  target: number | null;
  /** Best first. */
  standings: Array<SideInfo>;
  /** Null until the end. */
  winners: Array<string> | null;
  /** The latest that counted for it, or 0. */
  last_round: number;
}

export interface MemberAdmitted {
  id: string;
  token: string;
  seat: number | null;
}

export interface MemberInfo {
  id: string;
  name: string;
  online: boolean;
  seat: number | null;
  role: "owner" | "cohost" | "member";
  wins: number;
  face: number;
  ready: boolean;
  /** Their place in the queue for a seat, from 1. */
  queue: number | null;
  /** Where they sit or queue. */
  table: number | null;
  /** Others who came from their address and have yet to play. */
  crowd: number;
  /** What this connection may do to this member. */
  may: Array<string>;
}

export interface MyRoom {
  code: string;
  title: string | null;
  next_at: string | null;
  game: string;
  status: "waiting" | "playing" | "finished";
  paused: boolean;
  /** Those who are seated. */
  names: Array<string>;
  /** The names of those who are to act. */
  waiting_for: Array<string>;
  /** What the room waits for from you. */
  needs: "turn" | "knock" | "ready" | null;
  /** On your turn's timer. */
  left_ms: number | null;
}

export interface MyRooms {
  rooms: Array<MyRoom>;
  /** Codes of rooms that are missing, or that you are not in. */
  gone: Array<string>;
}

export interface NoticeInfo {
  id: number;
  kind: "seat_given" | "removed" | "left" | "role_set" | "stand_in" | "sat_out" | "timer_set" | "round_ended" | "round_failed" | "match_ended" | "walkover" | "tournament_ended";
  member: string | null;
  /** Of `member`, whom it happened to. */
  name: string | null;
  /** The name of whoever did it. */
  by: string | null;
  at: string;
  /** It concerns you, and stays until `seen_notices`. */
  unseen: boolean;
}

export interface OfferInfo {
  kind: "draw" | "take_back";
  member: string;
}

export interface Ok {
  type: "ok";
  ref: string;
}

export type Options = Record<string, any>;

export interface PastRound {
  round: number;
  game: string;
  /** ISO 8601, or null if it was stored without one. */
  ended_at: string | null;
  /** Best first. Equals share a place. */
  places: Array<Array<string>>;
  winners: Array<string>;
  /** What it added to a match. */
  points: Record<string, number>;
  /** It was played beside a match, not for it. */
  friendly: boolean;
  /** It counts for nobody, so all share a place. */
  ended_early: boolean;
  /** The one whose last round this was. */
  match: MatchInfo | null;
  /** Likewise. */
  tournament: TournamentInfo | null;
}

export interface Patch {
  type: "+room" | "+state";
}

export interface Person {
  /** Empty if they left and took it with them. */
  name: string;
  bot: boolean;
  face: number;
  /** They are no longer a member. */
  left: boolean;
}

export interface PlaceClaim {
  id: string;
  seat: number | null;
  member: string;
  name: string;
  may_approve: boolean;
  /** Who can approve it. None for an outsider. */
  approvers: Array<string>;
}

export interface Played {
  seats: Array<SeatInfo>;
  you: number | null;
}

export interface Pong {
  type: "pong";
}

export interface Preset {
  id: string;
  options: Record<string, any>;
}

export interface PushInfo {
  /** The `applicationServerKey` to subscribe with. */
  key: string;
}

export interface Recap {
  round: number;
  you: number | null;
  /** Missed moves before the first step. */
  skipped?: number;
  /** Where you left it, and then each move since. */
  steps: Array<RecapStep>;
}

export interface RecapStep {
  view: View;
  events: Array<GameEvent>;
  seq: number;
  timed_out: number | null;
  /** Unless it was a person. */
  by?: "player" | "bot" | "timer" | "clock" | null;
  /** Comes with `by`. */
  mover?: number | null;
}

export interface GameRecord {
  game: string;
  round: number;
  options: Record<string, any>;
  commitment: string;
  secret: string;
  entropy: Array<string>;
  /** Whose entropy is the head of a hash chain. */
  chained: Array<boolean>;
  /** Of all its links, if it had any. */
  links_digest: string | null;
  /** How many blocks of its stream the round used. */
  draws: number | null;
  rules_version: number;
  winner: number | null;
  /** Best first. Null if ended early, or stored without them. */
  places: Array<Array<number>> | null;
  /** It was stopped, and counts for nobody. */
  ended_early: boolean;
  names: Array<string>;
  /** Empty if it was stored without them. */
  members: Array<string>;
  /** If null, it follows from `round`. */
  starter: number | null;
  /** What the game's own match carried. */
  carry: Array<number> | null;
  /** What each seat brought to the round. */
  points: Array<number> | null;
  /** The opening state's. Move i made first_seq + 1 + i. */
  first_seq: number;
  /** The events of the setup. */
  opening: Array<Record<string, any>> | null;
  moves: Array<RecordedMove>;
}

export interface RecordedMove {
  /** Null for the clock's move. */
  seat: number | null;
  action: Record<string, any>;
  events: Array<Record<string, any>>;
  by: "player" | "bot" | "timer" | "clock";
  link?: string | null;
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
  door: "open" | "knock" | "closed";
  chat_mode: "text" | "reactions" | "off";
  /** Whether displays are sent the chat. */
  display_chat: boolean;
  title: string | null;
  note: string | null;
  /** When the next evening is. */
  next_at: string | null;
  type: "room";
  code: string;
  url: string;
  /** From where `url` can be opened. */
  reach: "internet" | "network" | "device";
  /** With `--share`: that `url` is not public yet, or whether it will last. */
  tunnel: "opening" | "short_lived" | "temporary" | "lasting" | null;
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
  /** `claims` in full, and those for no seat. */
  place_claims: Array<PlaceClaim>;
  me: string | null;
  members: Array<MemberInfo>;
  /** The most that this server allows. */
  chat_limit: "text" | "reactions" | "off";
  /** Changes with the game, its options and the timer. */
  terms: string;
  /** Of the round on the table, or else of the next. */
  rules_version: number;
  /** The types of message that may be sent now. */
  may: Array<string>;
  open_seating: boolean;
  /** How many play at once, at most. */
  seat_limit: number;
  /** How many the game takes, with its options. */
  seat_counts: Array<number>;
  /** Who is partnered, as they now sit. */
  teams: Array<Array<number>> | null;
  /** Seated, and not ready. */
  waiting_for: Array<string>;
  /** For the owner and co-hosts. */
  knocks: Array<KnockInfo>;
  /** This connection's own knock, until answered. */
  knock: string | null;
  /** That knock's `check`. */
  knock_check: string | null;
  /** For members. */
  displays: Array<DisplayInfo>;
  /** The door is shut, so this message is blank. */
  outside: boolean;
  notices: Array<NoticeInfo>;
  /** Who sat where in the round on the table, if seats have changed since. */
  played: Played | null;
  /** The one that this connection follows. */
  table: number;
  tables: Array<TableInfo>;
  /** Whoever paused the round. */
  paused: string | null;
  offer: OfferInfo | null;
  /** Whether you may ask for a hint. */
  hints: boolean;
  match: MatchInfo | null;
  /** What the finished round added to it. */
  gained: Record<string, number>;
  /** The round on the table is no part of the match. */
  friendly: boolean;
  tournament: TournamentInfo | null;
  /** Those named here who are no members. */
  people: Record<string, Person>;
  /** What each other game was last played with at this table. */
  saved_options: Record<string, Record<string, any>>;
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
  /** A bot's. */
  level: "easy" | "normal" | "hard" | null;
  /** A bot plays here until the player is back. */
  stand_in: boolean;
  wins: number;
  /** Whose results these are. A bot has an id too. */
  member: string;
  face: number;
  /** Null leaves the choice to the game. */
  colour: "red" | "green" | "yellow" | "blue" | "purple" | "orange" | null;
  /** In the match so far. */
  points: number;
  /** They sat out or left, and a bot finishes. */
  leaving: boolean;
  /** What this connection may do to this seat. */
  may: Array<string>;
}

export interface SideInfo {
  /** All who have played for it. */
  members: Array<string>;
  points: number;
}

export interface Standing {
  /** Empty if they left and took it with them. */
  name: string;
  bot: boolean;
  face: number;
  /** They are no longer a member. */
  left: boolean;
  member: string;
  played: number;
  wins: number;
}

export interface StateMessage {
  type: "state";
  table: number;
  round: number;
  seq: number;
  view: View;
  events: Array<GameEvent>;
  timer: Timer | null;
  /** The seat for which the timer made this move. */
  timed_out: number | null;
  /** What made this move. Null for the opening. */
  by: "player" | "bot" | "timer" | "clock" | null;
  /** Whose move it was. */
  mover: number | null;
  legal: Array<Action>;
  /** Those that you may make now. */
  offers: Array<"draw" | "take_back">;
  /** Your chain's latest value, while it may go on. */
  chain: string | null;
}

export interface Subscribed {
  /** The first 16 hex digits of the endpoint's SHA-256. */
  id: string;
}

export interface Subscriptions {
  ids: Array<string>;
}

export interface TableInfo {
  id: number;
  /** What people call it. A closed table's is used again. */
  number: number;
  game: string;
  status: "waiting" | "playing" | "finished";
  round: number;
  /** The people who are seated. */
  members: Array<string>;
  bots: number;
  seat_limit: number;
  paused: boolean;
  in_tournament: boolean;
}

export interface Timer {
  left_ms: number;
  total_ms: number;
}

export interface TournamentInfo {
  format: "knockout" | "league";
  game: string;
  /** From 1. */
  stage: number;
  /** Of a league. */
  last_stage: number | null;
  stages: Array<Array<HeatInfo>>;
  /** Best first. */
  standings: Array<EntrantInfo>;
  over: boolean;
  /** Null until it is over, or if everyone has gone. */
  winner: string | null;
  /** The latest that counted for it, or 0. */
  last_round: number;
}

export interface View {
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
}

export type ClientMessage = Hello | Looking | Ping | Ready | Act | ResignRound | Say | Rename | Leave | AddBot | SetLevel | FreeSeat | Configure | SetTimer | StandIn | Resume | AnswerClaim | Start | Sit | SitOut | SetLook | SetDoor | AnswerKnock | AnswerDisplay | SetDisplayChat | Remove | SetRole | SetChat | DeleteChat | EndRound | EndMatch | DeleteRoom | ClearDoor | SeenNotices | SetDetails | Watch | OpenTable | Split | MergeTables | StartTournament | EndTournament | Pause | Unpause | MakeOffer | AnswerOffer;

export type ServerMessage = RoomMessage | StateMessage | Patch | ChatMessage | ChatRemoved | Ok | ErrorMessage | Pong;
