/** What happened in a round since you left: in words, and then played out on its own board. */

import { useLayoutEffect, useState } from "preact/hooks";
import { fetchRecord } from "../fairness/records.js";
import { loadStyle } from "../kit/assets.js";
import { t } from "../kit/i18n.js";
import { explain, Refusal } from "../net/api.js";
import { loadReel } from "../replay/reel.js";
import { isOnTable } from "../screens/room/comeback.js";
import { tableOf, tellEvent, tellMover } from "../screens/table/telling.js";
import { Button } from "../ui/controls.jsx";
import { Dialog, later, useClose } from "../ui/dialog.jsx";
import { useAnswer } from "../ui/hooks.js";
import { useRoom } from "../ui/room.js";

/** @import { Reel } from "../replay/reel.js" */
/** @import { Missed } from "../state/room-state.js" */
/** @import { InRoom } from "../ui/room.js" */

/**
 * @typedef {object} Story
 * @property {Reel} reel from where the reader left it, or as near as can be had
 * @property {Parameters<typeof tellMover>[0][]} movers who made each frame's move
 * @property {number} unlisted how many moves lie between where they left it and the reel's start
 */

// As many as the server gives of a round in play.
const MOST_MOVES = 200;

await loadStyle("recap/style.css");

const Projection = later(async () => (await import("../replay/replay.jsx")).Projection);

export function Recap() {
  const inRoom = useRoom();
  const { state, room, actions } = inRoom;
  const [missed] = useState(state.local.missed?.[0]);
  const [isWatching, setWatching] = useState(false);
  useClose(!missed);
  const story = useAnswer(() => {
    const load = missed && (isOnTable(missed, room) ? roundOnTable : pastRound);
    return (
      missed &&
      load?.(inRoom, missed).catch((error) =>
        error instanceof Refusal ? explain(error) : t("error.no_replay"),
      )
    );
  });
  useLayoutEffect(() => {
    if (typeof story !== "object") return;
    actions.note({ missed: state.local.missed?.filter(({ round }) => round !== missed?.round) });
  }, [story]);

  if (typeof story !== "object") {
    return (
      <Dialog title={t("recap")}>
        <p role="status">{story ?? t("link.connecting")}</p>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("recap")} kind={isWatching ? "replay-dialog" : ""}>
      {isWatching ? (
        <Projection reel={story.reel} autoplay />
      ) : (
        <>
          <Lines story={story} />
          <Button kind="primary" onClick={() => setWatching(true)}>
            {t("recap.watch")}
          </Button>
        </>
      )}
    </Dialog>
  );
}

/** @param {{ story: Story }} props */
function Lines({ story: { reel, movers, unlisted } }) {
  const lines = reel.frames.map(({ scene, events }, index) => {
    const told = events.map((event) => tellEvent(reel.game, event, scene));
    return [tellMover(movers[index], scene), ...told].filter(Boolean).join(" ");
  });
  return (
    <>
      {unlisted > 0 && <p class="soft">{t("log.gap", { count: unlisted })}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ol class="recap" start={unlisted + 1} tabIndex={0} aria-label={t("recap")}>
        {lines.slice(1).map((line, index) => line && <li key={index}>{line}</li>)}
      </ol>
      {reel.endedEarly && <p>{t("recap.endedEarly")}</p>}
    </>
  );
}

/**
 * @param {InRoom} inRoom
 * @param {Missed} missed
 * @returns {Promise<Story>}
 */
async function roundOnTable({ room, game, actions }, { since }) {
  /** @type {import("../protocol.js").Recap} */
  const { you, steps } = await actions.fetch(`recap?since=${since}`);
  const table = tableOf(game, room, you);
  const frames = steps.map(({ view, events }) => ({ scene: { ...table, view }, events }));
  return {
    reel: { game, frames, endedEarly: false },
    movers: steps,
    unlisted: steps[0].seq - since,
  };
}

/**
 * @param {InRoom} inRoom
 * @param {Missed} missed
 * @returns {Promise<Story>}
 */
async function pastRound({ room }, { round, since }) {
  const [reel, record] = await Promise.all([loadReel(room, round), fetchRecord(room.code, round)]);
  const left = Math.max(0, since - record.first_seq);
  const first = Math.max(left, record.moves.length - MOST_MOVES);
  const movers = record.moves.map(({ seat, by }) => ({ by, mover: seat }));
  return {
    reel: { ...reel, frames: reel.frames.slice(first) },
    movers: [{}, ...movers.slice(first)],
    unlisted: first - left,
  };
}
