// The box's house rules: the one form that Set-up and the lobby share, and the lobby's level.

import { h } from "./dom.js";
import { choice, number } from "./form.js";
import { t } from "./i18n.js";
import { pref, setPref } from "./prefs.js";

/** The `guide` that each level's preset names. */
const GUIDE_OF = { easy: "slot", normal: "row", hard: "none" };

/** Each rule has a `label`, and either its `options` or the `limits` of its number. */
const describeRules = () => ({
  guide: {
    label: t("During a pull the box shows"),
    options: [
      ["slot", t("Each slot")],
      ["row", t("The row")],
      ["none", t("Nothing")],
    ],
  },
  undo: {
    label: t("Undo takes back"),
    options: [
      ["fair", t("Steps that showed nothing")],
      ["any", t("Any step")],
    ],
  },
  hull: { label: t("Damage that the hull survives"), limits: { min: 1, max: 6 } },
  damage_per_marker: { label: t("Damage for a wrong marker"), limits: { min: 0, max: 100 } },
  hourglass: { label: t("Repeats in the hourglass"), limits: { min: 0, max: 1000 } },
  hourglass_scope: {
    label: t("The hourglass lasts"),
    options: [
      ["game", t("The whole game")],
      ["turn", t("One turn")],
    ],
  },
  marking_seconds: {
    label: t("Seconds to mark (0 for no timer)"),
    limits: { min: 0, max: 3600, step: "any" },
  },
  goal: {
    label: t("Clean reefs in a row that win (0 for no goal)"),
    limits: { min: 0, max: 1000 },
  },
  gaps: {
    label: t("Gaps in each row of a single reef"),
    options: [
      [1, "1"],
      [2, "2"],
    ],
  },
  low_tiles: {
    label: t("The game is lost with fewer than two tiles"),
    options: [
      ["total", t("In both piles together")],
      ["either", t("In either pile")],
    ],
  },
  passages: {
    label: t("Passages have to meet"),
    options: [
      [true, t("Yes")],
      [false, t("No")],
    ],
  },
});

/** The names of all house rules but these, in the form's order. */
export const rulesBut = (...leftOut) =>
  Object.keys(describeRules()).filter((name) => !leftOut.includes(name));

/** The control that edits `rules[name]`. While that differs from the plain game, it says so. */
export function ruleControl(name, rules, plain) {
  const { label, options, limits } = describeRules()[name];
  const usual = options?.find(([value]) => value === plain[name])[1] ?? plain[name];
  const note = h("small", {}, t("In the plain game: {value}", { value: usual }));
  const change = (value) => {
    rules[name] = value;
    note.hidden = value === plain[name];
  };
  const control = options
    ? choice(label, options, rules[name], change)
    : number(label, rules[name], limits, change);
  change(rules[name]);
  return { ...control, node: h("div", { class: "rule" }, control.node, note) };
}

/**
 * The level and the rules of the next game, as the lobby edits them. They start from the box's
 * `settings`, and last as long as the lobby is open.
 */
export class NextRules {
  #rules;
  #plain;
  #level;
  #boxHasGuide;
  #guideControl;

  constructor({ rules, plain }) {
    this.#plain = plain;
    this.#boxHasGuide = rules.guide !== plain.guide;
    this.#level = this.#boxHasGuide
      ? Object.keys(GUIDE_OF).find((level) => GUIDE_OF[level] === rules.guide)
      : pref("level", "easy");
    this.#rules = { ...rules, guide: GUIDE_OF[this.#level] };
  }

  /** The choice of a level. Choosing one takes its guide. */
  levelChoice() {
    const levels = [
      ["easy", t("Easy"), t("Shows each slot")],
      ["normal", t("Normal"), t("Shows the row")],
      ["hard", t("Hard"), t("By ear alone")],
    ];
    const { node } = choice(t("Level"), levels, this.#level, (level) => {
      this.#level = level;
      setPref("level", level);
      this.#guideControl.set(GUIDE_OF[level]);
    });
    node.classList.add("levels");
    return node;
  }

  /** The form for the rules with these names. Those that differ are in view, the rest folded. */
  form(names) {
    const [differing, usual] = [[], []];
    for (const name of names) {
      const control = ruleControl(name, this.#rules, this.#plain);
      if (name === "guide") this.#guideControl = control;
      (this.#differs(name) ? differing : usual).push(control.node);
    }
    const hint = t("A change here is for this game. Set-up has the box's own rules.");
    const folded = h("div", { class: "stack" }, h("p", { class: "hint" }, hint), usual);
    return [
      differing.length > 0 &&
        h(
          "section",
          { class: "stack differing" },
          h("h3", {}, t("These differ from the plain game")),
          differing,
        ),
      h("details", {}, h("summary", {}, t("House rules")), folded),
    ];
  }

  /** The level, for `deal.preset`. */
  get preset() {
    return this.#level;
  }

  /** The rules with these names, for `rules`. */
  values(names) {
    return Object.fromEntries(names.map((name) => [name, this.#rules[name]]));
  }

  #differs(name) {
    if (name !== "guide") return this.#rules[name] !== this.#plain[name];
    return this.#boxHasGuide || this.#rules.guide !== GUIDE_OF[this.#level];
  }
}
