// The lobby's form for single reefs.

import { h, render } from "../../dom.js";
import { choice } from "../../form.js";
import { rulesBut } from "../../house-rules.js";
import { t } from "../../i18n.js";
import { pref, setPref } from "../../prefs.js";
import { ladder } from "../../screens/ladder.js";
import { playersChoice, roster } from "../../screens/roster.js";

/** The rules that have no bearing on each mode. */
const IDLE_RULES = {
  practice: ["undo", "hull", "damage_per_marker", "hourglass_scope"],
  tiles: [],
  score: ["guide", "marking_seconds", "gaps"],
};

/** `rules` is the lobby's `NextRules`. */
export function options(table, rules) {
  const modes = [
    ["practice", t("Practice"), t("No damage, only a score.")],
    ["tiles", t("Tiles on the table"), t("The box keeps damage and hourglass.")],
    ["score", t("Keep score only"), t("You play on the published game's own box.")],
  ];
  const last = pref("reefs", { mode: "practice" });
  const mode = choice(t("Mode"), modes, last.mode, showRules);
  mode.node.classList.add("cards");
  const level = rules.levelChoice();
  const rulesNode = h("div", {});
  const ruleNames = () => rulesBut("passages", "low_tiles", ...IDLE_RULES[mode.value()]);
  const seats = roster(table, true);
  const players = playersChoice(seats, last.players ?? 1);

  function showRules() {
    level.hidden = mode.value() === "score";
    render(rulesNode, rules.form(ruleNames()));
  }

  function request() {
    setPref("reefs", { mode: mode.value(), players: players.value() });
    return {
      setup: {
        practice: mode.value() === "practice",
        score_only: mode.value() === "score",
        players: players.value(),
      },
      // A game that only keeps score has no timer, whatever the box's own rules say.
      rules: { marking_seconds: 0, ...rules.values(ruleNames()) },
      ...seats.request(),
    };
  }

  showRules();
  const crew = h("div", { class: "pair" }, players.node, level);
  return {
    node: [ladder(table, seats), mode.node, crew, seats.node, rulesNode],
    request,
    update: seats.update,
  };
}
