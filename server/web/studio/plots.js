// The server's figures over the last few hours.

import { themeValue } from "./map.js";
import { h, uPlot, useEffect, useRef } from "./vendor/libraries.js";

/**
 * @typedef {{time: number, players: number, reply_ms: number?, save_lag_ms: number, script_ms: Record<string, number>}} Sample
 * @typedef {[label: string, read: (sample: Sample) => number | null]} Series
 */

const HEIGHT = 170;
const LEAST_SECONDS = 600;
const COLOURS = ["gold", "cyan", "magenta", "green", "blue", "red"];

/** @param {{title: string, samples: Sample[], series: Series[]}} props */
function Plot({ title, samples, series }) {
  const box = useRef(/** @type {HTMLDivElement?} */ (null));
  const rounded = (/** @type {number?} */ value) => (value === null ? "none" : String(Number(value.toPrecision(3))));
  useEffect(() => {
    if (!box.current) return;
    const end = samples.at(-1)?.time ?? Date.now() / 1000;
    const axis = {
      stroke: themeValue("faint"),
      grid: { stroke: themeValue("rule"), width: 1 },
      ticks: { show: false },
    };
    const lines = series.map(([label], at) => ({
      label,
      stroke: themeValue(COLOURS[at] ?? "grey"),
      width: 2,
      spanGaps: true,
    }));
    /** @type {import("uplot").Options} */
    const options = {
      width: box.current.clientWidth,
      height: HEIGHT,
      axes: [axis, axis],
      series: [{}, ...lines],
      legend: { show: series.length > 1, live: false },
      scales: {
        x: { range: () => [Math.min(samples[0]?.time ?? end, end - LEAST_SECONDS), end] },
        y: { range: (_plot, _least, most) => [0, most * 1.1 || 1] },
      },
    };
    const plot = new uPlot(
      options,
      [samples.map(({ time }) => time), ...series.map(([, read]) => samples.map(read))],
      box.current,
    );
    return () => plot.destroy();
  }, [samples]);
  const last = samples.at(-1);
  const now = series.map(([label, read]) => `${label}: ${rounded(last ? read(last) : null)}`).join(", ");
  return h(
    "section",
    { className: "card" },
    h("h2", null, title),
    h("p", { className: "help" }, now || "No script has run yet."),
    h("div", { ref: box, "aria-hidden": true }),
  );
}

/** @param {{samples: Sample[]}} props */
export function Plots({ samples }) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const [pack, time] of samples.flatMap((sample) => Object.entries(sample.script_ms))) {
    totals.set(pack, (totals.get(pack) ?? 0) + time);
  }
  const busiest = [...totals].sort((one, other) => other[1] - one[1]).slice(0, COLOURS.length);
  /** @type {[string, Series[]][]} */
  const plots = [
    ["Players", [["Latest", (sample) => sample.players]]],
    ["Mean reply time, in ms", [["Latest", (sample) => sample.reply_ms]]],
    ["Save lag, in ms", [["Latest", (sample) => sample.save_lag_ms]]],
    [
      "Script time by pack, in ms of each 10 s",
      busiest.map(([pack]) => [pack, (sample) => sample.script_ms[pack] ?? 0]),
    ],
  ];
  return h(
    "div",
    { className: "plots" },
    plots.map(([title, series]) => h(Plot, { key: title, title, samples, series })),
  );
}
