/** A finished round, again, on its own game's board. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { finishedRounds } from "../fairness/records.js";
import { loadStyle } from "../kit/assets.js";
import { loadTexts, t } from "../kit/i18n.js";
import { explain, Refusal } from "../net/api.js";
import { Players } from "../screens/table/players.jsx";
import { tellEvent } from "../screens/table/telling.js";
import { Button } from "../ui/controls.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { useAnswer, useRedraw } from "../ui/hooks.js";
import { useRoom } from "../ui/room.js";
import { Projector } from "./projector.js";
import { loadReel } from "./reel.js";

await Promise.all([loadTexts("replay"), loadStyle("replay/style.css")]);

const ICONS = {
  back: "M6 5h2.5v14H6zM19 5v14l-10-7z",
  on: "M15.5 5H18v14h-2.5zM5 5v14l10-7z",
  play: "M8 4.5v15l12-7.5z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
};

/** @param {{ subject?: string }} props the round's number; by default the last finished one */
export function Replay({ subject }) {
  const { room } = useRoom();
  const [round] = useState(
    Number(subject) || (room.status === "finished" ? room.round : (finishedRounds(room)[0] ?? 0)),
  );
  /** @param {unknown} error */
  const why = (error) => (error instanceof Refusal ? explain(error) : t("replay.unavailable"));
  const reel = useAnswer(() => loadReel(room, round).catch(why)) ?? t("replay.loading");
  const isLoaded = typeof reel !== "string";
  return (
    <Dialog title={t("replay.title", { round })} kind={isLoaded ? "replay-dialog" : ""}>
      {isLoaded ? <Projection reel={reel} /> : <p role="status">{reel}</p>}
    </Dialog>
  );
}

/**
 * The board and its controls, for a dialog of the kind `replay-dialog`.
 * @param {{ reel: import("./reel.js").Reel, autoplay?: boolean }} props
 */
export function Projection({ reel: { game, frames, endedEarly }, autoplay }) {
  const stage = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [projector, setProjector] = useState(/** @type {Projector | null} */ (null));
  const redraw = useRedraw();
  useLayoutEffect(() => {
    if (!stage.current) return;
    const board = game.mount(stage.current, { act() {}, hint() {}, sound() {} });
    const made = new Projector(board, frames, redraw);
    setProjector(made);
    if (autoplay) made.play();
    else made.go(0);
    return () => made.close();
  }, []);

  const [step, last] = [projector?.step ?? 0, frames.length - 1];
  const { scene, events } = frames[step];
  const place = step === 0 ? t("replay.start") : t("replay.move", { step, last });
  const sentences = events.flatMap((event) => tellEvent(game, event, scene) ?? []);
  if (endedEarly && step === last) sentences.push(t("replay.ended_early"));
  return (
    <div class="replay">
      {!game.showsPlayers && (
        <Players game={game} scene={scene} held={scene.you === null ? [] : [scene.you]} />
      )}
      <div ref={stage} class="replay-stage" />
      <p class="replay-story" role="status">
        <strong>{place}</strong> <span>{sentences.join(" ")}</span>
      </p>
      {projector && last > 0 && <Controls projector={projector} place={place} />}
    </div>
  );
}

/** @param {{ projector: Projector, place: string }} props */
function Controls({ projector, place }) {
  const { step, last, playing } = projector;
  const main = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useLayoutEffect(() => main.current?.focus(), []);

  /** @param {number} by */
  const move = (by) => projector.go(projector.step + by);

  /**
   * Gives the buttons the keys that the slider has by itself.
   * @param {KeyboardEvent} event
   */
  function onKeyDown(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(by);
  }

  return (
    // Time runs left to right on a player's controls in every script.
    <div class="replay-controls" dir="ltr">
      <input
        type="range"
        max={last}
        value={step}
        aria-label={t("replay.position")}
        aria-valuetext={place}
        onInput={({ currentTarget }) => projector.go(currentTarget.valueAsNumber)}
      />
      <Control icon="back" aria-disabled={step === 0} onClick={() => move(-1)} {...{ onKeyDown }} />
      <Control
        ref={main}
        kind="primary"
        icon={playing ? "pause" : "play"}
        onClick={() => (playing ? move(0) : projector.play())}
        onKeyDown={onKeyDown}
      />
      <Control icon="on" aria-disabled={step === last} onClick={() => move(1)} {...{ onKeyDown }} />
    </div>
  );
}

/** @param {{ icon: keyof typeof ICONS } & import("../ui/controls.jsx").ButtonProps} props */
function Control({ icon, ...rest }) {
  const label = t(`replay.${icon}`);
  return (
    <Button aria-label={label} title={label} {...rest}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </Button>
  );
}
