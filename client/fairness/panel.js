import { h } from "preact";
import { openReplay } from "../replay/replay.js";
import { bridge } from "../ui/bridge.jsx";
import { FairPlay } from "./panel.jsx";

/** @param {any} request */
export async function openFairness({ room, round, subscribe }) {
  const actions = { open: (_ = "", round = "") => openReplay({ room, round }) };
  const draw = bridge(h(FairPlay, { subject: String(round ?? "") }), { room, actions });
  subscribe((/** @type {unknown} */ room) => draw({ room, actions }));
  await new Promise((resolve) => requestAnimationFrame(resolve));
}
