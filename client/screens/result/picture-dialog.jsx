/** Shows the picture of a result, to save or to share. */

import { useLayoutEffect } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { Button, Embed } from "../../ui/controls.jsx";
import { Dialog } from "../../ui/dialog.jsx";
import { useAnswer } from "../../ui/hooks.js";
import { paintPicture } from "./picture.js";
import { verdictOf } from "./verdict.js";

/** @typedef {{ round: import("../table/round.js").Round, highlights: string[] }} Props */

/**
 * The canvas itself is shown, since the page's policy allows no `blob:` image.
 * @param {Props} props
 */
export function Picture(props) {
  const picture = useAnswer(() => paint(props));
  useLayoutEffect(() => () => picture && URL.revokeObjectURL(picture.href), [picture]);
  if (!picture) return null;
  const files = [picture.file];
  // Plain http has no share sheet. Closing one rejects too, so a rejection is no news.
  const canShare = navigator.canShare?.({ files });
  return (
    <Dialog title={t("result.picture")}>
      <Embed nodes={[picture.canvas]} />
      <div class="choices">
        {canShare && (
          <Button kind="primary" onClick={() => navigator.share({ files }).catch(() => {})}>
            {t("invite.share")}
          </Button>
        )}
        <a
          class={canShare ? "button" : "button primary"}
          href={picture.href}
          download={picture.file.name}
        >
          {t("result.savePicture")}
        </a>
      </div>
    </Dialog>
  );
}

/** @param {Props} props */
async function paint({ round, highlights }) {
  // A picture goes to others, to whom "You win!" says nothing.
  const { outcome, places, kind, reason, summary } = verdictOf(round, []);
  const { game } = round.room;
  const lines = [reason, ...summary, ...highlights].filter(Boolean);
  const date = round.sawPlay ? new Date() : undefined;
  const drawn = kind === "draw";
  const canvas = await paintPicture({ game, outcome, places, drawn, lines, date });
  canvas.className = "result-picture";
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", outcome);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const file = new File([blob ?? ""], `your-turn-${game}.png`, { type: "image/png" });
  return { canvas, file, href: URL.createObjectURL(file) };
}
