/** A link to pass on: to copy, to share, or to scan. */

import { useRef, useState } from "preact/hooks";
import { spaced } from "../../kit/codes.js";
import { t } from "../../kit/i18n.js";
import { toast } from "../../kit/toast.js";
import { request } from "../../net/api.js";
import { backoffMs } from "../../net/backoff.js";
import { Button } from "../../ui/controls.jsx";
import { useAnswer } from "../../ui/hooks.js";
import { useRoom } from "../../ui/room.js";

const QUIET_ZONE = 3;
const SHARE_FLAG = "--share";

export function Invitation() {
  const { room } = useRoom();
  const { box, copier } = useLink(room.url, t("invite.link"));
  // Closing the share sheet rejects too, so a rejection is no news.
  const share = () => navigator.share({ url: room.url }).catch(() => {});
  const limited = room.door !== "open" && t(`door.${room.door}.help`);
  const reach = !(limited && room.reach === "internet") && t(`reach.${room.reach}`);
  const [before, after] = [limited, reach, farAway(room)]
    .filter(Boolean)
    .join(" ")
    .split(SHARE_FLAG);
  return (
    <div class="invitation">
      <h2>{t("invite")}</h2>
      <div class="choices">
        {copier}
        {"share" in navigator && <Button onClick={share}>{t("invite.share")}</Button>}
      </div>
      {box}
      <Qr text={room.url} />
      <p class="scan">
        <span class="soft">{t("invite.scan")}</span>{" "}
        <b class="room-code" dir="ltr">
          {spaced(room.code)}
        </b>
      </p>
      <p class="soft">
        {before}
        {after !== undefined && <bdi class="flag">{SHARE_FLAG}</bdi>}
        {after}
      </p>
    </div>
  );
}

/**
 * How someone far away could play if they cannot yet, or that they may not be able to for long.
 * @param {import("../../protocol.js").RoomMessage} room
 */
function farAway({ reach, tunnel }) {
  if (tunnel === "opening") return t("reach.opening");
  if (tunnel === "short_lived") return t("reach.shortLived");
  return reach !== "internet" && t("reach.farAway", { flag: SHARE_FLAG });
}

/**
 * A box that shows a link, and the button that copies it.
 * @param {string} url
 * @param {string} label
 */
export function useLink(url, label) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** Plain http has no clipboard API, so the old command is the fallback. */
  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      input.current?.focus();
      input.current?.setSelectionRange(0, url.length);
      if (!document.execCommand("copy")) return toast(t("invite.copyByHand"));
    }
    toast(t("invite.copied"));
  }

  const select = () => input.current?.select();
  return {
    box: (
      <input
        ref={input}
        class="input"
        readOnly
        dir="ltr"
        aria-label={label}
        value={url}
        onClick={select}
      />
    ),
    copier: (
      <Button kind="primary" onClick={copy}>
        {t("invite.copy")}
      </Button>
    ),
  };
}

/** @param {{ text: string, kind?: string }} props */
export function Qr({ text, kind = "" }) {
  const [failures, setFailures] = useState(0);
  /** @type {{ rows: string[] } | undefined} */
  const code = useAnswer(
    () =>
      request("qr", { text }).catch(({ retryAfterMs }) => {
        setTimeout(() => setFailures(failures + 1), backoffMs("refusal", failures, retryAfterMs));
      }),
    [text, failures],
  );
  const size = (code?.rows.length ?? 0) + 2 * QUIET_ZONE;
  const runs = code?.rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  return (
    <div class={`qr ${kind}`}>
      {runs && (
        <svg
          viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
          role="img"
          aria-label={t("invite.qr")}
        >
          <path d={runs.join("")} />
        </svg>
      )}
    </div>
  );
}
