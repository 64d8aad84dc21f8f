/** A room's dialogs, by the names that `actions.open` takes. They load when one is first asked for. */

import { later, useClose } from "../../ui/dialog.jsx";
import { useHasChanged } from "../../ui/hooks.js";
import { useRoom } from "../../ui/room.js";
import { Claim, Join } from "./claim.jsx";
import { Position, Resign, Timer } from "./game.jsx";
import { Knocks } from "./knocks.jsx";
import { Leave, PrivateLink, SignOut } from "./leaving.jsx";
import { ClearChat, DeleteRoom, EndMatch, EndRound, Manage } from "./manage.jsx";
import { ChatLine, HandOver, Member, Remove, RemoveCrowd } from "./member.jsx";
import { Menu } from "./menu.jsx";
import { NewLink, People } from "./people.jsx";

/** @typedef {{ subject: string }} About such as a member's id, or a round's number */

const HowToPlay = later(async () => (await import("../rules/rules.jsx")).HowToPlay);

/** @type {Record<string, import("preact").FunctionComponent<About>>} */
const DIALOGS = {
  chatLine: ChatLine,
  claim: Claim,
  clearChat: ClearChat,
  deleteRoom: DeleteRoom,
  endMatch: EndMatch,
  endRound: EndRound,
  handOver: HandOver,
  join: Join,
  knocks: Knocks,
  leave: Leave,
  manage: Manage,
  member: Member,
  menu: Menu,
  newLink: NewLink,
  people: People,
  position: Position,
  privateLink: PrivateLink,
  remove: Remove,
  removeCrowd: RemoveCrowd,
  resign: Resign,
  rules: Rules,
  signOut: SignOut,
  timer: Timer,
  addPlayer: later(async () => (await import("../night/add-player.jsx")).AddPlayer),
  details: later(async () => (await import("../night/evening.jsx")).EditDetails),
  endTournament: later(async () => (await import("../night/tournament.jsx")).EndTournament),
  evening: later(async () => (await import("../night/evening.jsx")).Evening),
  openTable: later(async () => (await import("../night/arranging.jsx")).OpenTable),
  split: later(async () => (await import("../night/arranging.jsx")).Split),
  startTournament: later(async () => (await import("../night/arranging.jsx")).StartTournament),
  tables: later(async () => (await import("../night/tables.jsx")).Tables),
  tournament: later(async () => (await import("../night/tournament.jsx")).TournamentDialog),
  withdraw: later(async () => (await import("../night/tournament.jsx")).Withdraw),
  fairness: later(async () => (await import("../../fairness/panel.jsx")).FairPlay),
  history: later(async () => (await import("../history/history.jsx")).History),
  notify: later(async () => (await import("../../push/dialog.jsx")).Notify),
  recap: later(async () => (await import("../../recap/recap.jsx")).Recap),
  replay: later(async () => (await import("../../replay/replay.jsx")).Replay),
  setup: later(async () => (await import("./change-game.jsx")).ChangeGame),
  tv: later(async () => (await import("../display/dialog.jsx")).ShowOnTv),
  you: later(async () => (await import("./you.jsx")).You),
};

/** @param {{ name: string } & About} props */
export function NamedDialog({ name, subject }) {
  const Named = DIALOGS[name];
  return <Named subject={subject} />;
}

/** The reader is brought back to the table when a round starts. */
function Rules() {
  const { room, game } = useRoom();
  useClose(useHasChanged(`${room.game} ${room.round}`));
  return <HowToPlay game={game} options={room.options} version={room.rules_version} />;
}
