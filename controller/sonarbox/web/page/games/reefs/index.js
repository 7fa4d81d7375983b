// Single reefs: practice, the ladder, the box beside paper tiles, or the score of a game on another box.

import { api } from "../../api.js";
import { createBanner } from "../../banner.js";
import { boxInstruction, challengeStep, listenerText, revealText } from "../../box/messages.js";
import { revealedMap } from "../../box/map.js";
import { boxPanel } from "../../box/panel.js";
import { button, restoreFocus, h, render, setText } from "../../dom.js";
import { t } from "../../i18n.js";
import { showError } from "../../notify.js";
import { rungTitle } from "../../screens/ladder.js";
import * as sound from "../../sound.js";
import { seatName } from "../../table.js";
import { singleFlight } from "../../taps.js";
import { askForTheEnding, endText, outcome } from "./ending.js";
import { enterReef } from "./entry.js";

export { options } from "./options.js";
export const title = () => t("Single reefs");
export const blurb = () => t("Train your ears, or play with tiles on the table.");
export { outcome };

function score({ right_rows: right, reefs, streak, rules: { goal } }) {
  return t("Right rows: {right} of {rows}. Clean reefs in a row: {streak}.", {
    right,
    rows: 4 * reefs,
    streak: goal ? t("{at} of {last}", { at: streak, last: goal }) : streak,
  });
}

function stepText(moment) {
  if (!moment.action) return t("The game begins.");
  const own = {
    dive: moment.challenge?.entered ? t("A tile's reef is entered.") : t("A reef is set."),
    repair: t("The damage is repaired."),
    cancel: t("The reef is given up."),
    finish: t("The crew ends the game."),
    undo: t("The last step is taken back."),
  };
  return own[moment.action.do] ?? challengeStep(moment);
}

export function renderMoment(moment) {
  const end = outcome(moment.result, moment);
  const gauges = t("Damage: {damage} of {hull}. Hourglass: {hourglass}.", {
    ...moment.rules,
    ...moment,
  });
  return h(
    "div",
    { class: "moment" },
    h("p", { class: "step", role: "status" }, stepText(moment), end && h("b", {}, ` ${end}`)),
    h("p", { class: "tally" }, score(moment), !moment.practice && ` ${gauges}`),
    h("div", { class: "pictures" }, revealedMap(moment.reveal)),
  );
}

/** What to do while no reef is set, and a tip. */
function betweenReefs(table) {
  const { game } = table;
  const result = game.reveal ? `${revealText(game)} ` : "";
  if (table.isExhibit) return [result + t("Press GO on the box for a reef.")];
  if (table.onlyWatches) return [result + t("No reef is set.")];
  if (game.enter_again) return [t("The lid was lifted. Have the tile's reef entered again.")];
  if (game.reveal) return [revealText(game)];
  if (game.rung) return [t(game.rung.news)];
  if (game.practice) return [t("Set a reef, and find its gaps by ear.")];
  return [
    t("Choose a tile, and have a neighbour enter its reef."),
    !game.score_only && t("For a tile with no reef of its own, set a random one."),
  ];
}

/** Whose reef it is, or with one player what kind of game. */
function heading({ seats, player, challenge, rung, practice }) {
  const name = seatName(seats, String(player));
  if (Object.keys(seats).length > 1)
    return challenge ? t("{name} listens", { name }) : t("Next: {name}", { name });
  if (rung) return rungTitle(rung);
  return practice ? t("Practice") : title();
}

const climbOn = singleFlight(() => api("POST", "/api/ladder/next").catch(showError));

function buttonsAtTheEnd({ game, state, toLobby }) {
  const mayClimb = game.rung && !(game.result === "won" && game.rung.is_the_top);
  const climb = game.result === "won" ? t("Next rung") : t("Try again");
  return [
    mayClimb && button(climb, climbOn, { key: "climb", class: "primary" }),
    state.host && button(t("New game"), toLobby, { key: "new", class: !mayClimb && "primary" }),
  ];
}

function buttons(table) {
  const { game, state } = table;
  const act = (label, name, props) =>
    button(label, () => table.act({ do: name }), { key: name, ...props });
  const undo = game.undo && act(t("Undo"), "undo", { class: "quiet" });
  if (table.isExhibit || table.onlyWatches) return [];
  if (game.result !== "playing") return [buttonsAtTheEnd(table), undo];
  if (game.challenge) {
    const { entered } = game.challenge;
    return entered && game.may_cancel && act(t("Undo the reef"), "cancel", { class: "quiet" });
  }
  if (game.practice || game.rung) {
    const mayLeave = state.host && game.rules.goal > 0 && game.reefs > 0;
    return [
      act(t("Set a reef"), "dive", { class: "primary" }),
      mayLeave && button(t("New game"), table.toLobby, { key: "new" }),
    ];
  }
  const end = () => askForTheEnding(table);
  return [
    button(t("Enter a reef"), () => enterReef(table), { key: "enter", class: "primary" }),
    !game.score_only && act(t("Set a reef"), "dive", { "aria-description": t("A random one") }),
    game.damage > 0 && act(t("Repair"), "repair"),
    !game.rules.goal && button(t("End the game"), end, { key: "end" }),
    undo,
  ];
}

export function mount(root, table) {
  const banner = createBanner();
  const box = boxPanel(table, updateBanner);
  const tally = h("p", { class: "news" });
  let { reefs, result } = table.game;
  render(root, h("div", { class: "alone" }, banner.node, tally, box.node));

  function updateBanner() {
    const { game } = table;
    const mood = game.result === "won" ? "won" : "lost";
    if (game.result !== "playing") banner.show(outcome(game.result, game), endText(game), "", mood);
    else if (!game.challenge) banner.show(heading(game), ...betweenReefs(table));
    else if (table.mayAct) banner.show(heading(game), ...boxInstruction(table, box.markers()));
    else banner.show(heading(game), listenerText(table));
  }

  function update() {
    const { game } = table;
    if (game.reefs !== reefs) banner.endTurn();
    const justEnded = game.result !== result && game.result !== "playing";
    if (justEnded) (game.result === "won" ? sound.win : sound.lose)();
    ({ reefs, result } = game);
    box.update();
    updateBanner();
    const isRungNamed = !game.rung || Object.keys(game.seats).length === 1;
    setText(tally, isRungNamed ? score(game) : `${rungTitle(game.rung)}. ${score(game)}`);
    banner.setButtons(buttons(table));
    restoreFocus(banner.firstButton());
  }

  return { update, unmount: box.unmount };
}
