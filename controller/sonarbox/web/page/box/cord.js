// The cord: dragged by a finger, stepped by the arrow keys, or pulled at an even pace.
//
// Its bell is always drawn where the box has it, and never where the finger has sent it.

import { button, h, image, setStyle } from "../dom.js";
import { t } from "../i18n.js";
import { isBetweenStrokes } from "./lane.js";

// A finger wobbles more than a hand on a real cord, so only a clear move back draws the bell back.
const BACK_PIXELS = 48;
// A key takes the bell this far past the place where a slot sounds.
const PAST_RING = 4;
// A drag that ends this near the end stop has reached it.
const NEAR_END = 8;
const REST_MS = 50;
// A held key steps at the pace of an even pull.
const STEP_MS = 333;
// pointermove waits for the next frame, which delays the ring. Not every browser has the raw event.
const MOVE = "onpointerrawupdate" in window ? "pointerrawupdate" : "pointermove";

/** The simulated box's cord, as a slider and two buttons. `guide` comes from `guideFor`. */
export function cord(table, guide) {
  const { travel } = table.state.layout;
  const share = (mm) => `${(100 * mm) / travel}%`;
  const grip = h("span", { class: "grip" }, image("bell"));
  const ticks = guide.ticks.map((mm) => h("i", { style: { left: share(mm) } }));
  const rows = guide.rows.map((mm, n) => h("b", { style: { left: share(mm) } }, n + 1));
  const track = h("div", { class: "track" }, ticks, rows, grip);
  const slider = h(
    "div",
    { class: "cord", role: "slider", tabindex: "0", "aria-label": t("Cord") },
    track,
  );
  slider.setAttribute("aria-valuemin", 0);
  slider.setAttribute("aria-valuemax", guide.points.length);
  const { hand } = table;
  const stopListening = table.on("let-go", endDrag);
  const even = button(t("Pull evenly"), hand.pullEvenly);
  const back = button(t("Let go"), hand.letGo);
  let usable = false;
  let drag, restTimer, wasPlaying;
  /** When a key last stepped in this pull. A key that is still held does not begin the next. */
  let steppedAt = Infinity;

  function step(event) {
    if (hand.isEven() || (event.repeat && event.timeStamp < steppedAt + STEP_MS)) return;
    steppedAt = event.timeStamp;
    if (!guide.ticks.length) return hand.pullEvenly();
    const next = guide.ticks.find((mm) => mm > hand.goal());
    hand.stepTo(next ? next + PAST_RING : travel);
  }

  function dragTo(mm, at) {
    if (!drag.moved) {
      hand.grab();
      [drag.moved, drag.at] = [true, Math.max(drag.at, at - REST_MS)];
      drag.checked = performance.now();
      restTimer = setInterval(rest, REST_MS);
    }
    hand.dragTo(mm, Math.max(at - drag.at, 0) / 1000);
    drag.at = Math.max(at, drag.at);
  }

  function rest() {
    const now = performance.now();
    const until = now - REST_MS;
    // After a busy moment the finger's events are still to come, so it may not have rested.
    const busy = now - drag.checked > 1.5 * REST_MS;
    drag.checked = now;
    if (busy || now - drag.at < 2 * REST_MS) return;
    hand.rest((until - drag.at) / 1000);
    drag.at = until;
  }

  function endDrag() {
    clearInterval(restTimer);
    drag = null;
    hand.release();
  }

  function showBell(box) {
    const at = box.playing || box.bell > 10 ? Math.min(box.bell, travel) : 0;
    const passed = guide.points.filter(({ mm }) => mm <= at);
    setStyle(track, { "--at": share(at) });
    if (slider.getAttribute("aria-valuenow") === String(passed.length)) return;
    slider.setAttribute("aria-valuenow", passed.length);
    slider.setAttribute("aria-valuetext", passed.at(-1)?.text ?? t("Home"));
  }

  const once = (work) => (event) => event.repeat || work();
  const keys = {
    ArrowRight: step,
    ArrowUp: step,
    Enter: once(hand.pullEvenly),
    End: once(hand.pullEvenly),
    Home: once(hand.letGo),
  };
  keys.ArrowLeft = keys.ArrowDown = keys.Home;
  slider.addEventListener("keydown", (event) => {
    if (!keys[event.key]) return;
    event.preventDefault();
    if (usable && !drag) keys[event.key](event);
  });
  slider.addEventListener("pointerdown", (event) => {
    if (!usable || drag || hand.isEven()) return;
    slider.setPointerCapture(event.pointerId);
    // The cord moves as far as the finger does, so a stray tap costs no pull.
    const scale = travel / track.getBoundingClientRect().width;
    const zero = event.clientX - hand.goal() / scale;
    drag = { scale, zero, pointer: event.pointerId, at: event.timeStamp };
  });
  slider.addEventListener(MOVE, (event) => {
    if (event.pointerId !== drag?.pointer) return;
    const [mm, goal] = [(event.clientX - drag.zero) * drag.scale, hand.goal()];
    if (goal >= travel) return;
    if (mm > goal) dragTo(mm > travel - NEAR_END ? travel : mm, event.timeStamp);
    else if (goal && mm < goal - BACK_PIXELS * drag.scale) dragTo(mm, event.timeStamp);
  });
  slider.addEventListener("lostpointercapture", endDrag);

  return {
    slider,
    grip,
    even,
    back,
    showBell,
    update(box, mayPull) {
      const was = usable;
      const rowStands = !["back", "rising"].includes(box.stroke?.step);
      const takesAPull = ["armed", "pulling"].includes(box.phase) && rowStands;
      usable = mayPull && takesAPull && !table.playback.catchingUp;
      if (usable && !was && box.phase === "armed") hand.probe();
      const justEnded = wasPlaying && !box.playing;
      if (!usable || (justEnded && !drag && !hand.isEven())) {
        hand.stop();
        endDrag();
        steppedAt = Infinity;
      }
      wasPlaying = box.playing;
      showBell(box);
      slider.setAttribute("aria-disabled", !usable && !(mayPull && box.playing));
      even.disabled = !usable;
      back.disabled = !usable || box.phase !== "pulling" || isBetweenStrokes(box);
    },
    unmount() {
      endDrag();
      stopListening();
      if (!hand.isEven()) hand.stop();
    },
  };
}
