/** The faces to choose from. */

import { loadStyle } from "../../kit/assets.js";
import { loadTexts, t } from "../../kit/i18n.js";
import { flag } from "../../ui/controls.jsx";
import { Avatar } from "../../ui/people.jsx";

await Promise.all([loadTexts("screens/faces"), loadStyle("screens/faces/style.css")]);

/** @param {{ worn: number, taken: number[], onPick: (face: number) => void }} props */
export function FacePicker({ worn, taken, onPick }) {
  // One name for each drawing, in their order.
  const names = t("faces.names").split(",");
  return (
    <fieldset class="face-picker" aria-label={t("faces.yours")}>
      {names.map((name, face) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          title={name}
          aria-pressed={face === worn}
          data-taken={flag(face !== worn && taken.includes(face))}
          onClick={() => onPick(face)}
        >
          <Avatar person={{ face }} />
        </button>
      ))}
    </fieldset>
  );
}
