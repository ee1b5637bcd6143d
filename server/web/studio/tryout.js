// Playing the draft on a private copy of the world, and running the pack's tests.

import { reasonFor } from "./api.js";
import { useAsk } from "./dialogs.js";
import { useDraft } from "./draft.js";
import { idFrom } from "./making.js";
import { button, useLatest } from "./parts.js";
import { h, useEffect, useRef, useState } from "./vendor/libraries.js";

/** @typedef {{text: string, style?: string}} Line */

const BEAT_SECONDS = 2;
const MOST_LINES = 500;

/** @param {{room: string, onMove: (room: string) => void}} props */
export function Tryout({ room, onMove }) {
  const { view, language, read, save } = useDraft();
  const ask = useAsk();
  const [lines, setLines] = useState(/** @type {Line[]} */ ([]));
  const [isPlaying, setPlaying] = useState(false);
  const [isTimePassing, setTimePassing] = useState(true);
  const [opening, setOpening] = useState({
    room: room || view.game?.rooms.find((it) => it.is_own)?.id || "",
    level: 1,
    guild: "",
  });
  const [playedView, setPlayedView] = useState(view);
  const log = useRef(/** @type {HTMLDivElement?} */ (null));
  const turns = useRef(Promise.resolve());
  const show = (/** @type {Line[]} */ more) =>
    more.length > 0 && setLines((old) => [...old, ...more].slice(-MOST_LINES));

  /**
   * @param {string} verb
   * @param {unknown} body
   * @param {Line[]} echo
   */
  function take(verb, body, echo = []) {
    turns.current = turns.current.then(async () => {
      show(echo);
      try {
        const { lines, fault, room } = await read(verb, body);
        show([
          ...lines.map((/** @type {string} */ text) => ({ text })),
          ...(fault ? [{ text: fault, style: "failure" }] : []),
        ]);
        onMove(room ?? "");
        setPlaying(true);
      } catch (error) {
        show([{ text: reasonFor(error), style: "failure" }]);
        setPlaying(false);
      }
    });
    return turns.current;
  }

  /** @param {typeof opening} from */
  function begin(from) {
    setOpening(from);
    setPlayedView(view);
    setPlaying(false);
    setLines([]);
    take("try", { ...from, guild: from.guild || null });
  }

  const latestTake = useLatest(take);
  useEffect(() => begin(opening), []);
  useEffect(() => void log.current?.scrollTo(0, log.current.scrollHeight), [lines]);
  useEffect(() => {
    if (!isPlaying || !isTimePassing) return;
    const beat = () => document.hidden || latestTake.current("play", { wait: BEAT_SECONDS });
    const timer = setInterval(beat, BEAT_SECONDS * 1000);
    return () => clearInterval(timer);
  }, [isPlaying, isTimePassing]);

  const choose = () =>
    ask({
      title: "Begin the try-out again",
      blanks: [
        { name: "room", label: "Room", value: room || opening.room, list: "rooms" },
        { name: "level", label: "Level", type: "number", value: opening.level },
        { name: "guild", label: "Guild", value: opening.guild, list: "guilds", isOptional: true },
      ],
      verb: "Begin",
      act: async ({ room, level, guild }) => begin({ room, guild, level: Math.max(1, Number(level)) }),
    });
  const keep = () =>
    ask({
      title: "Save this as a test",
      text: "The test plays the same commands, and expects the first line of each answer.",
      blanks: [{ name: "name", label: "Name of the test" }],
      verb: "Save",
      async act({ name }) {
        await turns.current;
        const { script } = await read("play", "script");
        const path = `tests/${idFrom(name)}${language === "en" ? "" : `.${language}`}.play`;
        await save([{ do: "write", path, text: script }]);
        show([{ text: `Saved in the draft as ${path}.`, style: "notice" }]);
      },
    });
  async function test() {
    show([{ text: "Running the tests…", style: "notice" }]);
    const { has_passed, output } = await read("test").catch((error) => ({ output: reasonFor(error) }));
    show([{ text: output.trim(), style: has_passed ? "success" : "failure" }]);
  }

  /** @param {import("react").FormEvent<HTMLFormElement>} event */
  function type(event) {
    event.preventDefault();
    const words = String(new FormData(event.currentTarget).get("words"));
    event.currentTarget.reset();
    take("play", { type: words }, [{ text: `> ${words}`, style: "typed" }]);
  }

  const small = { className: "small" };
  return h(
    "section",
    { className: "tryout", "aria-label": "Try-out" },
    h(
      "div",
      { className: "buttons" },
      button("Begin again…", choose, small),
      button("Time passes", () => setTimePassing(!isTimePassing), { ...small, "aria-pressed": isTimePassing }),
      button("Save as test…", keep, { ...small, disabled: !isPlaying }),
      button("Run tests", test, small),
    ),
    playedView !== view &&
      button("Play the draft as it is now", () => begin({ ...opening, room: room || opening.room }), small),
    h(
      "div",
      { className: "story", ref: log, role: "log", "aria-label": "What happens", tabIndex: 0 },
      ...lines.map(({ text, style = "" }) => h("div", { className: `line ${style}` }, text)),
    ),
    h(
      "form",
      { onSubmit: type },
      h("input", {
        name: "words",
        "aria-label": "Command",
        placeholder: "Type a command",
        autoComplete: "off",
        autoFocus: true,
      }),
    ),
  );
}
