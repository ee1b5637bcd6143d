// The WebSocket: text in binary frames, GMCP in text frames, and coming back after a drop.

const SUBPROTOCOL = "gmcp.mudstandards.org";
const KEEP_ALIVE_MS = 30_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** A connection that drops sooner than this does not reset the back-off. */
const STEADY_MS = 10_000;

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(text: string) => void} text
 * @property {(name: string, data: unknown) => void} message
 * @property {() => void} lost The connection dropped or failed, and will be tried again.
 * @property {(reason: string) => void} ended The server said goodbye.
 */

/**
 * @param {string} frame
 * @returns {{name: string, data?: unknown} | undefined} Nothing if the JSON is bad.
 */
function parseMessage(frame) {
  const space = frame.indexOf(" ");
  if (space < 0) return { name: frame };
  try {
    return { name: frame.slice(0, space), data: JSON.parse(frame.slice(space + 1)) };
  } catch {
    return undefined;
  }
}

export class Connection {
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #steadyTimer = 0;
  #saidGoodbye = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.sendMessage("Core.KeepAlive"), KEEP_ALIVE_MS);
    addEventListener("online", () => {
      if (!this.#saidGoodbye && !this.#socket) this.open();
    });
  }

  get isOpen() {
    return !this.#saidGoodbye && this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    clearTimeout(this.#retryTimer);
    this.#saidGoodbye = false;
    this.#socket?.close();

    const url = new URL("ws", location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(url, SUBPROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      this.#steadyTimer = setTimeout(() => (this.#retryMs = FIRST_RETRY_MS), STEADY_MS);
      this.#listener.opened();
    });
    socket.addEventListener("message", ({ data }) => this.#receive(data));
    socket.addEventListener("close", () => {
      if (socket === this.#socket) this.#closed();
    });
    this.#socket = socket;
  }

  /** @param {string} line */
  sendLine(line) {
    if (this.isOpen) this.#socket?.send(new TextEncoder().encode(`${line}\r\n`));
  }

  /**
   * @param {string} name
   * @param {unknown} [data]
   */
  sendMessage(name, data) {
    if (this.isOpen) this.#socket?.send(data === undefined ? name : `${name} ${JSON.stringify(data)}`);
  }

  /** @param {string | ArrayBuffer} frame */
  #receive(frame) {
    if (typeof frame !== "string") return this.#listener.text(new TextDecoder().decode(frame));
    const message = parseMessage(frame);
    if (message?.name === "Core.Goodbye") {
      this.#saidGoodbye = true;
      this.#listener.ended(typeof message.data === "string" ? message.data : "");
    } else if (message) {
      this.#listener.message(message.name, message.data);
    }
  }

  #closed() {
    clearTimeout(this.#steadyTimer);
    this.#socket = undefined;
    if (this.#saidGoodbye) return;
    // The jitter keeps every player from coming back at the same instant after a restart.
    this.#retryTimer = setTimeout(() => this.open(), this.#retryMs * (1 + Math.random() / 2));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#listener.lost();
  }
}
