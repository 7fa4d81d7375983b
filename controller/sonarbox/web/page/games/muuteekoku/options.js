// The lobby's form for Muuteekoku.

import { h } from "../../dom.js";
import { rulesBut } from "../../house-rules.js";
import { t } from "../../i18n.js";
import { pref, setPref } from "../../prefs.js";
import { ladder } from "../../screens/ladder.js";
import { playersChoice, roster } from "../../screens/roster.js";
import { deckUpload } from "./deck.js";

/** `rules` is the lobby's `NextRules`. */
export function options(table, rules) {
  const last = pref("muuteekoku", { deal: { players: 2 } });
  const ruleNames = rulesBut("goal", "gaps");
  const seats = roster(table, true);
  const players = playersChoice(seats, last.deal.players);
  const deck = deckUpload();

  function request() {
    const { names, seating } = seats.request();
    const deal = { players: players.value() };
    setPref("muuteekoku", { deal });
    return {
      deal: { ...deal, preset: rules.preset, deck: deck.value() },
      rules: rules.values(ruleNames),
      names,
      seating,
    };
  }

  const first = h(
    "p",
    { class: "hint" },
    t("Who was last at the sea? They are player 1, and begin."),
  );
  return {
    node: [
      ladder(table, seats),
      h("div", { class: "pair" }, players.node, rules.levelChoice()),
      first,
      seats.node,
      h("div", {}, rules.form(ruleNames), deck.node),
    ],
    request,
    update: seats.update,
  };
}
