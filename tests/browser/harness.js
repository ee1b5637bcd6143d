// Starts the real server and a real browser.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const PATIENCE_MS = 20_000;
export const PASSWORD = "quince-and-medlar";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const QUIET_BROWSER = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/**
 * Keeps a stream drained, and gives a function that waits for a pattern in all it has said.
 * @param {import("node:stream").Readable} stream
 * @returns {(pattern: RegExp) => Promise<RegExpExecArray>}
 */
function watch(stream) {
  let text = "";
  const closed = new AbortController();
  stream.on("data", (chunk) => (text += chunk));
  stream.on("close", () => closed.abort());
  stream.on("error", (error) => closed.abort(error));
  return async (pattern) => {
    const signal = AbortSignal.any([closed.signal, AbortSignal.timeout(PATIENCE_MS)]);
    while (!pattern.test(text)) {
      await once(stream, "data", { signal }).catch((cause) => {
        throw new Error(`Never saw ${pattern} in:\n${text}`, { cause });
      });
    }
    return pattern.exec(text);
  };
}

/**
 * @param {string[]} [packs] Beside the bundled ones.
 * @param {string} [language]
 */
export async function startServer(packs = ["tests/packs/clients"], language = "en") {
  const binary = resolve(ROOT, process.env.MAGESOUL ?? "target/debug/magesoul");
  if (!existsSync(binary)) throw new Error(`There is no ${binary}. Build it, or set MAGESOUL.`);
  const data = await mkdtemp(join(tmpdir(), "magesoul-page-"));
  let child, exited;

  /** @param {string} web The address to serve the page at. */
  async function start(web) {
    const flags = ["--data", data, "--listen", "127.0.0.1:0", "--web", web, "--set", "passwords.memory_kib=8"];
    flags.push("--set", `game.language=${language}`, ...packs.flatMap((pack) => ["--pack", pack]));
    child = spawn(binary, flags, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
    exited = once(child, "exit");
    const printed = watch(child.stdout);
    const [, telnetPort] = await printed(/telnet listening on \S+:(\d+)\n/);
    const [, webAddress] = await printed(/web listening on (\S+)\n/);
    Object.assign(server, { telnetPort: Number(telnetPort), url: `http://${webAddress}/` });
  }

  const server = {
    data,
    telnetPort: 0,
    url: "",
    /** Runs `magesoul account` with these words. */
    account: (...words) => promisify(execFile)(binary, ["account", ...words, "--data", data]),
    restartInPlace: () => child.kill("SIGUSR2"),
    async terminate() {
      child.kill("SIGTERM");
      await exited;
    },
    startAgain: () => start(new URL(server.url).host),
    async stop() {
      child.kill("SIGKILL");
      await exited;
      await rm(data, { recursive: true, force: true });
    },
  };

  try {
    await start("127.0.0.1:0");
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}

export function startBrowser() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("These tests need chromium on the PATH.");
  return chromium.launch({ executablePath, args: QUIET_BROWSER });
}

/** @param {number} port */
export function telnetPlayer(port) {
  const socket = connect(port, "127.0.0.1");
  return { sees: watch(socket), type: (line) => socket.write(`${line}\r\n`), leave: () => socket.destroy() };
}
