/** A link to pass on: to copy, to share, or to scan. */

import { spaced } from "../../kit/codes.js";
import { h, svg } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { toast } from "../../kit/toast.js";
import { button } from "../../kit/widgets.js";
import { request } from "../../net/api.js";

const QUIET_ZONE = 3;
const SHARE_FLAG = "--share";

/**
 * Plain http has no clipboard API, so the old command is the fallback.
 * @param {HTMLInputElement} input
 */
async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    input.focus();
    input.setSelectionRange(0, input.value.length);
    if (!document.execCommand("copy")) return toast(t("invite.copyByHand"));
  }
  toast(t("invite.copied"));
}

/** @param {string[]} rows of 0 and 1 */
function drawQr(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const path = svg("path", { d: runs.join("") });
  return svg("svg", { viewBox, role: "img", "aria-label": t("invite.qr") }, path);
}

/** @param {string} label */
export function createLinkBox(label) {
  const input = h("input", { class: "input", readonly: true, dir: "ltr", "aria-label": label });
  input.onclick = () => input.select();
  const copier = button(t("invite.copy"), () => copy(input), "primary");
  const qr = h("div", { class: "qr" });
  let asked = "";

  /** @param {string} url */
  async function show(url) {
    if (url === asked) return;
    asked = input.value = url;
    try {
      qr.replaceChildren(drawQr((await request("qr", { text: url })).rows));
    } catch {
      // The link still works, and the next update asks again.
      asked = "";
    }
  }

  return { input, copier, qr, show };
}

/**
 * How someone far away could play, if they cannot yet.
 * @param {import("../../protocol.js").RoomMessage} room
 */
function farAway({ reach, tunnel }) {
  if (tunnel === "opening") return t("reach.opening");
  return reach !== "internet" && t("reach.farAway", { flag: SHARE_FLAG });
}

export function createInvitation() {
  const { input, copier, qr, show } = createLinkBox(t("invite.link"));
  const code = h("b", { class: "room-code", dir: "ltr" });
  const reach = h("p", { class: "soft" });
  // Closing the share sheet rejects too, so a rejection is no news.
  const share = () => navigator.share({ url: input.value }).catch(() => {});
  const sharer = "share" in navigator && button(t("invite.share"), share);
  const element = h(
    "div",
    { class: "invitation" },
    h("h2", {}, t("invite")),
    h("div", { class: "choices" }, copier, sharer),
    input,
    qr,
    h("p", { class: "scan" }, h("span", { class: "soft" }, t("invite.scan")), " ", code),
    reach,
  );

  /** @param {import("../../protocol.js").RoomMessage} room */
  function update(room) {
    show(room.url);
    code.textContent = spaced(room.code);
    const limited = room.door !== "open" && t(`door.${room.door}.help`);
    const everywhere = room.reach === "internet";
    const notes = [limited, !(limited && everywhere) && t(`reach.${room.reach}`), farAway(room)];
    const [before, after] = notes.filter(Boolean).join(" ").split(SHARE_FLAG);
    reach.replaceChildren(before);
    if (after !== undefined) reach.append(h("bdi", { class: "flag" }, SHARE_FLAG), after);
  }

  return { element, update };
}
