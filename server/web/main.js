// Joins the connection to the parts of the page.

import { renderLines, withoutColour } from "./ansi.js";
import { Board } from "./board.js";
import { showItems, showStatus, showVitals } from "./character.js";
import { showSpeech } from "./chat.js";
import { Completion } from "./completion.js";
import { Connection } from "./connection.js";
import { announce, byId, element, setText } from "./dom.js";
import { Echo } from "./echo.js";
import { showEffects } from "./effects.js";
import { enableExits, exitName, showExits } from "./exits.js";
import { CommandHistory } from "./history.js";
import { CommandInput } from "./input.js";
import { showMap } from "./map.js";
import { measureLog, setUpDrawers, stayAboveKeyboard, watchLogSize } from "./screen.js";
import { Scrollback } from "./scrollback.js";
import { keepResumeToken, resumeToken } from "./token.js";

/** @import { Item } from "./character.js" */
/** @import { Prompt } from "./echo.js" */

const SCROLLBACK_LINES = 3000;
const PACKAGES = [
  "Char",
  "Char.Effects",
  "Char.Resume",
  "Room",
  "Room.Map",
  "Comm.Channel",
  "Client.Prompt",
  "Client.Screen",
  "Client.Words",
];
const LINK_LABELS = { open: "Connected", lost: "Reconnecting", ended: "Disconnected" };

const reconnectButton = byId("reconnect", HTMLElement);
const log = new Scrollback(byId("log", HTMLElement), SCROLLBACK_LINES, byId("latest", HTMLElement));
const history = new CommandHistory();
const completion = new Completion();
const echo = new Echo(log, history);
const input = new CommandInput({ history, completion, log, send });
const connection = new Connection({ opened, text: showText, message: handleMessage, lost, ended });

const board = new Board(
  (key) => connection.sendMessage("Client.Key", { key }),
  () => input.focus(),
);

/** @type {Record<string, (data: any) => void>} */
const HANDLERS = {
  "Char.Effects": showEffects,
  "Char.Items.List": listItems,
  "Char.Name": enterGame,
  "Char.Resume.Refused": leaveGame,
  "Char.Resume.Token": ({ token }) => keepResumeToken(token),
  "Char.Status": showStatus,
  "Char.Vitals": showVitals,
  "Client.Prompt": showPrompt,
  "Client.Screen": (picture) => board.show(picture),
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
    announce("Not connected, so nothing was sent.");
    return false;
  }
  for (const line of lines) connection.sendLine(line);
  echo.sent(lines[0] ?? "");
  if (lines.length > 1) echo.sentUnseen(lines.length - 1);
  board.focus();
  return true;
}

/** @param {string} text */
function showText(text) {
  log.append(renderLines(text));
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
  // A click on an exit would be taken for the password.
  enableExits(connection.isOpen && !prompt.hidden);
}

/** @param {{name: string, area: string, exits: Record<string, number>}} room */
function showRoom({ name, area, exits }) {
  setText("room-name", name);
  setText("room-area", area);
  showExits(Object.keys(exits), (exit) => send([exit]));
  completion.exits = Object.keys(exits).map(exitName);
}

/** @param {{location: string, items: Item[]}} list */
function listItems({ location, items }) {
  if (location !== "inv") return;
  showItems(items);
  completion.itemNames = items.map(({ name }) => name);
}

/** @param {{name: string, fullname: string}} character */
function enterGame({ name, fullname }) {
  echo.loggedIn = true;
  document.title = `${name} · Magesoul`;
  document.body.classList.add("playing");
  setText("character-name", fullname);
}

function leaveGame() {
  keepResumeToken(null);
  document.title = "Magesoul";
  document.body.classList.remove("playing");
  showEffects([]);
  board.show({ rows: [] });
}

/** @param {keyof typeof LINK_LABELS} state */
function showLink(state) {
  document.body.dataset.link = state;
  setText("link-state", LINK_LABELS[state]);
  reconnectButton.hidden = state === "open";
  reconnectButton.textContent = state === "lost" ? "Try now" : "Connect again";
  echo.loggedIn = false;
  showPrompt({ text: "", hidden: false });
}

function sendWindowSize() {
  connection.sendMessage("Client.Window", { ...measureLog(), wrap: false });
}

function opened() {
  if (document.body.dataset.link === "lost") showNotice("Connected again.");
  showLink("open");
  connection.sendMessage("Core.Hello", { client: "Magesoul page", version: "1" });
  sendWindowSize();
  const token = resumeToken();
  if (token) connection.sendMessage("Char.Resume.Use", { token });
  // Last, because the server greets once it has this.
  connection.sendMessage(
    "Core.Supports.Set",
    PACKAGES.map((name) => `${name} 1`),
  );
}

function lost() {
  if (document.body.dataset.link !== "lost") showNotice("No connection to the server. Trying again…");
  showLink("lost");
}

/** @param {string} reason */
function ended(reason) {
  leaveGame();
  showNotice(reason ? `Disconnected: ${reason}` : "Disconnected.");
  showLink("ended");
}

reconnectButton.addEventListener("click", () => {
  connection.open();
  input.focus();
});
setUpDrawers();
stayAboveKeyboard();
watchLogSize(sendWindowSize);
connection.open();
