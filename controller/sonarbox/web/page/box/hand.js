// Sends this page's movements of the cord to the simulated box, each with the time that it took.

import { api } from "../api.js";
import { patiently, showError } from "../notify.js";
import { BUFFER } from "./playback.js";

// Three slots a second, in mm/s. A flash at each ring then stays within what is safe to look at.
const EVEN_PACE = 120;
// An even pull is ordered this far ahead of the bell, in mm. Without the page, it stops there.
const EVEN_AHEAD = [80, 110];
// Over a link with a shorter round trip, in seconds, the bell follows a finger at once.
const QUICK_LINK = 0.03;
const QUICK_LEG = 0.006;
const PROBES = 5;
const RETRY_MS = 500;
const GIVE_UP_MS = 8000;
const LEGS_AT_ONCE = 200;
const LAST_ROW = 4;

/**
 * The hand on the cord. `goal()` is where it has been sent, which the bell reaches later.
 * It belongs to the table, so an even pull goes on while another screen is open. The table emits
 * "let-go" when a movement has not reached the box, or its challenge has gone.
 */
export function createHand(table) {
  const { playback } = table;
  const travel = () => table.state.layout.travel;
  const roundTrips = [];
  /** The movement under way: `{ start, goal, legs, more, even, quick, unanswered }`. */
  let move = null;
  let sending = false;
  let retry;
  /** On a lane, an even pull goes on with this row once it has risen. */
  let nextRow = null;

  async function post(body) {
    const began = performance.now();
    await api("POST", "/api/hands", body);
    roundTrips.push((performance.now() - began) / 1000);
    if (roundTrips.length > 2 * PROBES) roundTrips.shift();
  }

  function begin(buffer, kind) {
    if (move?.unanswered && !playback.newest) move = null;
    const at = playback.newest?.goal ?? Math.min(Math.max(table.box.bell, 0), travel());
    nextRow = null;
    move = Object.assign(move ?? { start: at, goal: at, legs: [] }, { even: false }, kind);
    playback.setBuffer(buffer);
  }

  function add(mm, seconds) {
    move.goal = Math.min(Math.max(mm, 0), travel());
    const atOnce = move.quick && !move.legs.length;
    move.legs.push([move.goal, atOnce ? QUICK_LEG : Math.min(seconds, 2)]);
    send();
  }

  async function send() {
    if (sending || !move?.legs.length) return;
    const own = move;
    const legs = own.legs.splice(0, LEGS_AT_ONCE);
    const path = { start: own.start, legs, more: own.more && own.goal < travel() };
    own.start = legs.at(-1)[0];
    sending = true;
    let timer;
    const late = new Promise((_, reject) => (timer = setTimeout(reject, GIVE_UP_MS, {})));
    // In a pull the banner speaks of a delay.
    const request = table.box.playing ? post({ path }) : patiently(post({ path }));
    await Promise.race([request, late]).catch((failure) => own === move && fail(failure));
    clearTimeout(timer);
    sending = false;
    send();
  }

  function fail(failure) {
    const { even } = move;
    // The order may yet arrive. Its frames then take the pull on.
    if (even && !failure.error && !playback.newest) return void (move.unanswered = true);
    drop();
    // An even pull that has begun goes on by itself, from wherever the box has the bell.
    if (playback.newest && even) retry = setTimeout(pullEvenly, RETRY_MS);
    else if (failure.error && failure.code !== "bell-elsewhere") showError(failure);
  }

  function orderMore(bell) {
    if (!move?.even || move.goal >= Math.min(bell + EVEN_AHEAD[0], travel())) return;
    const to = Math.min(bell + EVEN_AHEAD[1], travel());
    add(to, (to - move.goal) / EVEN_PACE);
  }

  /** Whether the box waits for more of a drag. At the end of the cord it does not. */
  const isDragged = () => move?.more && !move.even && move.goal < travel();
  const isEven = () => Boolean(move?.even && (playback.newest || !move.unanswered));

  function pullEvenly() {
    clearTimeout(retry);
    if (isEven()) return;
    begin(BUFFER, { even: true, more: true, quick: false });
    orderMore(move.goal);
  }

  function stop() {
    clearTimeout(retry);
    move = null;
  }

  function drop() {
    nextRow = null;
    stop();
    table.emit("let-go");
  }

  function onFrame({ bell, over, counts, row }) {
    if (!(over && counts && move?.even)) return orderMore(bell);
    stop();
    nextRow = row < LAST_ROW ? row + 1 : null;
  }

  function onBox({ stroke, playing }) {
    if (!playing && stroke?.row === nextRow && stroke.step === "ready") pullEvenly();
  }

  table.on("box", onBox);
  table.on("frame", onFrame);
  table.on("reset", drop);
  return {
    pullEvenly,
    stop,
    goal: () => move?.goal ?? playback.newest?.goal ?? table.box.bell,
    isEven,
    /** Whether the next stroke of a lane will be pulled with no further press. */
    goesOn: () => nextRow !== null,
    isIdle: () => !move,
    /** Measures the link, so that the first drag has a buffer that fits it. */
    async probe() {
      for (let n = 0; n < PROBES; n++) await post({}).catch(() => (n = PROBES));
    },
    /** Begins a drag. Call `dragTo(mm, seconds)` for each movement and each rest, then `release`. */
    grab() {
      const [slowest = BUFFER / 2, next = slowest] = [...roundTrips].sort((a, b) => b - a);
      // One slow answer may have been a busy moment of this device.
      const quick = next < QUICK_LINK;
      begin(quick ? 0 : Math.min(0.2 + slowest, BUFFER), { quick, more: !quick });
      // The box begins late too, so that a movement that is slow to arrive stops no page's bell.
      if (!quick) add(move.goal, Math.min(0.1 + slowest, BUFFER));
    },
    dragTo: (mm, seconds) => move && add(mm, seconds),
    rest(seconds) {
      // Rests that piled up in a stall would all have to be played after it.
      const stalled = sending && table.box.held;
      if (isDragged() && !stalled) add(move.goal, seconds);
    },
    release() {
      if (!isDragged()) return;
      move.more = false;
      add(move.goal, 0);
    },
    stepTo(mm) {
      begin(0, { quick: true, more: false });
      add(mm, 1 / 3);
    },
    letGo() {
      stop();
      table.sendHands({ cord: 0 });
    },
  };
}
