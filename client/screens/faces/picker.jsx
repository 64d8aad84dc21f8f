/** The faces to choose from. */

import { loadStyle } from "../../kit/assets.js";
import { loadTexts, t } from "../../kit/i18n.js";
import { Avatar } from "../../ui/people.jsx";

await Promise.all([loadTexts("screens/faces"), loadStyle("screens/faces/style.css")]);

/** @param {{ worn: number, onPick: (face: number) => void }} props */
export function FacePicker({ worn, onPick }) {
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
          onClick={() => onPick(face)}
        >
          <Avatar person={{ face }} />
        </button>
      ))}
    </fieldset>
  );
}
