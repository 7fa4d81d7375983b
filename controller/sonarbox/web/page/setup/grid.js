// Buttons, laid out as the slots or the pins are on the box.

import { isLane } from "../box/lane.js";
import { button, h, image } from "../dom.js";
import { t } from "../i18n.js";

const NUMBERS = [1, 2, 3, 4];

/** A slot such as r2s3, in words. */
export function slotName(slot) {
  return t("Row {row}, slot {slot}", { row: slot[1], slot: slot[3] });
}

/** The pin of a servo, in words. A lane's four count from the bell's home. */
export function pinName(pin, layout) {
  return isLane(layout) ? t("Pin {number}", { number: pin[3] }) : slotName(pin);
}

/** The grid of a box's servos. A lane's is one line, which begins at the bell's home. */
export function pinGrid(onTap, layout) {
  if (!isLane(layout)) return slotGrid(onTap);
  const home = image("bell");
  return grid(onTap, [[home, layout.servos]], t("Pins"), (pin) => pinName(pin, layout));
}

/**
 * The grid's `node`, and `update(describe)`. `describe(slot)` returns a slot's `look`, a `word`
 * for it, and whether it is `disabled`. `onTap(slot)` gets each slot that is tapped.
 */
export function slotGrid(onTap) {
  const rows = NUMBERS.map((row) => [String(row), NUMBERS.map((place) => `r${row}s${place}`)]);
  return grid(onTap, rows, t("Sonar map"), slotName);
}

function grid(onTap, rows, title, nameOf) {
  const buttons = new Map();
  const cell = (slot) => {
    buttons.set(
      slot,
      button("", () => onTap(slot), { "data-slot": slot }),
    );
    return buttons.get(slot);
  };
  const lines = rows.map(([head, slots]) => [
    h("span", { "aria-hidden": "true" }, head),
    slots.map(cell),
  ]);
  return {
    node: h("div", { class: "slot-grid", role: "group", "aria-label": title }, lines),
    update(describe) {
      for (const [slot, node] of buttons) {
        const { look, word, disabled } = describe(slot);
        node.dataset.look = look;
        node.disabled = Boolean(disabled);
        node.setAttribute("aria-label", [nameOf(slot), word].filter(Boolean).join(", "));
      }
    },
  };
}
