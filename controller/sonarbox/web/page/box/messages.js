// Texts about the box: what to do next, and the result of a reveal.

import { t } from "../i18n.js";
import { guideOf, isBetweenStrokes, isLane } from "./lane.js";

function waiting(missing, mock) {
  if (missing.includes("box")) return t("Waiting for the box. Check its cable and power.");
  if (missing.includes("supply")) return t("Switch on the servo supply.");
  if (missing.includes("lid")) return t("Shut the lid.");
  if (!mock && missing.includes("bell")) return t("Bring the bell home.");
  if (!mock && missing.includes("markers")) return t("Take the markers off the map.");
  return t("The reef is rising under the lid…");
}

/** Why the challenge has begun again, until its first pull. */
function whyVoided({ voided, pulls }) {
  if (!voided || pulls) return "";
  const causes = {
    restart: t("The box was restarted."),
    lid: t("The lid was lifted."),
    early: t("The bell was pulled too early."),
    jam: t("The bell stood still for too long."),
    host: t("The host has asked for a new start."),
    resume: t("The game is resumed."),
    workshop: t("The box was being tested."),
  };
  const cause = causes[voided] ?? t("The box was interrupted.");
  return `${cause} ${t("The challenge begins again, at no cost.")}`;
}

/** What every player is to know of the challenge, whoever's turn it is. It may be empty. */
function boxNews({ box, game }) {
  if (box?.held) return t("The pull is held up. This silence is no gap.");
  return game.challenge && !box?.playing ? whyVoided(game.challenge) : "";
}

function laneTip(row) {
  return row % 2
    ? t("Four beats, from slot 1 to slot 4. The silent one is the gap.")
    : t("Four beats, from slot 4 back to slot 1. The silent one is the gap.");
}

/** What to do on a lane between two strokes. */
function nextStroke({ box, state, hand }) {
  const { row, step } = box.stroke;
  if (step === "back")
    return state.layout.mock
      ? t("The bell goes home. Row {row} comes next.", { row })
      : t("Bring the bell home. Row {row} comes next.", { row });
  if (step !== "ready" || hand.goesOn()) return t("Row {row} comes next…", { row });
  return t("Row {row} stands. Pull the bell to the end.", { row });
}

function listeningTip(table) {
  if (isLane(table.state.layout)) return laneTip(table.box?.stroke?.row ?? 1);
  return {
    slot: t("A slot that stays silent is the gap of its row. Rows 2 and 4 run from right to left."),
    row: t("Each row has four beats, and the silent one is its gap. Rows 2 and 4 run leftwards."),
    none: t("Count four beats for each row, and two for each turn. Rows 2 and 4 run leftwards."),
  }[table.game.rules.guide];
}

const firstTip = (table) =>
  guideOf(table) === "slot"
    ? t("The bell rings at every pin of the reef. Each row has a gap, where it stays silent.")
    : listeningTip(table);

/** What a page that may not act is told during a challenge. */
export const listenerText = (table) => boxNews(table) || t("Quiet, please. Listen to the bell.");

/** The next step of a challenge, and a tip for those who are new to it. */
export function boxInstruction(table, markers) {
  const { box, game } = table;
  const { mock } = table.state.layout;
  const news = boxNews(table);
  if (game.score_only) return [t("Pull on your own box. Then tap in the markers, and press GO.")];
  if (box?.phase === "lent") return [t("The box is being tested. Close the workshop to play.")];
  if (box?.held) {
    const goOn = mock && table.hand.isIdle() && t("If the bell stays, press Pull evenly.");
    return [[news, goOn].filter(Boolean).join(" "), listeningTip(table)];
  }
  if (box?.again) return [t("This is the same pull again. You can place markers meanwhile.")];
  if (box && isBetweenStrokes(box)) return [nextStroke(table), listeningTip(table)];
  // The game counts a pull a moment before the page's own bell has reached the first slot.
  if (box?.phase === "pulling" || (box?.playing && game.challenge.pulls)) {
    const byItself = table.hand.isEven() || table.playback.catchingUp;
    const next = byItself ? t("Listen to the bell.") : t("Listen, and pull on to the end.");
    const row = box.stroke ? `${t("Row {row}", box.stroke)}: ` : "";
    return [row + next, listeningTip(table)];
  }
  if (game.challenge.pulls) {
    const placed = new Set(markers.map((slot) => slot[1])).size === 4;
    const repeat = game.hourglass
      ? t("Not sure? Pull again, for one from the hourglass.")
      : t("The hourglass is empty, so there is no repeat.");
    const cost = !game.practice && game.rules.damage_per_marker > 0;
    const next = placed
      ? t("Press GO to uncover the reef.")
      : t("Put a red marker on the gap of each row.");
    if (box?.interrupted)
      return [`${next} ${t("That pull was held up. You may hear it again for free.")}`];
    return [
      next,
      cost && game.hourglass
        ? `${t("Each wrong marker damages the submarine.")} ${repeat}`
        : repeat,
    ];
  }
  const pull = mock
    ? t("Drag the bell slowly to the right, and listen.")
    : t("Pull the cord slowly, and listen.");
  const next = box?.phase === "armed" ? pull : waiting(box?.missing ?? [], mock);
  if (news) return [`${news} ${next}`];
  return [
    next,
    isLane(table.state.layout)
      ? t("A pull is four strokes, one for each row. Row 1 comes first.")
      : firstTip(table),
  ];
}

function scoreText({ wrong_rows: wrong, damage }, practice) {
  const facts = { rows: wrong.join(", "), damage };
  if (!wrong.length) return t("Through without a scratch!");
  if (practice)
    return wrong.length > 1 ? t("Wrong: rows {rows}.", facts) : t("Wrong: row {rows}.", facts);
  return wrong.length > 1
    ? t("Scraped in rows {rows}! Damage: {damage}.", facts)
    : t("Scraped in row {rows}! Damage: {damage}.", facts);
}

function excuseText({ excused_rows: excused }) {
  const rows = excused.join(", ");
  if (excused.length > 1)
    return t("Rows {rows} did not ring as they should, so their markers cost nothing.", { rows });
  return rows && t("Row {rows} did not ring as it should, so its marker costs nothing.", { rows });
}

/** The result of a game's last reveal: how it came, the wrong rows, and the excused ones. */
export function revealText({ reveal, practice }) {
  return [
    { timeout: t("Time ran out."), lid: t("The lid was lifted.") }[reveal.by],
    scoreText(reveal, practice),
    excuseText(reveal),
  ]
    .filter(Boolean)
    .join(" ");
}

export const wreckText = (rules = { hull: 6 }) =>
  t("The hull has taken more than {hull} damage.", rules);

/** For a replay: what happened in a step that pulled, voided or scored a reef. */
export function challengeStep(moment) {
  const { action, challenge } = moment;
  if (action.do === "void") return whyVoided({ voided: action.cause ?? "host" });
  if (action.do !== "pull") return revealText(moment);
  return challenge.pulls > 1
    ? t("The bell is pulled again, for one from the hourglass.")
    : t("The bell is pulled.");
}
