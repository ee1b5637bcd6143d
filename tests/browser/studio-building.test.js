// A builder's jobs in the studio, with no file touched by hand.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, test } from "node:test";
import { useStudio } from "./builder.js";

describe("building in the studio", () => {
  const studio = useStudio();
  const fileOf = (pack, path) => join(studio.server().data, "packs", pack, path);

  async function startPack(context, name, title) {
    const player = await studio.player(context, name, "builder");
    const builder = await studio.visit(context, name);
    await builder.ask("Start a pack", { Title: title });
    await builder.field("Name").waitFor();
    return [builder, player];
  }

  test("five rooms with a shop, a locked door, a talking guard and a quest go live with no code", async (context) => {
    const [ada] = await startPack(context, "Ada", "Mill");
    const { page } = ada;
    const sheet = page.getByRole("region", { name: "Room" });
    const showsRoom = (name) => sheet.getByRole("heading", { name }).waitFor();
    await ada.field("Name").fill("The mill lane");
    await ada.field("Text").fill("Ruts full of rain lead north, towards the sound of a wheel.");
    await ada.sees(/Ruts full of rain/, page.getByRole("region", { name: "What the player reads" }));

    await ada.drag("entrance", 0, -1);
    assert.equal(await ada.field("Direction").inputValue(), "north");
    await ada.answer({ "Name of the new room": "The yard" });
    await showsRoom("The yard");
    for (const [key, name, back] of [
      ["ArrowRight", "The store", "ArrowLeft"],
      ["ArrowLeft", "The pond", "ArrowRight"],
      ["ArrowUp", "The loft", "ArrowDown"],
    ]) {
      await page.getByRole("application").press(`Shift+${key}`);
      await ada.answer({ "Name of the new room": name });
      await showsRoom(name);
      await page.getByRole("application").press(back);
      await showsRoom("The yard");
    }
    await ada.ask("Door north", { Key: "an iron key", "Where the key lies": "pond" });

    await ada.follow("The store", sheet);
    await showsRoom("The store");
    await ada.addField("Shop", sheet);
    await ada.press("Add to Sells");
    await page.keyboard.type("a warm loaf");
    await ada.press("Make “a warm loaf”");
    await ada.press("Add to Monsters");
    await page.keyboard.type("a guard");
    await ada.press("Make “a guard”");
    await ada.mapSays("store", "shop · 1 monster");
    await ada.follow("a guard", sheet);
    await ada.field("Peaceful").press("Space");
    await ada.press("Add to Topics");
    await ada.field("Say").fill("Pay for what you take.");
    await ada.audit("form");

    await ada.ask("New fetch quest…", {
      "Name of the quest": "The lost sack",
      "Who asks": "the miller",
      "Where they stand": "yard",
      "What they want": "a sack of flour",
      "Where it lies": "loft",
    });
    await ada.follow("Map");
    await ada.field("Find a room").fill("miller");
    await page.keyboard.press("Enter");
    await showsRoom("The yard");

    await ada.press("Try it");
    const log = page.getByRole("log");
    await ada.sees("The miller is here.", log);
    for (const line of [
      "talk miller",
      "west;get key;east",
      "unlock door;north;get sack;south",
      "give sack to miller",
    ]) {
      await ada.field("Command").fill(line);
      await page.keyboard.press("Enter");
    }
    await ada.sees("Quest complete", log);
    await ada.press("Fit");
    await ada.audit("map");
    await ada.ask("Save as test…", { "Name of the test": "sack" });
    await ada.press("Run tests");
    await ada.sees("1 passed, 0 failed", log);

    const bea = await studio.player(context, "Bea");
    bea.type("skip;mill");
    await bea.sees(/Lantern Square/);
    await ada.publish("The mill opens.");
    bea.type("mill;north;east;list;talk guard");
    await bea.sees(/Ruts full of rain[^]*a warm loaf[^]*Pay for what you take/);
    await ada.mapSays("store", "Bea");
  });

  test("rooms are joined, unjoined, renamed and deleted, and a draft outlives its tab", async (context) => {
    const [cal] = await startPack(context, "Cal", "Caves");
    const { page } = cal;
    const ways = page.getByRole("region", { name: "Ways out" });
    await cal.ask("Dig…", { "Name of the new room": "A grotto", Direction: "east" });
    await cal.sees("west", ways);
    await cal.ask("Dig…", { "Name of the new room": "A pool", Direction: "south" });
    await cal.sees("north", ways);
    await cal.drag("pool", -1, -1);
    await cal.answer({});
    await cal.sees("northwest", ways);
    await cal.press("Unjoin north");
    await page.getByRole("button", { name: "Unjoin north", exact: true }).waitFor({ state: "detached" });
    await cal.ask("Join…", { Room: "grotto", Direction: "crawl", "The way back": "slide" });
    await cal.follow("The way in", ways);
    await cal.sees("entrance in area.toml");
    await cal.ask("Change id…", { "New id": "mouth" });
    await cal.follow("A grotto", ways);
    await cal.sees("grotto in area.toml");
    await cal.ask("Delete…");
    await cal.sees("2 rooms");
    await cal.press("Undo");
    await cal.sees("3 rooms");

    const again = await studio.visit(context, "Cal", "/#/pack/caves/map/mouth");
    await again.publish();
    const area = await readFile(fileOf("caves", "area.toml"), "utf8");
    assert.match(area, /^# Each \[heading\][^]*\[rooms.mouth\][^]*exits.west = { to = "mouth", back = "east" }/);
    assert.match(area, /exits.crawl = { to = "grotto", back = "slide" }/);
    assert.doesNotMatch(area, /entrance|exits.north =/);
  });

  test("an edit on disk is a conflict to settle, and a publish can be undone", async (context) => {
    const [dee, player] = await startPack(context, "Dee", "Dunes");
    await dee.publish();
    await dee.field("Name").fill("Dee's dune");
    await dee.sees("Draft saved");
    const file = fileOf("dunes", "area.toml");
    await writeFile(file, (await readFile(file, "utf8")).replace("The way in", "A dune by hand"));
    await dee.press("Publish…");
    await dee.sees("A dune by hand", dee.dialog);
    await dee.audit("conflict");
    await dee.page.getByLabel("Keep mine").press("Space");
    await dee.press("Settle area.toml");
    await dee.sees("The checks find nothing wrong.");
    await dee.audit("publish");
    await dee.press("Close");
    await dee.publish("A better name.");
    player.type("goto dunes:entrance");
    await player.sees(/Dee's dune/);

    await dee.follow("History");
    await dee.sees("2. A better name.");
    await dee.audit("history");
    await dee.ask("Undo publish 2");
    player.type("look");
    await player.sees(/A dune by hand/);
  });

  test("a form's edits to a bundled room are kept as an override of just those fields", async (context) => {
    const player = await studio.player(context, "Gil", "builder");
    const gil = await studio.visit(context, "Gil", "/#/pack/town/map/square");
    await gil.field("Name").fill("Candle Square");
    await gil.sees("Draft saved");
    await gil.addField("Hidden", gil.page.locator(".entry").filter({ has: gil.field("Exits 1 key") }));
    await gil.page.keyboard.press("Space");
    await gil.publish();
    player.type("skip");
    await player.sees(/Candle Square/);
    const changes = await readFile(fileOf("town", "built.toml"), "utf8");
    assert.match(
      changes,
      /^\[rooms."town:square"\]\nname = "Candle Square"\n(unset = .*\n)?exits\.\w+.*hidden = true.*\n$/,
    );
    await gil.follow("History");
    await gil.ask("Undo publish 1");
  });

  test("the script editor completes calls, and shows the checker's errors and the live game's", async (context) => {
    const [eve, player] = await startPack(context, "Eve", "Vault");
    const { page } = eve;
    await eve.addField("Script", page.getByRole("region", { name: "Room" }));
    await page.keyboard.type("trap");
    await eve.follow("Files");
    await eve.ask("New file…", { Kind: "script", Name: "trap" });
    await page.getByRole("textbox", { name: "trap.luau" }).press("Control+End");
    await page.keyboard.type("on.ent");
    await page.getByRole("option", { name: /^enter/ }).waitFor();
    await page.keyboard.press("Control+A");
    await page.keyboard.press("Backspace");
    await page.keyboard.insertText("--!strict\non.enter(function(event)\n    event.who:tel(`Hello`)\nend)\n");
    await page.locator(".cm-lintRange-error").first().waitFor();
    await eve.sees("Line 3");
    await eve.audit("editor");
    await page.keyboard.press("Control+A");
    await page.keyboard.press("Backspace");
    await page.keyboard.insertText('--!strict\non.enter(function()\n    error("<b>sprung</b>")\nend)\n');
    await eve.sees("The checker finds nothing wrong.");
    await eve.publish();
    player.type("skip;vault");
    await eve.sees(/trap.luau:3 in the live game.*<b>sprung<\/b>/);
  });

  test("an old area is imported by upload, a pack is downloaded, and every kind of thing has a form", async (context) => {
    await studio.player(context, "Fay", "builder");
    const fay = await studio.visit(context, "Fay");
    const { page } = fay;
    await fay.press("Import an old area");
    await fay.field("File").setInputFiles("tests/old_worlds/bazaar.are");
    await fay.answer({ "Name for the pack": "old" });
    await fay.sees("Imported as a draft");
    await fay.audit("home");
    await fay.follow("Open old");
    await fay.publish();
    await fay.follow("Things");
    await fay.ask("New thing…", { Kind: "question", Name: "origin" });
    const [download] = await Promise.all([page.waitForEvent("download"), fay.press("Download")]);
    assert.match(await readFile(await download.path(), "latin1"), /^PK[^]*old\/pack\.toml/);

    const reference = await page.evaluate(() => import("./api.js").then(({ call }) => call("reference")));
    const unseen = new Set(reference.sections.map(([section]) => section));
    for (const pack of ["old", "base", "magesoul", "town", "summoners", "phantasia"]) {
      const view = await page.evaluate(
        (pack) => import("./api.js").then(({ call }) => call(`packs/${pack}/view`)),
        pack,
      );
      for (const { section, id } of view.headings) {
        if (!unseen.delete(section)) continue;
        await page.evaluate((place) => (location.hash = place), `#/pack/${pack}/things/${section}/${id}`);
        await fay.sees(new RegExp(`^${id} in `));
        await page.locator(".rjsf :is(input, textarea, button)").first().waitFor();
      }
    }
    assert.deepEqual([...unseen], []);
    await fay.sees("All is live");
  });
});
