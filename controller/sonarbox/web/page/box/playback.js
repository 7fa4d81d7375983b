// Plays each pull from the service's timed frames, so that its rhythm survives the network.
//
// The page runs a little behind the box. The bell, the LEDs and the rings all follow one playhead,
// which never passes the newest frame. So in a stall the pull waits, and no slot passes unheard.

import * as sound from "../sound.js";

/** How far behind the box the page plays, in seconds. Jitter below this is not heard. */
export const BUFFER = 0.3;
const TICK_MS = 20;
// A ring goes to the audio clock this early, so that a busy page does not make it late.
const PLAN_AHEAD = 0.3;
// A page that is so busy that a ring is later than this has interrupted the pull.
const NOTICEABLE = 0.08;
// With no buffer, a backlog below this is skipped, and a longer wait than that is a stall.
const LIVE_SKIP = 0.15;
const LIVE_STALL = 0.3;

const now = () => performance.now() / 1000;

/**
 * Stands between the event stream and the page. It calls `emit("box", box)` with the box as it is
 * at the playhead, `emit("ring", ring)` as a ring sounds, `emit("frame", frame)` on arrival, and
 * `emit("reset")` when it drops its pulls.
 */
export class Playback {
  /** The id of the last frame, after which a new connection goes on. */
  lastId = "";
  #emit;
  #box = null;
  /** The pulls that are yet to be played, each `{ frames, rings, counts, over, interrupted }`. */
  #pulls = [];
  /** What was interrupted of the last pull. On a lane each stroke is played as a pull. */
  #interrupted = [];
  #buffer = BUFFER;
  #timer;
  #planned = new Set();
  /** Of the first pull: the playhead, the last frame before it, and the next ring. */
  #head;
  #frame = 0;
  #ring = 0;
  /** The page's clock less the playhead; null while the playhead waits for frames. */
  #offset = null;
  #movedAt = 0;
  #tickedAt = 0;
  #held = false;

  constructor(emit) {
    this.#emit = emit;
  }

  /** The newest frame of a pull that is still going on at the box. */
  get newest() {
    const pull = this.#pulls.at(-1);
    return pull && !pull.over ? pull.frames.at(-1) : null;
  }

  /** Whether the box has finished a pull that the page is still playing. */
  get catchingUp() {
    return this.#pulls.some((pull) => pull.over && pull.counts);
  }

