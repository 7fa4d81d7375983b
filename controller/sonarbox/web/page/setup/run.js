// One run of the doctor or of calibration: its prompts while it runs, and then its results.

import { api } from "../api.js";
import { button, h, render, restoreFocus, setText } from "../dom.js";
import { t } from "../i18n.js";
import { showError } from "../notify.js";
import { pinName } from "./grid.js";
import { promptControls, promptText } from "./prompts.js";

const POLL_MS = 250;
const SIGNS = { passed: "✓", warning: "!", failed: "✕", "not checked": "–" };

/** Says which parts are still to be calibrated. */
export function leftText(parts, layout) {
  const words = { wiring: t("Plugs"), pins: t("Pins"), cord: t("Cord"), leds: t("Lights") };
  const count = parts.filter((part) => !(part in words)).length;
  const pins = (pin) => (count > 2 ? t("{count} pins", { count }) : pinName(pin, layout));
  const names = new Set(parts.map((part) => words[part] ?? pins(part)));
  return t("Still to calibrate: {parts}.", { parts: [...names].join("; ") });
}

function checkLine({ name, verdict, message, cure, calibrate }, begin) {
  const mend = () => begin("calibrate", calibrate);
  const words = {
    passed: t("Passed"),
    warning: t("Warning"),
    failed: t("Failed"),
    "not checked": t("Not checked"),
  };
  return h(
    "li",
    { "data-verdict": verdict },
    h("i", { role: "img", "aria-label": words[verdict] }, SIGNS[verdict]),
    // The rig words its findings in English only.
    h("span", { lang: "en" }, h("b", {}, name), h("small", {}, message), cure && h("p", {}, cure)),
    calibrate.length > 0 &&
      button(t("Calibrate"), mend, { class: "cure", "aria-description": name, hidden: true }),
  );
}

function outcome({ task, error, stopped, checks, left }) {
  if (stopped) return [false, t("Stopped. What was finished is saved.")];
  if (error) return [false, error];
  if (left.length) return [true, t("That part is calibrated.")];
  if (task === "calibrate") return [true, t("The box is calibrated.")];
  if (checks.some((check) => check.verdict === "failed"))
    return [false, t("Something has failed. Each cure is below.")];
  return [true, t("Nothing has failed.")];
}

/**
 * Shows the service's run in `card`, from its state `first` on. `begin(task, parts)` begins another,
 * and `buttonsAtEnd(succeeded, state)` returns the buttons to show once this one is over. Returns a
 * function that stops following the run.
 */
export function followRun(card, first, table, begin, buttonsAtEnd) {
  const progress = h("small", { class: "progress" });
  const notes = h("p", { class: "hint" });
  const words = h("p", { class: "question", "aria-live": "polite", tabindex: "-1" });
  const controls = h("div", { class: "stack" });
  const checks = h("ul", { class: "list checks" });
  const stop = button(t("Stop"), () => ask("DELETE", "/api/setup").catch(showError), {
    class: "quiet",
  });
  let timer, drawn;
  let following = true;
  let asked = 0;

  /** Only the latest request's reply is drawn, so that a slow poll brings back no old prompt. */
  async function ask(method, path, body) {
    const own = ++asked;
    clearTimeout(timer);
    let running = true;
    try {
      const state = await api(method, path, body);
      running = state?.running;
      if (following && own === asked) draw(state ?? { ...first, running: false, stopped: true });
    } finally {
      if (following && running && own === asked) timer = setTimeout(poll, POLL_MS);
    }
  }

  const poll = () => ask("GET", "/api/setup").catch(() => {});

  function answer(serial, text) {
    if (controls.inert) return;
    controls.inert = true;
    ask("POST", "/api/setup/answer", { serial, text }).catch((failure) => {
      controls.inert = false;
      if (failure.code !== "old-prompt") showError(failure);
    });
  }

  function draw(state) {
    const { running, prompt } = state;
    checks.append(
      ...state.checks.slice(checks.children.length).map((one) => checkLine(one, begin)),
    );
    // Between two prompts the old controls stay, so that the buttons keep still under a finger.
    if (running && !prompt) return void (controls.inert = true);
    const moment = running ? prompt.serial : "over";
    if (moment === drawn) return;
    drawn = moment;
    controls.inert = false;
    setText(notes, state.notes.map(promptText).join(" "));
    const [step, steps] = prompt?.step ?? [];
    setText(progress, steps > 1 ? t("{step} of {steps}", { step, steps }) : "");
    if (running) {
      setText(words, promptText(prompt));
      controls.dataset.serial = prompt.serial;
      render(
        controls,
        promptControls(prompt, (text) => answer(prompt.serial, text), table.state.layout),
      );
    } else {
      const [succeeded, text] = outcome(state);
      setText(words, text);
      words.classList.toggle("trouble", !succeeded);
      if (state.left.length) setText(notes, leftText(state.left, table.state.layout));
      for (const cure of checks.querySelectorAll(".cure")) cure.hidden = false;
      stop.remove();
      delete controls.dataset.serial;
      checks.prepend(...checks.querySelectorAll('[data-verdict="failed"]'));
      render(controls, h("div", { class: "row even" }, buttonsAtEnd(succeeded, state)));
    }
    restoreFocus(words);
  }

  const title = first.task === "doctor" ? t("Check the box") : t("Calibrate");
  const mock = table.state.layout.mock && t("This box is a model, and works its own cord and lid.");
  setText(words, t("One moment…"));
  render(
    card,
    h("div", { class: "row spread" }, h("h2", {}, title), progress, stop),
    words,
    controls,
    notes,
    mock && h("p", { class: "hint" }, mock),
    checks,
  );
  draw(first);
  poll();
  return () => {
    following = false;
    clearTimeout(timer);
  };
}
