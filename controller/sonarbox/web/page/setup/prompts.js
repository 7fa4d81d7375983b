// The prompts of the doctor and of calibration, in a phone's words and with buttons to answer.
// A prompt's `about` is its topic and details. One with an unknown topic shows its own `text`.

import { button, h } from "../dom.js";
import { t } from "../i18n.js";
import { pinGrid, pinName, slotGrid, slotName } from "./grid.js";

const WORDS = {
  cord: (where) =>
    ({
      home: t("Bring the bell home."),
      end: t("Pull the bell slowly to the end. Take 5 seconds or more."),
      stroke: t("Pull the bell slowly to the end."),
    })[where],
  markers: (...slots) =>
    slots.length ? t("Put markers on just the lit slots.") : t("Take the markers off the map."),
  lid: (state) => (state === "closed" ? t("Shut the lid.") : t("Lift the lid.")),
  go: () => t("Press {button} briefly.", { button: "GO" }),
  repair: () => t("Press {button} briefly.", { button: "REPAIR" }),
  leds: (what, which) =>
    what === "slot"
      ? t("{slot}: is this LED white?", { slot: slotName(which) })
      : {
          white: t("Are all 32 LEDs white: the map, the damage, the hourglass and the status LED?"),
          rows: t("From the top, are the rows of the map red, green, blue and white?"),
          columns: t("From the left, are the columns of the map red, green, blue and white?"),
          gauges: t(
            "Are just the first 3 damage LEDs red, the first 5 of the hourglass green, and the status LED blue?",
          ),
          any: t("Is any LED white?"),
          row: t("Is all of row {row} of the map white?", { row: which }),
          damage: t("Are all 7 damage LEDs white?"),
          hourglass: t("Are all 8 hourglass LEDs white?"),
          status: t("Is the status LED white?"),
        }[what],
  pins: (what, which) =>
    what === "slot"
      ? t("{slot}: does this pin stand?", { slot: slotName(which) })
      : {
          all: t("Lift the lid, look, and shut it. Do the pins stand just where the map is lit?"),
          any: t("Does any pin stand?"),
          others: t("Are all other pins right?"),
          row: t("Are all pins of row {row} right?", { row: which }),
        }[what],
  "led-bar": () => t("Three lights make a bar. Which picture does the player see?"),
  "two-leds": () => t("Are the two lights next to each other?"),
  winch: () => t("Engage the winch, and let go of the cord."),
  "see-bell": () => t("Lift the lid to see the bell."),
  "see-pins": () => t("Lift the lid to watch, and keep your fingers clear of the pins."),
  "bell-at": () => t("Pull the bell until its front edge reaches this pin."),
  wiring: () => t("One pin has wiggled. Tap the one that moved."),
  stop: (_, stop) =>
    ({
      half: t("Bring this pin to the gauge's low step."),
      down: t("Bring this pin to just below the plate."),
      up: t("Bring this pin to the gauge's high step."),
    })[stop],
};

/** The text of a prompt or a note. */
export function promptText({ about: [topic, ...details], text }) {
  return WORDS[topic]?.(...details) ?? text;
}

/** A map that only shows some slots. */
function picture(slots, grid = slotGrid(() => {})) {
  grid.update((slot) => ({ look: slots.includes(slot) ? "steady" : "dark", disabled: true }));
  grid.node.classList.add("small");
  grid.node.setAttribute("aria-hidden", "true");
  return grid.node;
}

/** A button for each way in which a matrix can begin, such as "top-left horizontal". */
function ledBars(reply, starts) {
  const corners = {
    "top-left": t("Top left"),
    "top-right": t("Top right"),
    "bottom-left": t("Bottom left"),
    "bottom-right": t("Bottom right"),
  };
  const directions = { horizontal: t("horizontal"), vertical: t("vertical") };
  const bars = starts.map((start, index) => {
    const [corner, direction] = start.split(" ");
    const label = `${corners[corner]}, ${directions[direction]}`;
    const lights = [h("i", {}), h("i", {}), h("i", {})];
    return reply(lights, String(index + 1), { class: `led-bar ${start}`, "aria-label": label });
  });
  const others = [reply(t("My lights are a strip"), "s"), reply(t("None is lit"), "n")];
  return [h("div", { class: "led-bars" }, bars), h("div", { class: "row even" }, others)];
}

function wiring(reply, grid, [expected, ...done], undo) {
  grid.update((slot) => ({
    look: done.includes(slot) ? "done" : slot === expected ? "expected" : "dark",
    word: slot === expected && t("expected"),
    disabled: done.includes(slot),
  }));
  const others = [reply(t("Wiggle again"), "a"), reply(t("None moved"), "n"), undo];
  return [grid.node, h("div", { class: "row even" }, others)];
}

function stop(reply, [slot, , micros], undo, layout) {
  const nudge = (sign, label, text) =>
    reply(sign, text, { "aria-label": label, "data-repeat": true });
  const nudges = [
    nudge("▼▼", t("Much lower"), "---"),
    nudge("▼", t("Lower"), "-"),
    nudge("▲", t("Higher"), "+"),
    nudge("▲▲", t("Much higher"), "+++"),
  ];
  const which = h("p", {}, h("b", {}, pinName(slot, layout)), h("small", {}, `${micros} µs`));
  const pins = pinGrid(() => {}, layout);
  return [
    h("div", { class: "row which" }, picture([slot], pins), which),
    h("div", { class: "row even" }, nudges),
    reply(t("It is right"), "", { class: "primary" }),
    h(
      "div",
      { class: "row even" },
      reply(t("It moves the wrong way"), "r"),
      reply(t("Skip this pin"), "s"),
      undo,
    ),
  ];
}

/** The controls of a prompt. They call `answer(text)`. */
export function promptControls(prompt, answer, layout) {
  const { kind, about, choices, step } = prompt;
  const [topic, ...details] = about;
  const reply = (label, text, props) =>
    button(label, () => answer(text), { key: `answer-${text}`, ...props });
  const isFirst = step?.[0] === 1 && (topic === "wiring" || details[1] === "half");
  const undo = reply(t("Undo"), "b", { disabled: isFirst });
  if (topic === "wiring") return wiring(reply, pinGrid(answer, layout), details, undo);
  if (topic === "led-bar") return ledBars(reply, details);
  if (topic === "stop") return stop(reply, details, undo, layout);
  const map = ["markers", "bell-at"].includes(topic) && details.length > 0 && picture(details);
  if (kind === "act")
    return [
      map,
      h("p", { class: "hint" }, t("The box goes on when it senses that.")),
      reply(t("I did, and nothing happens"), ""),
    ];
  const labels = { "": t("Done"), y: t("Yes"), n: t("No") };
  const buttons = choices.map((text, index) =>
    reply(labels[text] ?? text, text, { class: index === 0 && "primary" }),
  );
  return [map, h("div", { class: "row even" }, buttons)];
}
