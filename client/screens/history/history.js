import { h } from "preact";
import { bridge } from "../../ui/bridge.jsx";
import { History } from "./history.jsx";

/** @type {import("../room/dialog-host.js").Opener} */
export function openHistory(context) {
  const draw = bridge(h(History, {}), context);
  context.follow((state, room) => draw({ ...context, state, room }));
  return undefined;
}
