// The forms that change box.toml: the fitted parts with the brightness, and the house rules.

import { api } from "../api.js";
import { h, render } from "../dom.js";
import { choice, field, form, toggle } from "../form.js";
import { ruleControl, rulesBut } from "../house-rules.js";
import { t } from "../i18n.js";
import { notice, showError } from "../notify.js";

const valuesOf = (controls) =>
  Object.fromEntries(Object.entries(controls).map(([name, control]) => [name, control.value()]));

/** A form sends only what was changed in it, as other hosts may save too. */
const differences = (values, saved) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== saved[name]));

function saySaved({ rehearsal }) {
  notice(rehearsal ? t("This holds until the service stops. Nothing is saved.") : t("Saved."));
}

function savingForm(nodes, label, changes, then) {
  const save = async () => {
    const settings = await api("PATCH", "/api/settings", changes()).catch(showError);
    if (settings) await then(settings);
  };
  return form(save, { class: "stack" }, nodes, h("button", { class: "primary" }, label));
}

/** The choice of a layout, with the optional parts of each. `value()` has those of the chosen. */
function layoutControl({ layout, fitted }) {
  const has = (part) => fitted[part] || layout === "lane";
  const parts = {
    full: {
      strike: toggle(t("Strike sensor, which hears the bell"), has("strike")),
      markers: toggle(t("Marker sensors under the map"), has("markers")),
      winch: toggle(t("Winch, which pulls the cord in tests"), fitted.winch),
    },
    lane: { lid: toggle(t("Switch under the lid"), fitted.lid) },
  };
  const toggles = h("div", { class: "stack" });
  const nodesOf = (name) => Object.values(parts[name]).map((part) => part.node);
  const showParts = (name) => render(toggles, nodesOf(name));
  const layouts = [
    ["lane", t("Lane"), t("4 pins")],
    ["full", t("Full box"), t("16 pins")],
  ];
  const chosen = choice(t("Layout"), layouts, layout, showParts);
  showParts(layout);
  return {
    node: h("div", { class: "stack" }, chosen.node, toggles),
    value: () => ({ layout: chosen.value(), ...valuesOf(parts[chosen.value()]) }),
  };
}

/**
 * The form for parts and brightness. After saving it calls `then`, if there is one, and `onLayout`
 * if the box has become another kind.
 */
export function partsForm(settings, label, { then, onLayout }) {
  const { brightness, led_order, step_seconds } = settings;
  const parts = layoutControl(settings);
  const percent = String(Math.max(Math.round(100 * brightness), 1));
  const slider = field(t("Brightness of the lights"), { type: "range", min: "1", max: "100" });
  slider.input.value = percent;
  const swapped = toggle(t("The lights have red and green swapped"), led_order === "RGB");
  const limits = { type: "number", min: "0.05", max: "2", step: "any", required: true };
  const time = field(t("Seconds for half a stroke of a servo"), { ...limits, value: step_seconds });
  const values = () => ({
    ...parts.value(),
    led_order: swapped.value() ? "RGB" : "GRB",
    step_seconds: Number(time.value()),
    brightness: slider.value() / 100,
  });
  let saved = values();
  const changes = () => {
    const { strike, markers, winch, lid, ...others } = differences(values(), saved);
    return { fitted: { strike, markers, winch, lid }, ...others };
  };
  // These are cures, which the doctor names. A new box is not asked about them.
  const cures = then ? [] : [swapped, time];
  const nodes = [parts, slider, ...cures].map((control) => control.node);
  return savingForm(nodes, label, changes, (stored) => {
    saved = values();
    if (stored.layout !== settings.layout) onLayout?.();
    return (then ?? saySaved)(stored);
  });
}

/** The form for the box's house rules. */
export function rulesForm({ rules, plain }, exhibit) {
  const edited = { ...rules };
  let saved = rules;
  const nodes = rulesBut().map((name) => ruleControl(name, edited, plain).node);
  const hints = [
    t("Every new game starts from these, on the page and at the box."),
    exhibit && t("An exhibit always has a goal, and lets no reef that was heard be given up."),
  ];
  const changes = () => ({ rules: differences(edited, saved) });
  const hint = h("p", { class: "hint" }, hints.filter(Boolean).join(" "));
  return savingForm([hint, nodes], t("Save"), changes, (settings) => {
    saved = { ...edited };
    saySaved(settings);
  });
}
