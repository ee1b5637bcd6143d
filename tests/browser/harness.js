// Starts the real server and a real browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PATIENCE_MS = 20_000;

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

/** @param {string} [pack] */
export async function startServer(pack = "tests/packs/clients") {
  const binary = resolve(ROOT, process.env.MAGESOUL ?? "target/debug/magesoul");
  if (!existsSync(binary)) throw new Error(`There is no ${binary}. Build it, or set MAGESOUL.`);
  const data = await mkdtemp(join(tmpdir(), "magesoul-page-"));
  const options = {
    data,
    listen: "127.0.0.1:0",
    web: "127.0.0.1:0",
    set: "passwords.memory_kib=8",
    pack,
  };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  const child = spawn(binary, flags, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const printed = watch(child.stdout);

  async function stop() {
    child.kill("SIGKILL");
    await exited;
    await rm(data, { recursive: true, force: true });
  }

  try {
    const [, telnetPort] = await printed(/telnet listening on \S+:(\d+)\n/);
    const [, webAddress] = await printed(/web listening on (\S+)\n/);
    return {
      telnetPort: Number(telnetPort),
      url: `http://${webAddress}/`,
      restartInPlace: () => child.kill("SIGUSR2"),
      stop,
    };
  } catch (error) {
    await stop();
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
