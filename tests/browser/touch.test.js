// Playing by touch on a small phone: the close view, taps, the compass and the buttons.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DESKTOP, PHONE_ON_ITS_SIDE, SMALL_PHONE, hostGame } from "./visitor.js";

/** Where the cursor is, in cells and on the display, and the size of a cell. */
function measure({ page }) {
  return page.locator("#field").evaluate(async (field) => {
    // The view follows a change of size in the next frame.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const figure = (name) => Number(getComputedStyle(field).getPropertyValue(name));
    const [box, view] = [field.getBoundingClientRect(), field.parentElement.getBoundingClientRect()];
    const [width, height] = [box.width / figure("--columns"), box.height / field.childElementCount];
    const [x, y] = [figure("--cursor-x"), figure("--cursor-y")];
    const [left, top] = [box.left + (x + 0.5) * width, box.top + (y + 0.5) * height];
    const isInSight = left > view.left && left < view.right && top > view.top && top < view.bottom;
    return { x, y, width, height, left, top, isInSight };
  });
}

async function tapFromCursor(visitor, columns, rows) {
  const { left, top, width, height } = await measure(visitor);
  await visitor.page.touchscreen.tap(left + columns * width, top + rows * height);
}

function cursorReaches({ page }, x, y) {
  return page.locator(`#board[style*="--cursor-x: ${x};"][style*="--cursor-y: ${y};"]`).waitFor();
}

async function assertLegible(visitor) {
  const { width, height, isInSight } = await measure(visitor);
  assert.ok(width >= 14 && height >= 14, `a cell is ${width} by ${height}`);
  assert.ok(isInSight);
  for (const part of ["#board", "#log", "#command"]) assert.ok(await visitor.seesWhole(visitor.page.locator(part)), part);
  assert.ok(await visitor.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

describe("touch", () => {
  const game = hostGame(["tests/browser/kennel"]);

  /** The hero is alone in a lit room, at column 20 of row 10. */
  async function beginRun(context, name, device = SMALL_PHONE) {
    const visitor = await game.visitAsAdmin(context, name, "menace:camp", device);
    await visitor.button("valkyrie").click();
    await visitor.shows("#board", "Lev 1");
    await visitor.type("stage arena");
    await cursorReaches(visitor, 20, 10);
    return visitor;
  }

  test("the map is legible, follows the hero, and is walked by tap and by compass", async (context) => {
    const ada = await beginRun(context, "Ada");
    await assertLegible(ada);
    await tapFromCursor(ada, 4, 2);
    await cursorReaches(ada, 24, 12);
    assert.ok(Math.abs((await measure(ada)).left - SMALL_PHONE.viewport.width / 2) < 2);
    await ada.button("Go northwest, NW").tap();
    await cursorReaches(ada, 23, 11);

    await ada.button("Whole map").tap();
    assert.ok(await ada.seesWhole(ada.page.locator("#field")));
    await tapFromCursor(ada, 0, 0);
    await ada.page.locator("#board.close").waitFor();
    await assertLegible(ada);
  });

  test("buttons answer a question, and a tap aims", async (context) => {
    const bea = await beginRun(context, "Bea");
    await bea.button("throw").tap();
    await bea.button("cancel").tap();
    await bea.shows("#log", "Never mind.");
    await bea.button("throw").tap();
    await bea.page.locator("#choices button", { hasText: "long sword" }).tap();
    await bea.button("yourself").waitFor();
    await tapFromCursor(bea, 5, 0);
    await bea.page.locator("#field .line", { hasText: /@.*\)/ }).waitFor();
    assert.equal((await measure(bea)).x, 20);
  });

  test("a phone on its side keeps the map legible", async (context) => {
    const cat = await beginRun(context, "Cat", PHONE_ON_ITS_SIDE);
    await assertLegible(cat);
    assert.ok(await cat.seesWhole(cat.button("explore")));
  });

  test("a desktop shows the whole map, takes a click, and works its buttons by keyboard", async (context) => {
    const dee = await beginRun(context, "Dee", DESKTOP);
    assert.ok(await dee.seesWhole(dee.page.locator("#field")));
    const { left, top, width } = await measure(dee);
    await dee.input.focus();
    await dee.page.mouse.click(left - 2 * width, top);
    await dee.page.mouse.click(left + 3 * width, top);
    await cursorReaches(dee, 23, 10);

    await dee.button("explore").focus();
    await dee.page.keyboard.press("Tab");
    await dee.page.keyboard.press("Enter");
    await dee.shows("#log .typed", "search");
    assert.equal(await dee.page.textContent(":focus"), "search");
    await dee.page.keyboard.press("h");
    await cursorReaches(dee, 22, 10);
  });

  test("a battle's field fits, with its roster below, and a tap walks or attacks", async (context) => {
    const eve = await game.visitAsAdmin(context, "Eve", "wavestorm:prism", SMALL_PHONE);
    for (const choice of ["magic", "far", "raw", "red"]) await eve.button(choice).tap();
    await eve.shows("#purse", "Omnis");
    await eve.type("stage bout");
    await eve.shows("#legend", "Eve");
    await cursorReaches(eve, 11, 6);
    await assertLegible(eve);
    assert.ok(await eve.seesWhole(eve.page.locator("#field")));
    // The blank between two squares belongs to the nearer.
    await tapFromCursor(eve, -2.8, -1);
    await eve.shows("#log", "You make for D5");
    await cursorReaches(eve, 9, 5);
    await tapFromCursor(eve, 4, 1);
    await eve.shows("#log", "You go for");
    await eve.button("Ember Dart").tap();
    await eve.shows("#log .typed", "cast 1");
  });

  test("a menu with no screen has buttons, and one that needs more words begins the line", async (context) => {
    const fay = await game.visitAsAdmin(context, "Fay", "phantasia:threshold", SMALL_PHONE);
    await fay.button("fighter").tap();
    await fay.button("keep").tap();
    await fay.button("move…").tap();
    assert.equal(await fay.input.inputValue(), "move ");
    await fay.button("More…").tap();
    await fay.button("decree").waitFor();
    await fay.button("Go north").tap();
    await fay.shows("#log .typed", "north");
  });

  test("any pack's grid gets the close view, and its labels stay text", async (context) => {
    const gil = await game.visit(context, "Gil", SMALL_PHONE);
    await gil.type("roam");
    await cursorReaches(gil, 60, 30);
    await assertLegible(gil);
    await gil.button("<b>bark</b>").tap();
    await gil.shows("#log", /You say.*Woof/);
  });
});
