// The workshop: the box's sensors as they are, and a test of each pin and LED.

import { api } from "../api.js";
import { isLane } from "../box/lane.js";
import { showLed } from "../box/map.js";
import { button, h, render, setText, loadStyle } from "../dom.js";
import { choice } from "../form.js";
import { t } from "../i18n.js";
import { showError, clearToast } from "../notify.js";

const ROUTE = "/api/workshop";
const POLL_MS = 150;
// The service gives the box back to its game after ten silent seconds.
const KEEP_ALIVE_MS = 3000;

function slotsOf(layout) {
  return Object.keys(layout.slots).sort();
}

function section(title, ...content) {
  return h("section", { class: "card stack" }, h("h3", {}, title), content);
}

function reading(label, describe) {
  const value = h("dd", {});
  return {
    node: h("div", {}, h("dt", {}, label), value),
    update(state) {
      const [text, on] = state.ready ? describe(state) : [t("unknown")];
      setText(value, String(text));
      value.classList.toggle("on", Boolean(on));
    },
  };
}

function sensors(layout) {
  const { fitted } = layout;
  const contact = (label, name, closed, open) =>
    reading(label, ({ switches }) => [switches[name] ? closed : open, switches[name]]);
  const absent = () => [t("not fitted")];
  const readings = [
    fitted.lid ? contact(t("Lid"), "lid", t("shut"), t("open")) : reading(t("Lid switch"), absent),
    contact(t("Home switch"), "home", t("pressed"), t("released")),
    contact(t("End switch"), "end", t("pressed"), t("released")),
    contact(t("GO button"), "go", t("pressed"), t("released")),
    contact(t("REPAIR button"), "repair", t("pressed"), t("released")),
  ];
  const ofAFullBox = [
    contact(t("Servo supply"), "supply", t("on"), t("off")),
    reading(t("Encoder"), ({ cord, cord_end }) => [
      t("{at} of {last}", { at: cord, last: Math.round(cord_end) }),
    ]),
    reading(t("Strikes heard"), fitted.strike ? ({ strikes }) => [strikes] : absent),
    reading(
      t("Markers felt"),
      fitted.markers ? ({ markers }) => [markers.join(" ") || t("none"), markers.length] : absent,
    ),
  ];
  if (!isLane(layout)) readings.push(...ofAFullBox);
  const list = h(
    "dl",
    {},
    readings.map((one) => one.node),
  );
  return {
    node: section(t("Sensors"), list),
    update: (state) => readings.forEach((one) => one.update(state)),
  };
}

function pins(layout, sendTest) {
  const words = { down: t("down"), half: t("half"), up: t("up") };
  const height = choice(t("A tap sends the pin"), Object.entries(words), "up");
  let raised = {};
  const keys = layout.servos.map((pin) => {
    const stands = h("small", {});
    const tap = () =>
      sendTest({ pin, to: raised[pin] === height.value() ? "down" : height.value() });
    return { pin, stands, node: button([pin, " ", stands], tap, { "data-pin": pin }) };
  });
  const grid = h(
    "div",
    { class: "grid" },
    keys.map((key) => key.node),
  );
  const hint = h("small", {}, t("A second tap drops it. Lift the lid afterwards to look."));
  return {
    node: section(t("Pins"), height.node, grid, hint),
    update(state) {
      raised = state.pins;
      for (const { pin, stands, node } of keys) {
        node.dataset.height = raised[pin] ?? "down";
        setText(stands, words[node.dataset.height]);
        node.disabled = !state.testing;
      }
    },
  };
}

function leds(layout, sendTest) {
  let lit = [];
  const show = (wanted) => sendTest({ leds: (lit = wanted), colour: colour.value() });
  const names = { white: t("white"), red: t("red"), green: t("green"), blue: t("blue") };
  const colour = choice(t("Colour"), Object.entries(names), "white", () => lit.length && show(lit));
  const lamps = [];
  const lamp = (led, text, label) => {
    const toggle = () => show(lit.includes(led) ? lit.filter((one) => one !== led) : [...lit, led]);
    lamps[led] = button(text, toggle, { class: "led-key", "aria-label": label });
    return lamps[led];
  };
  const gauge = (title, chain) => [
    h("small", {}, title),
    h(
      "div",
      { class: "gauge-row" },
      chain.map((led, at) => lamp(led, String(at + 1), `${title} ${at + 1}`)),
    ),
  ];
  const { slots, damage, hourglass, status } = layout.leds;
  const all = button(t("All on"), () => show([...lamps.keys()]));
  const none = button(t("All off"), () => show([]));
  const node = section(
    t("LEDs"),
    colour.node,
    h(
      "div",
      { class: "grid" },
      slotsOf(layout).map((slot) => lamp(slots[slot], slot, t("LED {slot}", { slot }))),
    ),
    h("div", {}, gauge(t("Damage"), damage)),
    h("div", {}, gauge(t("Hourglass"), hourglass)),
    h("div", { class: "row" }, lamp(status, t("Status")), all, none),
  );
  return {
    node,
    update(state) {
      if (!state.testing) lit = [];
      lamps.forEach((one, led) => {
        showLed(one, state.leds, led);
        one.ariaPressed = /[^0]/.test(state.leds.slice(6 * led, 6 * led + 6));
      });
      for (const one of [...lamps, all, none]) one.disabled = !state.testing;
    },
  };
}

export function mount(root, table) {
  loadStyle("workshop");
  const { layout } = table.state;
  let testing = false;
  let startedHere = false;
  let unmounted = false;
  let keptAt = 0;
  let queue = Promise.resolve();

  function show(state) {
    if (!state) return;
    testing = state.testing;
    setText(toggle, testing ? t("End the tests") : t("Begin the tests"));
    for (const part of parts) part.update(state);
  }

  /** One request at a time, so that an old answer never overwrites a newer one. */
  function enqueue(method, body) {
    if (method === "POST") keptAt = performance.now();
    const answer = queue.then(() => api(method, ROUTE, body)).then(show);
    queue = answer.catch(() => {});
    return answer;
  }

  function sendTest(test) {
    clearToast();
    startedHere = true;
    enqueue("POST", test).catch(showError);
  }

  function endTests() {
    startedHere = false;
    enqueue("DELETE").catch(showError);
  }

  async function poll() {
    if (unmounted) return;
    if (!document.hidden) {
      const keep = startedHere && testing && performance.now() - keptAt > KEEP_ALIVE_MS;
      // A lost connection has its own warning at the top of the page.
      await (keep ? enqueue("POST", {}) : enqueue("GET")).catch(() => {});
    }
    setTimeout(poll, POLL_MS);
  }

  const toggle = button(t("Begin the tests"), () => (testing ? endTests() : sendTest({})), {
    class: "primary",
  });
  const parts = [sensors(layout), pins(layout, sendTest), leds(layout, sendTest)];
  const about = t(
    "Tests take the box from its game. A reef that is set is drawn anew, at no cost.",
  );
  const head = h("div", {}, h("h2", {}, t("Workshop")), h("small", {}, about));
  render(
    root,
    h(
      "div",
      { class: "workshop" },
      h("div", { class: "card row spread" }, head, toggle),
      parts.map((part) => part.node),
    ),
  );
  poll();
  return {
    unmount() {
      unmounted = true;
      if (startedHere) endTests();
    },
  };
}
