// Someone at the page, in a tab of their own.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { PASSWORD, PATIENCE_MS, startBrowser, startServer, telnetPlayer } from "./harness.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const LAPTOP = { viewport: { width: 1024, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_WITH_KEYBOARD = { ...PHONE, viewport: { width: 390, height: 480 } };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 740, height: 360 } };

class Visitor {
  constructor(page) {
    this.page = page;
    this.input = page.locator("#command");
  }

  shows(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Sends a line, and waits for `reply` among the text that follows it. */
  async type(line, reply) {
    await this.input.fill(line);
    await this.input.press("Enter");
    if (reply) await this.shows("#log .echo:not(:has(~ .echo)) ~ .line", reply);
  }

  async create(name) {
    await this.shows("#prompt", /What is your name|Wie heißt du/);
    await this.type(`create ${name} ${PASSWORD}`);
    await this.shows("#prompt", /\w+:\d+\/\d+/);
  }

  /** Whether all of an element can be seen without scrolling. */
  seesWhole(locator) {
    return locator.evaluate(
      (target) =>
        new Promise((done) => {
          new IntersectionObserver(([seen]) => done(seen.isIntersecting && seen.intersectionRatio > 0.98)).observe(
            target,
          );
        }),
    );
  }

  async loseLink() {
    await this.page.evaluate(() => {
      window.isCutOff = true;
      window.latestSocket.close();
    });
    await this.page.locator("[data-link=lost]").waitFor();
  }

  async regainLink() {
    await this.page.evaluate(() => {
      window.isCutOff = false;
      dispatchEvent(new Event("online"));
    });
    await this.page.locator("[data-link=open]").waitFor();
  }
}

function makeLinkBreakable() {
  window.WebSocket = class extends WebSocket {
    constructor(url, subprotocol) {
      super(url, subprotocol);
      // One that is closed before it has opened fails, as with no network.
      if (window.isCutOff) this.close();
      window.latestSocket = this;
    }
  };
}

/** Serves the bundled game, or one of these packs, with a browser, for the tests of one `describe`. */
export function hostGame(packs = [], language = "en") {
  const game = {
    /** A new character at the page. Any error on the page fails the test. */
    async visit(test, name, device = DESKTOP) {
      const context = await game.browser.newContext(device);
      const faults = [];
      test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
      });
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => faults.push(error.message));
      await page.addInitScript(makeLinkBreakable);
      await page.goto(game.server.url);
      const visitor = new Visitor(page);
      await visitor.create(name);
      return visitor;
    },

    /** As `visit`, with the rights to set a scene, and already in `room`. */
    async visitAsAdmin(test, name, room, device) {
      const visitor = await game.visit(test, name, device);
      await game.server.account("grant", name, "admin");
      await visitor.type(`goto ${room}`, /./);
      return visitor;
    },

    /** A new character on telnet. */
    async call(test, name) {
      const player = telnetPlayer(game.server.telnetPort);
      test.after(player.leave);
      player.type(`create ${name} ${PASSWORD}`);
      await player.sees(/HP:/);
      return player;
    },
  };
  before(async () => {
    game.server = await startServer(packs, language);
    game.browser = await startBrowser();
  });
  after(async () => {
    await game.browser?.close();
    await game.server?.stop();
  });
  return game;
}
