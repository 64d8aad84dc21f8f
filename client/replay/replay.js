import { h, render } from "preact";
import { bridge } from "../ui/bridge.jsx";
import { Projection, Replay } from "./replay.jsx";

/** @param {any} request */
export async function openReplay({ room, round }) {
  bridge(h(Replay, { subject: String(round ?? "") }), { room });
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {HTMLElement} screen
 * @param {import("./reel.js").Reel} reel
 */
export function project(dialog, screen, reel) {
  const body = screen.parentElement ?? screen;
  screen.remove();
  dialog.addEventListener("close", () => render(null, body));
  return { play: () => render(h(Projection, { reel, autoplay: true }), body) };
}
