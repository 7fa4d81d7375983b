// The host sets the box up: its parts, calibration and checks, phones, the card and backups.
// A box that was never calibrated leads through the first three in turn.

import { api } from "../api.js";
import { isLane } from "../box/lane.js";
import { ask } from "../dialog.js";
import { button, h, loadStyle, render } from "../dom.js";
import { t } from "../i18n.js";
import { loadInto } from "../load.js";
import { showError } from "../notify.js";
import { pref, setPref } from "../prefs.js";
import { cardSection, phonesSection } from "../setup/access.js";
import { backupSection, logSection, newsOfRestore } from "../setup/backup.js";
import { pinGrid } from "../setup/grid.js";
import { followRun, leftText } from "../setup/run.js";
import { partsForm, rulesForm } from "../setup/settings.js";

/** Whether a host's page should open here, given the first `table` event that it gets. */
export function opensWithSetup(state) {
  const justPaired = pref("just-paired");
  setPref("just-paired", null);
  return state.uncalibrated && (justPaired || !(state.layout.mock || state.game));
}

/** What the other pages say while the doctor or calibration has the box. */
export const busyText = () => t("The host is setting the box up.");

function section(title, ...content) {
  return h("details", {}, h("summary", {}, title), h("div", { class: "stack" }, content));
}

export function mount(root, table) {
  loadStyle("setup");
  const card = h("section", { class: "card stack setup" });
  const firstStart = table.state.uncalibrated;
  const primary = (label, onclick) => button(label, onclick, { class: "primary" });
  let stopFollowing;
  let mounted = true;

  async function begin(task, parts = []) {
    const state = await api("POST", "/api/setup", { task, parts }).catch(showError);
    if (state && mounted) follow(state);
  }

  function follow(state) {
    stopFollowing?.();
    stopFollowing = followRun(card, state, table, begin, (succeeded, { task, left }) => {
      const back = button(t("Back to set-up"), () => load(showMenu));
      if (left.length) return [back, primary(t("Calibrate the rest"), () => begin(task, left))];
      if (!succeeded) return [back, primary(t("Try again"), () => begin(task))];
      if (task === "doctor")
        return [back, primary(t("Start playing"), () => table.navigate("lobby"))];
      return [back, primary(t("Check the box"), () => begin("doctor"))];
    });
  }

  function showWelcome(settings) {
    const left = table.state.to_calibrate;
    const calibrate = (saved) => begin("calibrate", saved.layout === settings.layout ? left : []);
    render(
      card,
      h("h2", {}, t("A new box")),
      h("p", {}, t("Say which parts it has. Then calibrate it, and check it.")),
      h("p", { class: "hint" }, leftText(left, table.state.layout)),
      partsForm(settings, t("Save, and calibrate"), { then: calibrate }),
      h(
        "div",
        { class: "row even" },
        button(t("More set-up"), () => load(showMenu)),
        button(t("Skip, and play"), () => table.navigate("lobby")),
      ),
    );
  }

  async function shutDown() {
    const explanation = t("The game is kept. To start the box again, unplug it and plug it in.");
    if (!(await ask(t("Shut the box down?"), explanation, t("Shut down")))) return;
    if (!(await api("POST", "/api/shutdown").catch(showError))) return;
    const unplug = t("Unplug it when its lights are dark and the Pi's green light rests.");
    render(card, h("h2", {}, t("The box is shutting down")), h("p", {}, unplug));
    const stop = table.on("connected", () => {
      stop();
      if (mounted) load(showMenu);
    });
  }

  function showMenu(settings) {
    const calibrate = (label, ...parts) => button(label, () => begin("calibrate", parts));
    const left = table.state.to_calibrate;
    const onePin = pinGrid((pin) => begin("calibrate", [pin]), table.state.layout);
    onePin.update(() => ({ look: "dark" }));
    const phones = h("div", {});
    const phonesFold = section(t("Paired phones"), phones);
    phonesFold.addEventListener("toggle", () => phonesFold.open && render(phones, phonesSection()));
    const noCard = h("p", { class: "hint" }, t("To let phones join, start sonarbox with --lan."));
    render(
      card,
      h("h2", {}, t("Set-up")),
      left.length > 0 && [
        h("p", {}, leftText(left, table.state.layout)),
        calibrate(t("Calibrate the rest"), ...left),
      ],
      settings.has_parts && [
        primary(t("Check the box"), () => begin("doctor")),
        section(
          t("Calibration"),
          settings.rehearsal && h("p", { class: "hint" }, t("On this model, nothing is saved.")),
          calibrate(t("Calibrate everything")),
          h(
            "div",
            { class: "row even" },
            calibrate(t("Plugs"), "wiring"),
            calibrate(t("Pins"), "pins"),
            isLane(settings) ? calibrate(t("Lights"), "leds") : calibrate(t("Cord"), "cord"),
          ),
          h("p", { class: "hint" }, t("To calibrate just one pin, tap it.")),
          onePin.node,
        ),
        section(
          t("Parts and brightness"),
          partsForm(settings, t("Save"), { onLayout: () => load(showMenu) }),
        ),
      ],
      section(t("House rules"), rulesForm(settings, table.state.exhibit)),
      phonesFold,
      !table.state.exhibit &&
        section(t("Card for the lid"), table.state.join ? cardSection() : noCard),
      section(t("Backup"), backupSection()),
      section(t("Log"), logSection()),
      settings.can_shut_down && button(t("Shut down"), shutDown),
    );
  }

  function load(show) {
    const both = () => Promise.all([api("GET", "/api/settings"), api("GET", "/api/setup")]);
    loadInto(card, table, both, ([settings, run]) => (run?.running ? follow(run) : show(settings)));
  }

  render(root, newsOfRestore(), card);
  load(firstStart ? showWelcome : showMenu);
  return {
    unmount() {
      mounted = false;
      // The run goes on, so that no answer is lost. The service ends one that nobody follows.
      stopFollowing?.();
    },
  };
}
