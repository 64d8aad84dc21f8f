/** Every place of a round: the first three on steps, and the rest in rows below. */

import { t } from "../../kit/i18n.js";
import { flag } from "../../ui/controls.jsx";
import { Avatar } from "../../ui/people.jsx";

export const CROWN = "M2 15L0 3L7 8L12 0L17 8L24 3L22 15Z";

const STEPS = 3;
const MOST_ON_A_STEP = 4;

/**
 * Partners and equals stand on one step, unless they are a crowd. Its size follows the font's.
 * @param {{ places: import("./verdict.js").Placed[][], crowned: boolean }} props
 */
export function Podium({ places, crowned }) {
  const crowd = places.findIndex((people, index) => index > 0 && people.length > MOST_ON_A_STEP);
  const steps = crowd < 0 ? STEPS : Math.min(crowd, STEPS);
  return (
    <ol class="places podium plain-list" aria-label={t("result.places")}>
      {places.map((people, index) => (
        <li
          key={index}
          data-place={index + 1}
          data-below={flag(index >= steps)}
          style={{ "--people": people.length }}
        >
          <b class="podium-step">{index + 1}</b>
          <div class="podium-people">
            {people.map((person, at) => (
              <p key={at}>
                <Avatar person={person} seat={person.seat}>
                  {crowned && index === 0 && (
                    <svg class="crown" viewBox="-1 -1 26 17" aria-hidden="true">
                      <path d={CROWN} />
                    </svg>
                  )}
                </Avatar>
                <bdi>{person.name}</bdi>
              </p>
            ))}
          </div>
        </li>
      ))}
    </ol>
  );
}
