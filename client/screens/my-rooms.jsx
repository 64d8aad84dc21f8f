/** The home page's lists of this browser's rooms. Those that wait for you come first. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { urlOf } from "../kit/assets.js";
import { titleOf } from "../kit/games.js";
import { hasText, isolate, language, lengthOfTime, listOf, t } from "../kit/i18n.js";
import { request } from "../net/api.js";
import { markMissing, savedRooms } from "../state/saved-rooms.js";
import { useListener, useTicks } from "../ui/hooks.js";
import { Cover } from "../ui/page.jsx";
import { useSteady } from "../ui/steady.js";

/** @import { MyRoom, MyRooms } from "../protocol.js" */

/** @typedef {MyRoom & { toldAt: number }} Told */
/** @typedef {Pick<MyRoom, "code" | "title" | "game" | "names"> & { note: string, needed: boolean }} Row */

// The most that the server takes in one request.
const BATCH = 50;
const REFRESH_MS = 15_000;
const MOST_NAMED = 3;
const HOUR_MS = 60 * 60 * 1000;
const RECENT_MS = 3 * HOUR_MS;
// After this a missing room is no longer listed. Its link still works if it ever comes back.
const MISSING_LISTED_MS = 3 * 24 * HOUR_MS;

const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** The latest first. */
function listedRooms() {
  return Object.entries(savedRooms()).filter(
    ([, { tokens, missingSince = Date.now() }]) =>
      tokens.length > 0 && Date.now() - missingSince < MISSING_LISTED_MS,
  );
}

/**
 * @param {ReturnType<typeof listedRooms>} rooms
 * @returns {Promise<Told[]>}
 */
async function askAbout(rooms) {
  const held = rooms.flatMap(([code, { tokens }]) => tokens.map((token) => ({ code, token })));
  /** @type {Map<string, Told>} */
  const told = new Map();
  for (let from = 0; from < held.length; from += BATCH) {
    /** @type {MyRooms} */
    const answer = await request("my-rooms", { rooms: held.slice(from, from + BATCH) });
    for (const room of answer.rooms) {
      markMissing(room.code, false);
      if (!told.get(room.code)?.needs) told.set(room.code, { ...room, toldAt: Date.now() });
    }
    for (const code of answer.gone) markMissing(code, !told.has(code));
  }
  return [...told.values()];
}

/** What the server last said of each room. It is asked again for as long as anyone is looking. */
function useTold() {
  const [told, setTold] = useState(/** @type {Told[]} */ ([]));
  const latest = useRef(0);

  async function refresh(rooms = listedRooms()) {
    if (document.hidden) return;
    const asking = ++latest.current;
    const answer = await askAbout(rooms).catch(() => null);
    if (answer && asking === latest.current) setTold(answer);
  }

  useLayoutEffect(() => {
    refresh();
    // To the server, each question about a missing room is a guess at a code, and those are few.
    const found = () => listedRooms().filter(([, { missingSince }]) => !missingSince);
    const ticker = setInterval(() => refresh(found()), REFRESH_MS);
    return () => clearInterval(ticker);
  }, []);
  // A home-screen app is woken days later as it was left, and so is a page that Back returns to.
  useListener(document, "visibilitychange", () => refresh());
  useListener(window, "online", () => refresh());
  return told;
}

/** What the browser remembers is shown until the server has answered. */
export function useMyRooms() {
  const told = useTold();
  useTicks(told.some(({ left_ms }) => left_ms !== null) ? 1000 : 0);
  const listed = listedRooms();
  const untold = listed.filter(([code]) => !told.some((room) => room.code === code));
  const rows = [
    ...told
      .filter((room) => listed.some(([code]) => code === room.code))
      .map((room) => ({ ...room, note: noteOn(room), needed: room.needs !== null })),
    ...untold.map(([code, { title = null, game = "", names = [], missingSince }]) => {
      const note = missingSince ? t("status.missing") : "";
      return { code, title, game, names, note, needed: false };
    }),
  ].filter(({ game }) => hasText(`${game}.title`));

  // Whoever left a game just now, as by the Back button, must see the way back without scrolling.
  const [last, { seen = 0 } = {}] = listed[0] ?? [];
  const justLeft = Date.now() - seen < RECENT_MS ? last : null;
  const leading = rows.filter(({ code, needed }) => needed || code === justLeft);
  useSteady([...leading, ...rows].map(({ code, needed }) => code + needed).join());
  const title = leading.every(({ needed }) => needed) ? t("home.waiting") : t("rules.back");
  return {
    leading: <Rooms title={title} rows={leading} />,
    others: <Rooms title={t("home.open")} rows={rows.filter((row) => !leading.includes(row))} />,
  };
}

/** @param {Told} room */
function noteOn({ needs, status, paused, next_at, waiting_for, left_ms, toldAt }) {
  if (needs === "turn") {
    const seconds = ((left_ms ?? 0) - (Date.now() - toldAt)) / 1000;
    return seconds >= 1 ? t("home.needs.turn", { time: lengthOfTime(seconds) }) : t("turn.yours");
  }
  if (needs !== null) return t(`home.needs.${needs}`);
  if (paused) return t("status.paused");
  if (next_at && status !== "playing" && Date.parse(next_at) > Date.now()) {
    return t("home.next", { time: dates.format(new Date(next_at)) });
  }
  if (waiting_for.length === 1) return t("turn.of", { name: isolate(waiting_for[0]) });
  if (waiting_for.length === 0 || waiting_for.length > MOST_NAMED) return t(`status.${status}`);
  return t("home.waitingFor", { names: listOf(waiting_for.map(isolate)) });
}

/** @param {{ title: string, rows: Row[] }} props */
function Rooms({ title, rows }) {
  if (rows.length === 0) return null;
  return (
    <section class="panel">
      <h2>{title}</h2>
      <ul class="open-games plain-list">
        {rows.map(({ code, title: own, game, names, note, needed }) => (
          <li key={code}>
            <a href={urlOf(`r/${code}`)}>
              <Cover game={game} />
              <span>
                <b>{own ? <bdi>{own}</bdi> : titleOf(game)}</b>
                {needed && <strong class="needed">{note}</strong>}
                <span class="soft">
                  {[own && titleOf(game), !needed && note, listOf(names.map(isolate))]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
