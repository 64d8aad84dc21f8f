// A package's board made of the kit's parts. It notes what they report in `window.picked`.

import { drawChoices } from "../../kit/choose.js";
import { CARD, cardArt, cardBack, cardName, sortCards } from "../../kit/deck.js";
import { h } from "../../kit/dom.js";
import { Felt } from "../../kit/felt.js";
import { Grid } from "../../kit/grid.js";
import { Hand } from "../../kit/hand.js";
import { TILE, tileArt, tileBack, tileName } from "../../kit/tile.js";
import { Tray } from "../../kit/tray.js";

window.picked = [];
const note = (value) => window.picked.push(value);

const KINDS = {
  cards: { shape: CARD, draw: cardArt, name: cardName, back: cardBack, sort: sortCards },
  tiles: { shape: TILE, draw: tileArt, name: tileName, back: tileBack, sort: (all) => all },
};

export function mount(stage) {
  let scene;
  window.showHand = (kind, pieces) => {
    const { back, sort, ...look } = KINDS[kind];
    const hand = new Hand({ label: "Hand", onPick: note, ...look });
    stage.replaceChildren();
    const felt = new Felt(stage, { label: "Players", hand, back, inRow: kind === "tiles" });
    felt.draw(
      scene,
      scene.view.scores.map((_, seat) => ({ count: 7, spoken: scene.name(seat) })),
    );
    hand.hold(sort(pieces));
    hand.mark((piece) => pieces.indexOf(piece) < 2, true);
  };

  window.tray = new Tray(5, note);
  const grid = new Grid("Squares", note);
  const square = (value) => value && { value, label: value, content: value, enabled: true };
  grid.draw(["abcde", "f ghi"].map((row) => [...row].map((name) => square(name.trim() || null))));
  const bids = [1, 2, 3, 4].map((value) => ({ value, label: `Bid ${value}`, enabled: value > 1 }));
  const choices = drawChoices("Bids", bids, ({ value }) => note(value));
  window.tray.draw({ dice: null, canThrow: true, label: "Throw" });
  stage.append(
    h("div", { class: "stack", "data-board": true }, window.tray.node, grid.node, choices),
  );
  return {
    draw(next) {
      scene = next;
    },
  };
}
