/** Apart from the shell, or every invitation would wait for these texts too. */

import { listGames } from "../kit/games.js";
import { loadTexts } from "../kit/i18n.js";

/** The games, once every one's title and blurb have loaded. */
export async function listGamesWithTitles() {
  const [games] = await Promise.all([listGames(), loadTexts("catalogue")]);
  return games;
}
