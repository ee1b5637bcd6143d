// Someone at the studio's page.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import axe from "axe-core";
import { PASSWORD, PATIENCE_MS, startBrowser, startServer, telnetPlayer } from "./harness.js";

/** Starts a server and a browser for the tests of one file. */
export function useStudio() {
  let server, browser;
  before(async () => ([server, browser] = await Promise.all([startServer([]), startBrowser()])));
  after(() => Promise.all([server?.stop(), browser?.close()]));

  /** Makes a character, who stays in the game, with these rights if any. */
  async function player(context, name, ...rights) {
    const player = telnetPlayer(server.telnetPort);
    context.after(() => player.leave());
    player.type(`create ${name} ${PASSWORD}`);
    await player.sees(/HP:/);
    if (rights.length > 0) await server.account("grant", name, ...rights);
    return player;
  }

  async function visit(context, name, place = "") {
    const window = await browser.newContext({ viewport: { width: 1500, height: 900 } });
    window.setDefaultTimeout(PATIENCE_MS);
    const page = await window.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    context.after(async () => {
      await window.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(`${server.url}studio${place}`);
    const builder = at(page);
    await builder.answer({ Character: name, Password: PASSWORD }, page);
    return builder;
  }

  return { player, visit, server: () => server };
}

/** All but `drag` is done with the keyboard. */
function at(page) {
  const builder = {
    page,
    dialog: page.getByRole("dialog"),
    press: (name, within = page) => within.getByRole("button", { name, exact: true }).press("Enter"),
    follow: (name, within = page) => within.getByRole("link", { name }).first().press("Enter"),
    field: (label, within = page) =>
      within.getByLabel(label, { exact: true }).and(page.locator("input, select, textarea")),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),

    /** Fills in the open dialog, and sends it. */
    async answer(blanks, within = builder.dialog) {
      for (const [label, value] of Object.entries(blanks)) {
        const field = builder.field(label, within);
        const isList = await field.evaluate((element) => element.tagName === "SELECT");
        await (isList ? field.selectOption(value) : field.fill(value));
      }
      await within.locator("button.primary").press("Enter");
      if (within === builder.dialog) await within.waitFor({ state: "detached" });
    },

    async ask(button, blanks = {}) {
      await builder.press(button);
      await builder.answer(blanks);
    },

    async addField(name, within) {
      await within.getByRole("button", { name: "More fields" }).last().press("Enter");
      await builder.press(name, within);
    },

    async publish(note = "") {
      await builder.press("Publish…");
      await builder.field("A note for the history").fill(note);
      await builder.press("Publish", builder.dialog);
      await builder.sees("It is live.");
      await builder.press("Close");
    },

    /** Where a room is on the screen, with an offset in rooms. */
    spotOf: (id, east = 0, south = 0) =>
      page.locator(".canvas").evaluate(
        (canvas, [id, east, south]) => {
          const graph = canvas._cyreg.cy;
          const [{ x, y }, { left, top }] = [
            graph.getElementById(id).renderedPosition(),
            canvas.getBoundingClientRect(),
          ];
          return [left + x + east * 190 * graph.zoom(), top + y + south * 125 * graph.zoom()];
        },
        [id, east, south],
      ),

    async drag(id, east, south) {
      await page.mouse.move(...(await builder.spotOf(id)));
      await page.mouse.down();
      await page.mouse.move(...(await builder.spotOf(id, east, south)), { steps: 5 });
      await page.mouse.up();
    },

    mapSays: (id, words) =>
      page.waitForFunction(
        ([id, words]) => document.querySelector(".canvas")._cyreg.cy.getElementById(id).data("label")?.includes(words),
        [id, words],
      ),

    /** Fails on any serious or critical finding. With SCREENSHOTS set to a folder, it also leaves a picture there. */
    async audit(name) {
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/studio-${name}.png` });
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`),
        [],
      );
    },
  };
  return builder;
}
