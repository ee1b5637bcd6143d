// Calls to the server.

const LOGGED_OUT = 401;
export const CONFLICT = 409;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** It gets a `message` event, with the reason, whenever the server says that the session is over. */
export const sessionEnds = new EventTarget();

/**
 * @param {string} path
 * @param {BodyInit} body
 */
export async function send(path, body) {
  const reply = await fetch(`api/${path}`, { method: "POST", headers: { "X-Studio": "1" }, body }).catch(() => {
    throw new Refusal("The server cannot be reached. What you last changed may not be saved.", 0);
  });
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({ error: `The server answered ${reply.status}.` }));
  if (reply.status === LOGGED_OUT) sessionEnds.dispatchEvent(new MessageEvent("message", { data: error }));
  throw new Refusal(error, reply.status);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(path, body = null) {
  return (await send(path, JSON.stringify(body))).json();
}

/**
 * @param {string} pack
 * @param {string} verb
 */
export const packPath = (pack, verb) => `packs/${encodeURIComponent(pack)}/${verb}`;

/** @param {unknown} error */
export const reasonFor = (error) => (error instanceof Error ? error.message : String(error));
