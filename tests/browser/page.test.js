// One visit to the page, from making a character to quitting. Each test carries on from the last.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { PASSWORD, PATIENCE_MS, startBrowser, startServer, telnetPlayer } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };

describe("the browser client", () => {
  let server, browser, page, input;
  const requests = [];
  const faults = [];

  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const button = (name) => page.getByRole("button", { name, exact: true });
  const socketsOpened = () => page.evaluate(() => window.socketsOpened);

  async function type(line) {
    await input.fill(line);
    await input.press("Enter");
  }

  async function answer(question, line) {
    await shows("#prompt", question);
    await type(line);
  }

  async function valueAfter(key) {
    await input.press(key);
    return input.inputValue();
  }

  async function assertPasswordIsNowhere() {
    const stored = await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
    const everything = [await page.content(), stored];
    for (let step = 0; step < 12; step++) everything.push(await valueAfter("ArrowUp"));
    await input.fill(`say ${PASSWORD.slice(0, 4)}`);
    everything.push(await valueAfter("Tab"));
    await input.press("Escape");
    assert.doesNotMatch(everything.join("\n"), /quince/);
  }

  before(async () => {
    server = await startServer();
    browser = await startBrowser();
    page = await browser.newPage({ viewport: DESKTOP });
    page.setDefaultTimeout(PATIENCE_MS);
    input = page.locator("#command");
    page.on("request", (request) => requests.push(request.url()));
    page.on("websocket", (socket) => requests.push(socket.url()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("response", (response) => response.status() >= 400 && faults.push(`Failed: ${response.url()}`));
    await page.exposeFunction("reportFault", (fault) => faults.push(fault));
    await page.addInitScript(() => {
      addEventListener("securitypolicyviolation", (event) => window.reportFault(event.violatedDirective));
      window.alert = () => window.reportFault("A player's script ran.");
      window.socketsOpened = 0;
      window.WebSocket = class extends WebSocket {
        constructor(...parameters) {
          super(...parameters);
          window.socketsOpened++;
          window.socketClosed = new Promise((done) => this.addEventListener("close", () => done()));
        }
      };
    });
    await page.clock.install();
  });

  after(async () => {
    await browser?.close();
    await server?.stop();
  });

  test("is served under a strict content security policy", async () => {
    const policy = (await page.goto(server.url)).headers()["content-security-policy"];
    assert.match(policy, /default-src 'none'/);
    assert.doesNotMatch(policy, /unsafe/);
  });

  test("makes a character without showing the password", async () => {
    await answer("What is your name?", "Ada");
    await answer("Make a new character", "yes");
    for (const question of ["Choose a password:", "Type the password again:"]) {
      await shows("#prompt", question);
      assert.equal(await input.getAttribute("type"), "password");
      await type(PASSWORD);
    }
    await page.locator("#command[type=text]").waitFor();
    const screenReaderQuestion = await page.locator("#prompt").textContent();
    const linesSoFar = await page.locator("#log .line:not(.echo)").count();
    await type("no");
    // The next question may be in the text, under the same prompt.
    await page.waitForFunction(
      ([prompt, lines]) =>
        document.querySelector("#prompt").textContent !== prompt ||
        document.querySelectorAll("#log .line:not(.echo)").length > lines,
      [screenReaderQuestion, linesSoFar],
    );
    await type("");
    await shows("#log", "The porch");
    await shows("#prompt", "HP:");
    await assertPasswordIsNowhere();
  });

  test("moves by a click on an exit, and the map follows", async () => {
    await shows("#map .here", "The porch");
    await button("Go north").click();
    await shows("#log", "The hall");
    await shows("#room-name", "The hall");
    await shows("#map .here", "The hall");
    await shows("#map .room:not(.here)", "The porch");
  });

  test("has gauges that agree with the prompt", async () => {
    const [, hp, maxHp, sp, maxSp] = /HP:(\d+)\/(\d+) SP:(\d+)\/(\d+)/.exec(
      await page.textContent("#prompt"),
    );
    const reading = (name) => page.getByRole("meter", { name }).getAttribute("aria-valuetext");
    assert.equal(await reading("Hit points"), `${hp} of ${maxHp}`);
    assert.equal(await reading("Spell points"), `${sp} of ${maxSp}`);
  });

  test("counts down a spell's effect", async () => {
    await type("glow");
    await shows("#log", "You begin to glow.");
    await shows("#effects li", /glow (10:00|9:5\d)/);
    await page.clock.fastForward("02:00");
    await shows("#effects li", /glow 7:\d\d/);
  });

  test("recalls commands and keeps the draft", async () => {
    await type("look");
    await input.fill("draft");
    assert.equal(await valueAfter("ArrowUp"), "look");
    assert.equal(await valueAfter("ArrowUp"), "glow");
    assert.equal(await valueAfter("ArrowDown"), "look");
    assert.equal(await valueAfter("ArrowDown"), "draft");
  });

  test("completes words, and lets Tab go when there is nothing to complete", async () => {
    await input.fill("glo");
    assert.equal(await valueAfter("Tab"), "glow");
    await input.fill("look porc");
    assert.equal(await valueAfter("Tab"), "look porch");
    await input.press("Tab");
    assert.equal(await page.locator("#command:focus").count(), 0);
  });

  test("sends each line of a paste", async () => {
    await input.fill("");
    await input.evaluate((field) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "say first of two\nsay second of two");
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    });
    await shows("#chat .speech", /^(?!.*second).*first of two/i);
    await shows("#chat .speech", "second of two");
  });

  test("shows another player's markup as text", async (context) => {
    const bob = telnetPlayer(server.telnetPort);
    context.after(bob.leave);
    await bob.sees(/What is your name\?/);
    bob.type("create bob hunter22");
    await bob.sees(/The porch/);
    bob.type("north");
    await bob.sees(/The hall/);
    bob.type(`say ${MARKUP}`);
    await shows("#log", MARKUP);
    await shows("#chat", MARKUP);
    assert.equal(await page.locator("main img").count(), 0);
  });

  test("resumes the character after a reload", async () => {
    await page.reload();
    await shows("#character-name", "Ada");
    await shows("#room-name", "The hall");
    await shows("#effects li", "glow");
  });

  test("resumes by itself after a restart in place", async () => {
    server.restartInPlace();
    await shows("#log .notice", "Connected again.");
    await shows("#prompt", "HP:");
    await type("say still here");
    await shows("#chat", "still here");
  });

  test("fits a phone, with the map and chat behind buttons", async () => {
    await page.setViewportSize(PHONE);
    await type(`say ${"w".repeat(120)}`);
    await shows("#log .line:not(.echo)", "w".repeat(120));
    for (const [name, panel] of [
      [/^Map/, "#map"],
      [/^Chat/, "#chat"],
    ]) {
      assert.equal(await page.isVisible(panel), false);
      await button(name).click();
      await page.locator(panel).waitFor();
      for (const selector of ["html", "#log", "#chat"]) {
        assert.equal(
          await page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth),
          0,
          selector,
        );
      }
    }
    const { y, height } = await input.boundingBox();
    assert.ok(y + height <= PHONE.height, "the input is on the screen");
    await page.setViewportSize(DESKTOP);
  });

  test("stays away after quit", async () => {
    const opened = await socketsOpened();
    const closed = page.evaluate(() => window.socketClosed);
    await type("quit");
    await button("Connect again").waitFor();
    await closed;
    await page.clock.fastForward("05:00");
    assert.equal(await socketsOpened(), opened);
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  });

  test("hides the password of a one-line login", async () => {
    await button("Connect again").click();
    await answer("What is your name?", `connect ada ${PASSWORD}`);
    await shows("#prompt", "HP:");
    await assertPasswordIsNowhere();
  });

  test("broke no policy and fetched nothing from elsewhere", () => {
    assert.deepEqual(faults, []);
    assert.deepEqual(
      requests.filter((url) => new URL(url).host !== new URL(server.url).host),
      [],
    );
  });
});
