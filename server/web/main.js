// Joins the connection to the parts of the page.

import { renderLines, withoutColour } from "./ansi.js";
import { Board } from "./board.js";
import { clearCharacter, showItems, showStatus, showVitals } from "./character.js";
import { showSpeech, showStoredChat } from "./chat.js";
import { Choices } from "./choices.js";
import { showCompany } from "./company.js";
import { Completion } from "./completion.js";
import { Connection } from "./connection.js";
import { announce, byId, element, setText } from "./dom.js";
import { Echo } from "./echo.js";
import { showEffects } from "./effects.js";
import { ARROW_KEYS, byCompassPoint, enableExits, exitName, nameExits, showExits } from "./exits.js";
import { CommandHistory } from "./history.js";
import { CommandInput } from "./input.js";
import { enableWalking, onWalk, showMap } from "./map.js";
import { showQuests } from "./quests.js";
import { measureLog, setUpDrawers, stayAboveKeyboard, toggleDrawer, watchLogSize } from "./screen.js";
import { Scrollback } from "./scrollback.js";
import { clearStorage, store, stored } from "./storage.js";
import { words } from "./words.js";

/** @import { Picture } from "./board.js" */
/** @import { Item } from "./character.js" */
/** @import { Choice } from "./choices.js" */
/** @import { Prompt } from "./echo.js" */

const SCROLLBACK_LINES = 3000;
const PACKAGES = [
  "Char",
  "Char.Effects",
  "Char.Followers",
  "Char.Group",
  "Char.Quests",
  "Char.Resume",
  "Room",
  "Room.Map",
  "Comm.Channel",
  "Client.Menu",
  "Client.Prompt",
  "Client.Screen",
  "Client.Words",
];
const LINK_LABELS = { open: words("connected"), lost: words("reconnecting"), ended: words("disconnected") };

const reconnectButton = byId("reconnect", HTMLElement);
const log = new Scrollback(byId("log", HTMLElement), SCROLLBACK_LINES, byId("latest", HTMLElement));
const history = new CommandHistory();
const completion = new Completion();
const echo = new Echo(log, history);
const input = new CommandInput({ history, completion, log, send });
const connection = new Connection({ opened, text: showText, message: handleMessage, lost, ended });
const board = new Board(
  (key) => connection.sendMessage("Client.Key", { key }),
  (line) => connection.sendLine(line),
  input,
  log,
);
const choices = new Choices({ send: (command) => send([command]), press: (key) => board.press(key), begin });

/** @type {string[]} */
let roomExits = [];
/** @type {Record<string, string>} The open menu's words for the points of the compass. */
let menuWays = {};
/** Whether the compass presses the arrow keys, in place of the room's exits. */
let showsArrows = false;

/** @type {Record<string, (data: any) => void>} */
const HANDLERS = {
  "Char.Effects": showEffects,
  "Char.Followers": (followers) => showCompany("followers", followers),
  "Char.Group": (members) => showCompany("group", members),
  "Char.Items.List": listItems,
  "Char.Name": enterGame,
  "Char.Quests": showQuests,
  "Char.Resume.Refused": forgetPlayer,
  "Char.Resume.Token": ({ token }) => store("resume-token", token),
  "Char.Status": showStatus,
  "Char.Vitals": showVitals,
  "Client.Menu": showMenu,
  "Client.Prompt": showPrompt,
  "Client.Screen": showScreen,
  "Client.Words": (words) => (completion.commands = words),
  "Comm.Channel.Text": showSpeech,
  "Room.Info": showRoom,
  "Room.Map": showMap,
};

/**
 * @param {string} name
 * @param {unknown} data
 */
function handleMessage(name, data) {
  if (Object.hasOwn(HANDLERS, name)) HANDLERS[name]?.(data);
}

/**
 * @param {string[]} lines
 * @returns {boolean} Whether they were sent.
 */
function send(lines) {
  if (!connection.isOpen) {
    announce(words("not_sent"));
    return false;
  }
  for (const line of lines) connection.sendLine(line);
  echo.sent(lines[0] ?? "");
  if (lines.length > 1) echo.sentUnseen(lines.length - 1);
  board.awaitReply();
  // Someone who is going through the buttons by keyboard keeps their place.
  if (!document.activeElement?.matches("#choices :focus-visible")) board.focus();
  return true;
}

/** @param {string} text The start of a command. */
function begin(text) {
  input.startLine(text);
  input.focus();
}

/** @param {string} text */
function showText(text) {
  const lines = renderLines(text);
  log.append(lines);
  board.noteText(lines);
  completion.learn(withoutColour(text));
}

/** @param {string} text */
function showNotice(text) {
  log.append([element("div", "line notice", text)]);
}

