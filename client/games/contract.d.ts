// What the shell and a game's renderer promise each other.
//
// A game's folder holds `index.js` (the exports of `GameModule`), `style.css`, `cover.svg`
// (4:3, for the game picker), `texts/<language>.json` and the generated `types.d.ts`. The shell
// loads the style and the texts before it calls anything. A package keeps the same files in its own
// `client/`, and may leave out any file, text or export: the plain view and English stand in.
//
// Text keys start with the game's id. The shell itself reads `<id>.title`, `<id>.blurb`,
// `<id>.option.<name>`, `<id>.option.<name>.help`, `<id>.option.<name>.<choice>`,
// `<id>.preset.<preset>` and `<id>.error.<reason>`. `<id>.clash.<name>.<name>`, with the names in
// alphabetical order, says why two options exclude each other.

import type { Colour } from "../kit/marks.js";
import type { GameRecord, SeatInfo } from "../protocol.js";

/** A game's generated types, as its `types.d.ts` exports them under the name `Types`. */
export interface GameTypes {
  options: any;
  view: any;
  action: any;
  event: any;
}

/** Everything needed to draw one moment. */
export interface Scene<T extends GameTypes = GameTypes> {
  view: T["view"];
  options: T["options"];
  /** The seat that this screen acts for, null for a watcher. On a shared device it changes. */
  you: number | null;
  /** The seat that is nearest this screen. On a shared device it stays the same. */
  side: number;
  /** Empty while offline, in a replay, and while an action awaits its answer. */
  legal: T["action"][];
  /** At a slow pace, `legal` never holds an action that goes to whoever is first. */
  slow?: boolean;
  seats: (SeatInfo | null)[];
  /** A seat's name, ready to stand in a sentence. */
  name(seat: number): string;
  /** The colour that a seat's player chose, or else the game's own. No two of six are alike. */
  colourOf(seat: number): Colour;
}

export type Sound =
  | "roll"
  | "step"
  | "up"
  | "down"
  | "capture"
  | "card"
  | "clack"
  | "mark"
  | "strike"
  | "call"
  | "last"
  | "turn"
  | "win"
  | "chat";

/** What the shell lends to a board. */
export interface Shell<T extends GameTypes = GameTypes> {
  /**
   * Sends one of the `legal` actions of the scene last given to `draw` or `offer`. `unasked`
   * says that the board chose it, so the player is not told if it comes too late.
   */
  act(action: T["action"], how?: { unasked?: boolean }): void;
  /** Shows a passing remark, and reads it out. */
  hint(text: string): void;
  sound(name: Sound): void;
}

export interface Board<T extends GameTypes = GameTypes> {
  /** Shows the scene at once. It is called often, so nodes, and with them focus, are kept. */
  draw(scene: Scene<T>): void;
  /**
   * Shows one event on the way from the last drawn scene to `next`; `draw(next)` follows the
   * last one. The shell aborts `signal` when it falls behind.
   */
  animate(event: T["event"], next: Scene<T>, signal: AbortSignal): Promise<void>;
  /**
   * For a game with races, whose controls cannot wait for an animation. Called before one starts,
   * and whenever `legal` may have changed during it.
   */
  offer?(next: Scene<T>): void;
  /** Stops timers and listeners. The shell empties the stage. */
  destroy(): void;
}

export interface RulesSection {
  heading: string;
  paragraphs: string[];
}

/** A round's random stream, worked out in the browser from the revealed secret. */
export interface Stream {
  /** Call it before a step's draws, which depend on the links so far. 0 is the opening. */
  at(step: number): void;
  below(bound: number): number;
  shuffled<Item>(items: Item[]): Item[];
}

/**
 * What a game adds to the result. `events` are the whole round's, in order and from its record, so
 * nothing in them is hidden. `scene` is the last one.
 */
export interface Ending<T extends GameTypes = GameTypes> {
  /** Lines such as "Most captures: Ana (3)", the best first. */
  highlights?(events: T["event"][], scene: Scene<T>): string[];
  /** The hands whose points add up to the winner's score. `hand` wraps, and is sized in em. */
  scored?(
    events: T["event"][],
    scene: Scene<T>,
  ): { seat: number; points: number; hand: HTMLElement }[];
}

/** What "How to play" opens with. */
export interface Lesson<T extends GameTypes = GameTypes> {
  /**
   * The three things that a beginner needs, in a sentence or two each. A picture is still, is made
   * of the board's own parts, and fills a size container of 4:3. The text says all that it shows.
   */
  lesson(options: T["options"]): { text: string; picture?(): Element }[];
}

export interface GameModule<T extends GameTypes = GameTypes> {
  /**
   * Builds the board and its controls inside `stage`, a size container of any shape that they
   * must fit without scrolling. One element carries `data-board`. A seat's reactions rise from
   * the element with `data-seat-place="<seat>"`, if there is one.
   */
  mount(stage: HTMLElement, shell: Shell<T>): Board<T>;
  /** One sentence for an event, or null. The shell tells the events of all games itself. */
  tell(event: T["event"], scene: Scene<T>): string | null;
  /** What `you` should do now, in a few words. Asked on your turn, and while it is nobody's. */
  prompt(scene: Scene<T>): string;
  /** The whole position in sentences, for a screen reader. */
  describe(scene: Scene<T>): string[];
  /** The rules as these options make them, at `version` if given and otherwise at the latest. */
  rules(options: T["options"], version?: number): RulesSection[];
  /** A few characters beside a player's name, such as a square or a score. */
  standing(scene: Scene<T>, seat: number): string;
  /** A legal action as advice, for a hint: "Play the red 5." */
  advise?(action: T["action"], scene: Scene<T>): string;
  /** Whether to mark a player as about to win. */
  isNearWin?(scene: Scene<T>, seat: number): boolean;
  /** The colour of a seat's pieces, if it has any, unless its player chose another. */
  colourOf?(seat: number, seats: number): Colour;
  /** True if the board shows who is playing, so the shell leaves out its own row of players. */
  showsPlayers?: boolean;
  /** Lines to go under the winner's name, such as a score. */
  summary?(scene: Scene<T>): string[];
  /** Called once a round is over. With a dynamic import, it costs nothing until then. */
  loadEnding?(): Promise<Ending<T>>;
  /** Called when "How to play" is opened. With a dynamic import, it costs nothing until then. */
  loadLesson?(): Promise<Lesson<T>>;
  /** False if the rules never use the dice, so that Fair play does not look for rolls. */
  hasChance?: boolean;
  /**
   * For chance that is told neither as `rolled` nor by the card events.
   * Holds the record against the stream, and the events that this
   * page was shown against the record. `shown` is keyed by step: 0 is the opening, 1 the first
   * move. `difference` is a sentence, or null if all holds; `checked` counts what was compared.
   */
  audit?(
    record: GameRecord,
    stream: Stream,
    shown: Map<number, T["event"][]>,
  ): Promise<{ checked: number; difference: string | null }>;
}
