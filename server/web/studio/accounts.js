// Finding an account, and what an admin can do to it.

import { call } from "./api.js";
import { useAsk } from "./dialogs.js";
import { button, failure, moment, searchBox, table, useAnswer } from "./parts.js";
import { Fragment, h, useState } from "./vendor/libraries.js";

/**
 * @import { Blank } from "./dialogs.js"
 * @import { Table } from "./types.js"
 */

export const SEARCH_PAUSE_MS = 200;
const REASON = { name: "reason", label: "Reason", isOptional: true, help: "They are told it." };
const RIGHT = [
  { name: "role", label: "Right", options: ["builder", "admin"] },
  { name: "pack", label: "Pack", isOptional: true, help: "For a builder. Leave it empty for every pack." },
];

/**
 * Each is the admin's command of the same name, with its words as blanks.
 * @type {Record<string, Blank[]>}
 */
const COMMANDS = {
  Grant: RIGHT,
  Revoke: RIGHT,
  Mute: [{ name: "time", label: "For how long", value: "1h", help: "Such as 30m, 12h or 7d." }, REASON],
  Unmute: [],
  Ban: [{ name: "time", label: "For how long", value: "7d", help: "Such as 12h or 7d, or the word forever." }, REASON],
  Unban: [],
};

export function Accounts() {
  const ask = useAsk();
  const [words, setWords] = useState("");
  const [outcome, setOutcome] = useState({ said: "" });
  const { answer = [], error } = useAnswer(() => call("admin/accounts", words), [words, outcome], {
    afterMs: SEARCH_PAUSE_MS,
  });

  /** @param {Table} account */
  function tools({ name, is_muted, is_banned }) {
    const tool = (
      /** @type {string} */ verb,
      /** @type {Blank[]} */ blanks,
      /** @type {(answers: Table) => Promise<string>} */ run,
    ) => {
      const act = async (/** @type {Table} */ answers) => setOutcome({ said: await run(answers) });
      const open = () => ask({ title: `${verb}: ${name}`, blanks, verb, act });
      return button(`${verb}…`, open, { className: "small", "aria-label": `${verb}: ${name}` });
    };
    const command = (/** @type {string} */ verb) =>
      tool(verb, COMMANDS[verb] ?? [], (answers) =>
        call("admin/command", [verb.toLowerCase(), name, ...Object.values(answers)].join(" ")),
      );
    const password = [{ name: "password", label: "New password", type: "password", autoComplete: "new-password" }];
    return h(
      "div",
      { className: "buttons" },
      ...["Grant", "Revoke", is_muted ? "Unmute" : "Mute", is_banned ? "Unban" : "Ban"].map(command),
      tool("Reset password", password, ({ password }) => call("admin/password", [name, password])),
    );
  }

  const rows = answer.map((/** @type {Table} */ account) => {
    const states = ["playing", "muted", "banned"].filter((state) => account[`is_${state}`]);
    return [
      account.name,
      [account.roles, ...states].join(", "),
      moment(account.last_login),
      account.last_address,
      tools(account),
    ];
  });
  return h(
    Fragment,
    null,
    searchBox("Find by name or address", words, setWords),
    h("p", { role: "status", className: "success" }, outcome.said),
    failure(error) || table(["Name", "Standing", "Last login", "From", "Actions"], rows, "No account fits."),
  );
}
