// On a lane a pull is four strokes, and the page leads from each to the next.

import assert from "node:assert/strict";
import { GAPS, HELD_UP, test } from "./support/room.js";

async function atTheLane(room, request, link) {
  await room.call("PATCH", "/api/settings", { layout: "lane" });
  await room.setReef(request);
  const page = await room.open(undefined, link);
  await page.armedCord();
  return page;
}

async function stroke(room, page) {
  const cord = await room.until(() => page.find(".cord[aria-disabled=false]"));
  const send = (type, clientX) => page.dispatch(cord, type, { clientX, pointerId: 1 });
  send("pointerdown", 0);
  for (let x = 10; x <= 400; x += 10) {
    await room.wait(20);
    send("pointermove", x);
  }
  send("lostpointercapture", 400);
}

for (const link of [{}, { jitter: 100 }]) {
  test(`one press pulls all four rows evenly, over ${JSON.stringify(link)}`, async (room) => {
    const page = await atTheLane(room, {}, link);
    await page.sees("A pull is four strokes");
    const listener = await room.open(undefined, link);
    await listener.armedCord();
    await page.pullEvenly();
    await room.wait(4000);
    assert.deepEqual([page.rings.length, listener.rings.length], [12, 12]);
    assert.deepEqual(await room.cost(), [1, 5]);
    // Row 1 is #.##, so its first two rings are two beats apart, and the next two one.
    const beats = [1, 2].map((n) => Math.round(3 * (page.rings[n] - page.rings[n - 1])));
    assert.deepEqual(beats, [2, 1]);
    await page.mark(GAPS);
    await page.sees("Through without a scratch!");
  });
}

test("the page names each row and its direction, and no slot", async (room) => {
  const page = await atTheLane(room, { rules: { guide: "slot" } });
  await stroke(room, page);
  await page.sees("Row 2 stands.");
  await page.sees("from slot 4 back to slot 1");
  assert.equal(page.text(".lane"), "Row 24321");
  assert.deepEqual([page.all(".cord .track i"), page.heard.filter((tone) => tone.pan)], [[], []]);
  await stroke(room, page);
  await page.sees("Row 3 stands.");
  assert.equal(page.text(".lane"), "Row 31234");
  assert.deepEqual(await room.cost(), [1, 5]);
});

test("between two strokes markers are placed, and GO ends the pull", async (room) => {
  const page = await atTheLane(room);
  await stroke(room, page);
  await page.place(GAPS.slice(0, 1));
  await stroke(room, page);
  await page.mark(GAPS.slice(1));
  await page.sees("Through without a scratch!");
  assert.equal(page.rings.length, 6);
});

test("a stroke that was held up can be heard again after the fourth", async (room) => {
  const page = await atTheLane(room);
  room.expect(...HELD_UP);
  await page.press("Pull evenly");
  await room.until(() => page.rings.length === 4);
  page.link.stall("down");
  await room.wait(1500);
  page.link.restore();
  await room.until(() => page.phase === "armed");
  assert.equal(page.rings.length, 12);
  await page.press("Hear it again");
  await page.pullEnds();
  assert.deepEqual([page.rings.length, await room.cost()], [15, [1, 5]]);
});

test("a page that is open at a game follows the box to a lane", async (room) => {
  await room.call("PATCH", "/api/settings", { layout: "full" });
  await room.setReef();
  const page = await room.open();
  await page.armedCord();
  assert.deepEqual(page.all(".lane"), []);
  room.expect("The box was interrupted (set-up)");
  await room.call("PATCH", "/api/settings", { layout: "lane" });
  await room.until(() => page.find(".lane"));
  await page.armedCord();
  await stroke(room, page);
  await page.sees("Row 2 stands.");
});
