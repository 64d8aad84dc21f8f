/** Typing a short code with a remote control: its number keys, or its arrows and Enter. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { urlOf } from "../../kit/assets.js";
import { t } from "../../kit/i18n.js";
import { explain, request } from "../../net/api.js";
import { useListener } from "../../ui/hooks.js";
import { useTitle } from "../../ui/page.jsx";

export const DIGITS = 6;

const ERASE = "⌫";
const MIDDLE = "5";
const ROWS = [
  ["1", "2", "3"],
  ["4", "5", "6"],
  ["7", "8", "9"],
  ["0", ERASE],
];
/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// Of the Latin, Arabic, Persian and Devanagari keyboards.
const ZEROS = [0x30, 0x660, 0x6f0, 0x966];

/** @param {string} text */
function digitsIn(text) {
  const values = [...text].flatMap((sign) => ZEROS.map((zero) => sign.charCodeAt(0) - zero));
  return values.filter((value) => value >= 0 && value <= 9).join("");
}

/**
 * The next key that way, round the edges too, which saves presses.
 * @param {string} from
 * @param {[down: number, across: number]} arrow
 */
function keyBeside(from, [down, across]) {
  const row = ROWS.findIndex((line) => line.includes(from));
  if (row < 0) return MIDDLE;
  const line = ROWS[(row + down + ROWS.length) % ROWS.length];
  // The zero is two keys wide.
  const column = down && from === ERASE ? 2 : ROWS[row].indexOf(from);
  const under = down && line.length === 2 ? Math.floor(column / 2) : column;
  return line[(under + across + line.length) % line.length];
}

/**
 * The last digit sends the code, so there is no button to find.
 * @param {{ given: string, why: string, onPass: (pass: import("./index.jsx").Pass) => void }} props
 */
export function Keypad({ given, why, onPass }) {
  const [typed, setTyped] = useState(digitsIn(given).slice(0, DIGITS));
  const [problem, setProblem] = useState(why);
  const keys = useRef(/** @type {HTMLDivElement | null} */ (null));
  /** @param {string} sign */
  const focus = (sign) =>
    keys.current?.querySelectorAll("button")[ROWS.flat().indexOf(sign)].focus();
  /** @param {string} digits */
  const enter = (digits) => typed.length < DIGITS && setTyped(digits.slice(0, DIGITS));
  /** @param {string} sign */
  const press = (sign) => enter(sign === ERASE ? typed.slice(0, -1) : typed + sign);

  useTitle(`${t("tv.title")} · Your Turn`);
  useLayoutEffect(() => focus(MIDDLE), []);
  useLayoutEffect(() => {
    if (typed.length < DIGITS) return;
    // Allowed only just after a key press, and a TV's browser may not know it at all.
    document.documentElement.requestFullscreen?.().catch(() => {});
    request("displays", { digits: typed }).then(onPass, (refusal) => {
      setProblem(explain(refusal));
      setTyped("");
    });
  }, [typed]);
  useListener(document, "paste", ({ clipboardData }) =>
    enter(digitsIn(clipboardData.getData("text"))),
  );
  useListener(window, "keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const { key } = event;
    const sign = key === "Backspace" ? ERASE : key.length === 1 && digitsIn(key);
    if (key in ARROWS) focus(keyBeside(document.activeElement?.textContent ?? "", ARROWS[key]));
    else if (sign) press(sign);
    else return;
    event.preventDefault();
  });

  return (
    <main class="tv-keypad">
      <div class="tv-ask">
        <img src={urlOf("static/icons/icon.svg")} alt="" />
        <h1>{t("tv.type")}</h1>
        <p>{t("tv.where", { menu: t("menu"), item: t("tv.title") })}</p>
        <output class="tv-digits" dir="ltr" aria-label={t("tv.code")}>
          {Array.from({ length: DIGITS }, (_, index) => (
            <span key={index} class={index === typed.length ? "next" : ""}>
              {typed[index]}
            </span>
          ))}
        </output>
        <p class="problem" role="alert">
          {problem}
        </p>
        <p class="tv-soft">{t("tv.oldSets")}</p>
      </div>
      <div ref={keys} class="tv-keys" dir="ltr">
        {ROWS.flat().map((sign) => (
          <button
            key={sign}
            type="button"
            data-key={sign}
            aria-label={sign === ERASE ? t("tv.erase") : undefined}
            onClick={() => press(sign)}
          >
            {sign}
          </button>
        ))}
      </div>
    </main>
  );
}
