// The box on the page: its gauges, its map, its cord and GO.

import { button, restoreFocus, h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { pref, setPref } from "../prefs.js";
import { announce } from "../notify.js";
import * as sound from "../sound.js";
import { cord } from "./cord.js";
import { guideFor } from "./guide.js";
import { guideOf, isBetweenStrokes, isLane, laneDrawing } from "./lane.js";
import { showLed, sonarMap } from "./map.js";
import { tellOfMarking } from "./marking.js";
import { revealText } from "./messages.js";

// The sound of a pull that is held up comes this often, and at most this many times.
const HELD_MS = 500;
const HELD_SOUNDS = 20;

function gauge(label, indices) {
  const lamps = indices.map(() => h("i", { class: "lamp" }));
  const value = h("b", {});
  return {
    node: h("div", { class: "gauge" }, h("span", {}, label, " ", value), h("div", {}, lamps)),
    update(text, leds) {
      setText(value, text);
      lamps.forEach((lamp, n) => showLed(lamp, leds, indices[n]));
    },
  };
}

const reefOf = (game) => `${game.id} ${game.challenge?.serial}`;

/** Where the page only keeps score, no box has the markers, so the browser keeps them. */
function keptMarkers(game) {
  const kept = pref("markers");
  return kept?.reef === reefOf(game) ? kept.markers : [];
}

/** The box's controls. `onChange` is called when the box or the markers change. */
export function boxPanel(table, onChange) {
  const { layout, script } = table.state;
  const damage = gauge(t("Damage"), layout.leds.damage);
  // Practice has no damage. The gauge keeps its place, so that the others keep theirs.
  damage.node.classList.toggle("idle", Boolean(table.game.practice) && !script);
  const hourglass = gauge(t("Hourglass"), layout.leds.hourglass);
  const status = h("i", { class: "lamp status" });
  const map = sonarMap(layout, tap);
  const guide = guideFor(guideOf(table), layout);
  const cordControl = cord(table, guide);
  const playAgain = () => table.playback.playAgain();
  const again = button(t("Hear it again"), playAgain, { class: "again", hidden: true });
  // With `score_only` the group pulls on a box of its own, and this one takes no part.
  const scoreOnly = table.game.score_only;
  const hasCord = layout.mock && !scoreOnly;
  const lane = isLane(layout) && !scoreOnly && laneDrawing();
  const repeat = button(t("Count a repeat"), () => table.act({ do: "pull" }));
  // Only the box plays an exhibit or a script, so there these are the model's own buttons, or none.
  const boxOnly = table.isExhibit || Boolean(script);
  const press = (name) => () => table.sendHands({ press: name });
  const hidden = boxOnly && !layout.mock;
  const go = button(t("GO"), boxOnly ? press("go") : mark, { class: "go", hidden });
  const repair = script && button(t("REPAIR"), press("repair"), { class: "repair", hidden });
  const timer = h("p", { class: "timer", role: "timer" });
  const node = h(
    "section",
    {
      class: "box",
      "aria-label": t("The sonar box"),
      "data-guide": scoreOnly ? "none" : guideOf(table),
    },
    h("div", { class: "gauges" }, damage.node, status, hourglass.node),
    lane && lane.node,
    hasCord && cordControl.slider,
    map.node,
    timer,
    h(
      "div",
      { class: "controls", hidden: table.onlyWatches },
      hasCord && [cordControl.even, cordControl.back],
      scoreOnly && repeat,
      again,
      repair,
      go,
    ),
  );
  let markers = [];
  let lastSensed, serial, phase, step, deadline, shown, heldTimer;
  let bell = 0;
  let reconnected = false;
  let scored = table.game.reveal?.serial ?? -1;
  // The echo of an earlier tap must not undo a later one.
  let tappedAt = -Infinity;

  function tap(slot) {
    // A reef takes one marker in each row.
    const others = markers.filter((marker) => !table.game.challenge || marker[1] !== slot[1]);
    markers = markers.includes(slot)
      ? markers.filter((marker) => marker !== slot)
      : [...others, slot];
    if (scoreOnly) setPref("markers", { reef: reefOf(table.game), markers });
    else {
      tappedAt = performance.now();
      table.sendHands({ markers });
    }
    sound.knock(slot);
    update();
    onChange();
  }

  function mark() {
    const row = (number) =>
      markers.filter((slot) => slot[1] === number).map((slot) => Number(slot[3]));
    table.act({ do: "mark", slots: ["1", "2", "3", "4"].map(row) });
  }

  function showRing() {
    // On a silent device the bell on the cord lights up, unless the whole map does.
    if (sound.soundState() !== "on" && !pref("flash", false))
      cordControl.grip.animate({ backgroundColor: ["#e9fbff", "#e9fbff", "#06182b"] }, 220);
    if (pref("vibrate", false)) navigator.vibrate?.(60);
    if (pref("flash", false)) {
      map.node.animate({ backgroundColor: ["#e9fbff", "#e9fbff", "#0a2440"] }, 220);
    }
  }

  function followBell(box) {
    const to = box.playing ? box.bell : 0;
    const passed = guide.points.filter(({ mm }) => bell < mm && mm <= to);
    passed.forEach((point) => point.sound());
    bell = to;
    if (guideOf(table) === "slot") map.moveBell(box.bell > 10 ? box.bell : 0);
    if (!box.held) heldTimer = clearInterval(heldTimer);
    else if (!heldTimer) {
      let left = HELD_SOUNDS;
      sound.heldUp();
      heldTimer = setInterval(() => --left > 0 && sound.heldUp(), HELD_MS);
    }
  }

  function syncMarkers(box, challenge) {
    if (serial !== challenge?.serial) {
      serial = challenge?.serial;
      markers = scoreOnly ? keptMarkers(table.game) : [];
      lastSensed = null;
      tappedAt = -Infinity;
    }
    if (scoreOnly) return;
    const moved = lastSensed !== box.markers.join();
    lastSensed = box.markers.join();
    const takesMarkers = challenge ? challenge.pulls : script;
    if (moved && takesMarkers && performance.now() - tappedAt > 1500) {
      if (String([...markers].sort()) !== lastSensed) tappedAt = -Infinity;
      markers = box.markers;
    }
    if (!takesMarkers) [markers, lastSensed] = [layout.mock ? [] : box.markers, null];
  }

  function update() {
    const { game, box } = table;
    if (!box) return;
    const { challenge, reveal } = game;
    const mine = table.mayAct && Boolean(challenge);
    const pulling = box.phase === "pulling" && !box.again && !isBetweenStrokes(box);
    const betweenReefs = boxOnly && table.mayAct && !challenge;
    // A script can read the markers at any time.
    const mapIsFree = betweenReefs && script && layout.mock && layout.fitted.markers && !reveal;
    const mayMark = (mine && challenge.pulls > 0 && !pulling) || mapIsFree;
    syncMarkers(box, challenge);
    const lit = table.state.script ?? game;
    const ofHull = t("{damage} of {hull}", { ...game.rules, ...game });
    damage.update(script ? String(lit.damage) : ofHull, box.leds);
    hourglass.update(String(lit.hourglass), box.leds);
    showLed(status, box.leds, layout.leds.status);
    map.update({ leds: scoreOnly ? "" : box.leds, markers, reveal, mayMark });
    cordControl.update(box, mine);
    if (lane) lane.update(box);
    again.hidden = !box.interrupted;
    cordControl.back.hidden = box.interrupted;
    repeat.disabled = !mine || !game.hourglass;
    go.disabled = !mayMark && !betweenReefs;
    if (repair) repair.disabled = !table.mayAct;
    node.dataset.held = Boolean(box.held);
    node.dataset.phase = box.phase;
    const justArmed = box.phase === "armed" && phase !== "armed";
    phase = box.phase;
    if (justArmed && mine && !challenge.pulls) {
      sound.ready();
      restoreFocus(cordControl.slider);
    }
    const rowJustRose = isBetweenStrokes(box) && box.stroke.step === "ready" && step !== "ready";
    step = box.stroke?.step;
    if (rowJustRose && mine) sound.newRow(box.stroke.row);
    // An undo brings an earlier reveal back, which is no news. A reef that is marked anew is.
    if (challenge) scored = Math.min(scored, challenge.serial - 1);
    if (reveal?.serial > scored) {
      scored = reveal.serial;
      if (reveal.wrong_rows.length) sound.scrape();
      else sound.safe();
      announce(revealText(game));
    }
  }

  function updateTimer() {
    const seconds = Math.max(Math.ceil((deadline - performance.now()) / 1000), 0);
    setText(timer, deadline ? t("Seconds left: {seconds}", { seconds }) : "");
  }

  function onBox(box) {
    followBell(box);
    // Most changes in a pull move only the bell.
    const apartFromBell = JSON.stringify({ ...box, bell: 0 });
    if (apartFromBell === shown && !reconnected) return cordControl.showBell(box);
    shown = apartFromBell;
    deadline = box.seconds_left !== null && performance.now() + 1000 * box.seconds_left;
    updateTimer();
    update();
    // Markers that were tapped during a cut have not reached the box.
    const unsent = tappedAt > -Infinity && String([...markers].sort()) !== lastSensed;
    if (reconnected && unsent) table.sendHands({ markers });
    reconnected = false;
    onChange();
  }

  const counter = setInterval(updateTimer, 250);
  const stops = [
    table.on("box", onBox),
    table.on("ring", showRing),
    table.on("connected", () => (reconnected = true)),
    cordControl.unmount,
    tellOfMarking(table),
    () => clearInterval(heldTimer),
    () => clearInterval(counter),
  ];
  return { node, update, markers: () => markers, unmount: () => stops.forEach((stop) => stop()) };
}
