// How a game of single reefs ends: the words for it, and the dialog in which a crew tells its own.

import { wreckText } from "../../box/messages.js";
import { dialog } from "../../dialog.js";
import { button, h } from "../../dom.js";
import { t } from "../../i18n.js";

/** `game` is a view or a past game. With none, the words have to fit any game. */
export function outcome(result, game) {
  if (result !== "won")
    return { "lost-damage": t("Wrecked"), "lost-tiles": t("Out of sea") }[result];
  if (!game) return t("Won");
  return game.has_goal || game.rules?.goal ? t("Goal reached") : t("The city is found!");
}

function rungText({ result, rung, rules }) {
  if (result !== "won") return wreckText(rules);
  if (rung.is_the_top) return t("That was the top of the ladder.");
  return rung.helped
    ? t("Rung {number} is won, with help.", rung)
    : t("Rung {number} is won.", rung);
}

export function endText(game) {
  if (game.rung) return rungText(game);
  if (game.result === "lost-damage") return wreckText(game.rules);
  if (game.result === "lost-tiles") return t("Fewer than two tiles are left.");
  if (!game.rules.goal) return t("Reefs passed on the way: {reefs}.", game);
  return game.practice
    ? t("Your ears are ready for a whole game.")
    : t("Clean reefs in a row: {streak}.", game);
}

/** Opens the dialog. It closes when the game moves on, by this page or by another. */
export function askForTheEnding(table) {
  const end = (label, result, props) =>
    button(label, () => table.act({ do: "finish", result }), props);
  const node = dialog(
    t("End the game"),
    t("Cancel"),
    h(
      "div",
      { class: "stack" },
      end(t("We have found the city"), "won", { class: "primary" }),
      end(t("We have run out of tiles"), "lost-tiles"),
    ),
  );
  const { id, actions } = table.game;
  const hasMovedOn = ({ game }) => game?.id !== id || game.actions !== actions;
  const stop = table.on("table", (state) => hasMovedOn(state) && node.close());
  node.addEventListener("close", stop);
}