/** @param {Prompt} prompt */
function showPrompt(prompt) {
  echo.prompted(prompt);
  input.showPrompt(prompt);
  board.prompted(prompt.question);
  if (prompt.question && document.activeElement?.closest("#exits-panel, #walk")) input.focus();
  // A button's command would be taken for the answer, the password or a line of the letter.
  enableExits(!prompt.question);
  choices.prompted(prompt.question);
  enableWalking(!prompt.question && !board.takesKeys);
}

/** @param {Picture} picture */
function showScreen(picture) {
  board.show(picture);
  choices.showScreen(picture.buttons ?? [], picture.tap ?? "");
  // Where letters are keys, the name of an exit would be several of them.
  const arrows = board.isShown && (!picture.reading || roomExits.length === 0);
  if (arrows === showsArrows) return;
  showsArrows = arrows;
  drawExits();
}

/** @param {{choices: Choice[], ways: Record<string, string>}} menu */
function showMenu(menu) {
  choices.showMenu(menu.choices);
  menuWays = byCompassPoint(menu.ways);
  drawExits();
}

function drawExits() {
  const others = showsArrows ? Object.keys(ARROW_KEYS) : roomExits;
  showExits([...new Set([...Object.keys(menuWays), ...others])], takeExit);
}

/** @param {string} exit */
function takeExit(exit) {
  const word = menuWays[exit];
  if (word && board.isShown) board.order(word);
  else if (showsArrows) board.press(ARROW_KEYS[exit] ?? "");
  // A menu may have a choice whose key is `n`, so the whole name is sent.
  else send([word ?? exitName(exit)]);
}

/** @param {{name: string, area: string, exits: Record<string, number>, exit_names?: Record<string, string>}} room */
function showRoom({ name, area, exits, exit_names: exitNames = {} }) {
  nameExits(exitNames);
  setText("room-name", name);
  setText("room-area", area);
  roomExits = Object.keys(exits);
  completion.exits = roomExits.map((exit) => exitName(exit).toLowerCase());
  drawExits();
}

/** @param {{location: string, items: Item[]}} list */
function listItems({ location, items }) {
  if (location !== "inv") return;
  showItems(items);
  completion.itemNames = items.map(({ name }) => name);
}

/** @param {{name: string, fullname: string}} character */
function enterGame({ name, fullname }) {
  // Only now is it known that whoever is at the page owns what the tab has stored.
  if (!document.body.classList.contains("playing")) showStoredChat();
  echo.loggedIn = true;
  document.title = `${name} · Magesoul`;
  document.body.classList.add("playing");
  setText("character-name", fullname);
}

/** Leaves nothing of the last player, because the next person at this tab may be someone else. */
function forgetPlayer() {
  clearStorage();
  document.title = "Magesoul";
  document.body.classList.remove("playing");
  showScreen({ rows: [] });
  showRoom({ name: "", area: "", exits: {} });
  showMap({ rooms: [], links: [] });
  showMenu({ choices: [], ways: {} });
  showCompany("group", []);
  showCompany("followers", []);
  showQuests([]);
  showEffects([]);
  showStoredChat();
  clearCharacter();
  toggleDrawer();
  log.clear();
  history.clear();
  completion.clear();
  input.clear();
  announce("");
}

/** @param {keyof typeof LINK_LABELS} state */
function showLink(state) {
  document.body.dataset.link = state;
  setText("link-state", LINK_LABELS[state]);
  reconnectButton.hidden = state === "open";
  reconnectButton.textContent = words(state === "lost" ? "try_now" : "connect_again");
  echo.loggedIn = false;
  showPrompt({ text: "", hidden: false, question: true });
}

function sendWindowSize() {
  connection.sendMessage("Client.Window", { ...measureLog(), wrap: false });
}

function opened() {
  const token = stored("resume-token");
  // With no token the server will ask for a name, and anyone may answer.
  if (!token) forgetPlayer();
  if (document.body.dataset.link === "lost") showNotice(words("connected_again"));
  showLink("open");
  connection.sendMessage("Core.Hello", { client: "Magesoul page", version: "1" });
  sendWindowSize();
  if (token) connection.sendMessage("Char.Resume.Use", { token });
  // Last, because the server greets once it has this.
  connection.sendMessage(
    "Core.Supports.Set",
    PACKAGES.map((name) => `${name} 1`),
  );
}

function lost() {
  if (document.body.dataset.link !== "lost") showNotice(words("no_connection"));
  showLink("lost");
}

/** @param {string} reason */
function ended(reason) {
  forgetPlayer();
  showNotice(reason || words("ended"));
  showLink("ended");
}

reconnectButton.addEventListener("click", () => {
  connection.open();
  input.focus();
});
onWalk((command) => send([command]));
setUpDrawers();
stayAboveKeyboard();
watchLogSize(sendWindowSize);
connection.open();
