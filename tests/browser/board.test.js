// Games that draw a screen: the Mazes of Menace take single keys, and Wavestorm takes lines.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PHONE, hostGame } from "./visitor.js";

describe("the board", () => {
  const game = hostGame();

  async function beginRun(context, name, device) {
    const visitor = await game.visitAsAdmin(context, name, "menace:ruins", device);
    await visitor.type("down; valkyrie");
    await visitor.shows("#board", "Lev 1");
    return visitor;
  }

  async function makeHero(context, name) {
    const visitor = await game.visitAsAdmin(context, name, "wavestorm:prism");
    await visitor.type("magic; far; raw; red");
    await visitor.shows("#purse", "Omnis");
    return visitor;
  }

  const cursorColumn = ({ page }) => page.locator("#board").evaluate((board) => board.style.getPropertyValue("--cursor-x"));

  /** The game names a key that it does not know, which shows that it got it. */
  async function assertKeysReachTheGame(visitor) {
    await visitor.shows("#keys", "Keys go to the game screen.");
    assert.equal(await visitor.input.inputValue(), "");
    const told = visitor.page.locator("#log .line", { hasText: "'%' is no command" });
    const count = await told.count();
    await visitor.page.keyboard.press("%");
    await told.nth(count).waitFor();
  }

  test("comes with the dungeon, lets a tell in and a reply out, and goes on leaving", async (context) => {
    const ada = await game.visitAsAdmin(context, "Ada", "menace:ruins");
    await ada.type("down");
    await ada.shows("#prompt", "Choose a role");
    for (const part of ["#board", "#hp", "#sp", "#xp", "#purse"]) assert.ok(await ada.page.isHidden(part), part);
    await ada.type("valkyrie");
    await ada.shows("#board", "@");
    await ada.shows("#purse", "Gold");
    const bob = await game.call(context, "Bob");
    bob.type("tell ada Supper!");
    await ada.shows("#log", "Supper!");
    await ada.page.keyboard.type("#reply Coming.\n");
    await bob.sees(/Coming\./);
    await ada.page.keyboard.press("S");
    await ada.page.locator("#board").waitFor({ state: "hidden" });
    await ada.page.keyboard.type("look slate\n");
    await ada.shows("#log", "THE MAZES OF MENACE");
  });

  test("shows the whole of a list, until Escape or the next key", async (context) => {
    const bea = await beginRun(context, "Bea");
    const line = (hasText) => bea.page.locator("#log .line", { hasText }).last();
    await bea.page.keyboard.press("?");
    await bea.button("Back to the game screen").waitFor();
    assert.ok(await bea.seesWhole(line("The keys of the Mazes")));
    assert.ok(await bea.seesWhole(line("There is more in")));
    await bea.page.keyboard.press("Escape");
    await bea.page.keyboard.press("i");
    await line("ration").waitFor();
    await bea.page.waitForFunction(() => document.querySelector("#log").scrollTop > 0);
    assert.ok(await bea.seesWhole(line("long sword")));
    await bea.page.keyboard.press("s");
    assert.ok(await bea.seesWhole(bea.page.locator("#board")));
  });

  test("Escape goes back to the map from a command, a line and a question", async (context) => {
    const cat = await beginRun(context, "Cat");
    const { keyboard } = cat.page;
    await keyboard.type("#pra");
    assert.equal(await cat.input.inputValue(), "#pra");
    await cat.shows("#keys", "Escape goes back");
    await keyboard.press("Escape");
    await assertKeysReachTheGame(cat);

    await keyboard.press("D");
    await cat.page.locator("#command:focus").waitFor();
    await keyboard.press("Escape");
    await assertKeysReachTheGame(cat);

    await keyboard.press("d");
    await cat.shows("#log", "What do you want to drop?");
    await cat.input.click();
    await keyboard.press("Escape");
    await cat.shows("#log", "Never mind.");
    await assertKeysReachTheGame(cat);
  });

  test("takes Ctrl-A and Page Up, and keeps a password out of the game", async (context) => {
    const dee = await beginRun(context, "Dee");
    const { page } = dee;
    await page.keyboard.type("#options time\n");
    await page.keyboard.press("s");
    const turn = Number(/T (\d+)/.exec(await page.locator("#board .line", { hasText: / T [2-9]/ }).textContent())[1]);
    await page.keyboard.press("Control+a");
    await dee.shows("#board", ` T ${turn + 1}`);
    assert.equal(await page.evaluate(() => getSelection().toString()), "");

    const scrolled = () => page.locator("#log").evaluate((log) => log.scrollTop);
    const bottom = await scrolled();
    await page.keyboard.press("PageUp");
    assert.ok((await scrolled()) < bottom);

    await page.keyboard.type("#password\n");
    await page.locator("#command[type=password]:focus").waitFor();
    await page.keyboard.press("Enter");
    await assertKeysReachTheGame(dee);
  });

  test("fits a phone, where the compass presses the arrows", async (context) => {
    const eve = await beginRun(context, "Eve", PHONE);
    assert.ok(await eve.seesWhole(eve.page.locator("#board")));
    await eve.type("C", "direction keys");
    const column = Number(await cursorColumn(eve));
    await eve.button("Go east").tap();
    await eve.page.locator(`#board[style*="--cursor-x: ${column + 1};"]`).waitFor();
  });

  test("in a battle there is one set of figures, the arrows walk and no key is lost", async (context) => {
    const fay = await makeHero(context, "Fay");
    await fay.type("stage bout");
    await fay.shows("#board", /HP \d+/);
    await fay.shows("#prompt", /^> $/);
    await fay.type("cast 1");
    await fay.page.waitForFunction(() => {
      const [light, most] = document.querySelector("#sp .gauge-reading").textContent.split(" / ");
      return light !== most && document.querySelector("#board").textContent.includes(`LP ${light}/${most}`);
    });

    const column = Number(await cursorColumn(fay));
    await fay.input.press("ArrowLeft");
    await fay.page.locator(`#board[style*="--cursor-x: ${column - 2};"]`).waitFor();
    await fay.input.press("ArrowUp");
    assert.equal(await fay.input.inputValue(), "");
    await fay.input.press("Shift+ArrowUp");
    assert.equal(await fay.input.inputValue(), "cast 1");

    await fay.input.press("Escape");
    await fay.page.click("#board");
    await fay.page.keyboard.type("hold");
    assert.equal(await fay.input.inputValue(), "hold");
  });

  test("a battle that ended while the link was lost leaves no field", async (context) => {
    const gil = await makeHero(context, "Gil");
    const hal = await game.call(context, "Hal");
    await game.server.account("grant", "Hal", "admin");
    hal.type("goto wavestorm:prism; magic; far; raw; red; group gil");
    await gil.shows("#log", /Hal.*group/);
    await gil.type("group accept; stage bout");
    await gil.shows("#board", "Hal");
    await gil.loseLink();
    await hal.sees(/lost the link/);
    hal.type("stage end");
    hal.type("say That was quick.");
    await hal.sees(/That was quick/);
    await gil.regainLink();
    await gil.shows("#prompt", "Omnis");
    assert.ok(await gil.page.isHidden("#board"));
  });
});