  /** Sets the buffer until the pull ends. With 0 each frame is played as it comes. */
  setBuffer(seconds) {
    if (this.#offset !== null && seconds > this.#buffer) this.#offset += seconds - this.#buffer;
    this.#buffer = seconds;
  }

  /** Takes the first event of a connection. A service that has restarted knows no earlier pull. */
  startAt({ id, resumed }) {
    this.lastId = id;
    if (!resumed) this.reset();
  }

  takeBox(box) {
    this.#box = box;
    this.#show();
  }

  takeFrame(frame) {
    this.lastId = frame.id;
    if (!this.newest) {
      if (frame.ring || frame.over) return;
      this.#pulls.push({ frames: [], rings: [], row: frame.row });
    }
    const pull = this.#pulls.at(-1);
    if (frame.ring) return this.#takeRing(pull, frame);
    pull.frames.push(frame);
    pull.counts ||= frame.counts;
    pull.over = frame.over;
    this.#emit("frame", { ...frame, counts: pull.counts });
    this.#play();
  }

  /** Plays the last pull once more, if the network interrupted it. The box is not asked. */
  playAgain() {
    if (!this.#interrupted.length || this.#pulls.length) return;
    this.#pulls = this.#interrupted.map((pull) => ({ ...pull, interrupted: false, again: true }));
    this.#interrupted = [];
    this.#play();
  }

  /** Drops all pulls, when their challenge or their service has gone. */
  reset() {
    this.#planned.forEach(clearTimeout);
    this.#planned.clear();
    this.#pulls = [];
    this.#interrupted = [];
    this.#rewind();
    this.#emit("reset");
    this.#show();
  }

  #takeRing(pull, frame) {
    const caughtUp = this.#offset === null && this.#ring === pull.rings.length && !this.#held;
    pull.rings.push(frame);
    if (caughtUp && !this.#buffer) this.#planRing(pull.rings[this.#ring++], true);
  }

  #rewind() {
    clearInterval(this.#timer);
    this.#timer = this.#head = undefined;
    [this.#frame, this.#ring, this.#offset, this.#held] = [0, 0, null, false];
    this.#buffer = BUFFER;
  }

  #play() {
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS);
    this.#head ??= this.#pulls[0].frames[0].at;
    if (this.#offset === null) {
      this.#offset = now() + this.#buffer - this.#head;
      this.#movedAt = now();
    }
    // After a stall the frames come in a burst, and all are taken before the playhead moves.
    if (!this.#held) this.#tick();
  }

  #tick() {
    const pull = this.#pulls[0];
    if (!pull) return;
    const before = [this.#head, this.#held].join();
    // While the page itself was busy, frames may have come that it has yet to read.
    if (now() - this.#tickedAt > NOTICEABLE) this.#movedAt = now();
    this.#tickedAt = now();
    if (this.#offset !== null) this.#advance(pull);
    else if (now() - this.#movedAt > LIVE_STALL) this.#held = true;
    pull.interrupted ||= this.#held;
    if (pull.over && this.#head >= pull.frames.at(-1).at) this.#finish(pull);
    else if (before !== [this.#head, this.#held].join()) this.#show();
  }

  #advance(pull) {
    const { frames, rings } = pull;
    const newest = frames.at(-1).at;
    const live = !this.#buffer;
    // Until the buffer has filled, the playhead is not yet due to move, and so lacks no frame.
    const filling = now() - this.#offset < this.#head;
    let head = Math.max(now() - this.#offset, this.#head);
    if (live) {
      // A resting bell tells nothing, so a page that has fallen behind catches up there.
      for (let n = this.#frame + 1; frames[n]?.bell === frames[this.#frame].bell; n++)
        head = Math.max(head, frames[n].at);
      if (newest - head < LIVE_SKIP) head = newest;
      this.#offset = now() - head;
    }
    const late = live ? 0 : head - (rings[this.#ring]?.at ?? Infinity);
    // A flash cannot be planned ahead as a sound can, so with no sound each ring waits for its tick.
    const byEye = sound.soundState() === "off";
    if (late > (byEye ? NOTICEABLE : 0)) {
      // The bell waits for a ring that the page was too busy to play in time.
      head -= late;
      this.#offset += late;
      pull.interrupted ||= late > NOTICEABLE;
    }
    const starved = head >= newest && !pull.over && (live || !filling);
    head = Math.min(head, newest);
    if (head > this.#head) [this.#head, this.#movedAt, this.#held] = [head, now(), false];
    while (frames[this.#frame + 1]?.at <= head) this.#frame++;
    const atOnce = live || byEye;
    const planTo = atOnce ? head : Math.min(now() - this.#offset + PLAN_AHEAD, newest);
    while (rings[this.#ring]?.at <= planTo) this.#planRing(rings[this.#ring++], atOnce);
    if (starved) [this.#offset, this.#held] = [null, this.#held || !live];
  }

  #planRing({ at, ring }, atOnce) {
    if (atOnce) {
      sound.ring(ring.slot);
      return this.#emit("ring", ring);
    }
    const due = at + this.#offset;
    sound.ring(ring.slot, due);
    const flash = () => this.#planned.delete(timer) && this.#emit("ring", ring);
    const timer = setTimeout(flash, 1000 * (due - now()));
    this.#planned.add(timer);
  }

  #finish(pull) {
    this.#show();
    this.#pulls.shift();
    const beginsAPull = pull.counts && !pull.again && !(pull.row > 1);
    if (beginsAPull) this.#interrupted = [];
    if (pull.counts && pull.interrupted) this.#interrupted.push(pull);
    this.#rewind();
    if (this.#pulls.length) this.#play();
    else this.#show();
  }

  #show() {
    if (!this.#box) return;
    const pull = this.#pulls[0];
    const interrupted = this.#interrupted.length > 0;
    if (!pull) return this.#emit("box", { ...this.#box, interrupted });
    const [frame, next] = pull.frames.slice(this.#frame, this.#frame + 2);
    const share = next ? (this.#head - frame.at) / (next.at - frame.at) || 0 : 0;
    this.#emit("box", {
      ...this.#box,
      phase: pull.counts ? "pulling" : "armed",
      stroke: pull.row ? { row: pull.row, step: "out" } : null,
      leds: frame.leds,
      bell: frame.bell + share * ((next ?? frame).bell - frame.bell),
      playing: true,
      held: this.#held,
      again: pull.again,
    });
  }
}
