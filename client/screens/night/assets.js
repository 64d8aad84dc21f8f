/** Whatever imports this waits for this folder's texts and style, and for the games' titles. */

import { loadStyle } from "../../kit/assets.js";
import { loadTexts } from "../../kit/i18n.js";
import { listGamesWithTitles } from "../catalogue.js";

await Promise.all([
  loadTexts("screens/night"),
  loadStyle("screens/night/style.css"),
  listGamesWithTitles(),
]);
