// The studio's page: logging in, and then whichever part the address names.

import { Admin } from "./admin.js";
import { call, Refusal, sessionEnds } from "./api.js";
import { Answers, WithQuestions } from "./dialogs.js";
import { HomePage } from "./home.js";
import { banner, failure, useAnswer } from "./parts.js";
import { useRoute } from "./route.js";
import { createRoot, Fragment, h, useEffect, useState } from "./vendor/libraries.js";
import { Workspace } from "./workspace.js";

/** @import { Home, Reference } from "./types.js" */

/** @param {{reason: string, onEnter: () => void}} props */
function Login({ reason, onEnter }) {
  const blanks = [
    { name: "name", label: "Character", autoComplete: "username" },
    { name: "password", label: "Password", type: "password", autoComplete: "current-password" },
  ];
  const form = h(Answers, { blanks, verb: "Log in", act: (login) => call("login", login).then(onEnter) });
  const words = "Use your name and password from the game. You need to be a builder or an admin.";
  return h("section", { className: "card login" }, h("h2", null, "Log in"), h("p", null, reason || words), form);
}

/** @returns {Promise<{home: Home, reference: Reference} | null>} */
async function enter() {
  try {
    const home = await call("home");
    return { home, reference: await call("reference") };
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return null;
    throw error;
  }
}

function Studio() {
  const [part, ...rest] = useRoute();
  const [logins, setLogins] = useState(0);
  const [ending, setEnding] = useState(/** @type {{reason: string}?} */ (null));
  const { answer, error } = useAnswer(enter, [logins]);
  useEffect(() => {
    /** @param {Event} event */
    const end = (event) => setEnding((old) => old ?? { reason: event instanceof MessageEvent ? event.data : "" });
    sessionEnds.addEventListener("message", end);
    return () => sessionEnds.removeEventListener("message", end);
  }, []);
  useEffect(() => setEnding((old) => (answer ? null : old)), [answer]);

  if (ending || !answer) {
    const login = ending && h(Login, { reason: ending.reason, onEnter: () => setLogins(logins + 1) });
    return h(Fragment, null, banner(), h("main", { className: "page" }, failure(error) || login));
  }
  const [pack, ...place] = rest;
  if (part === "pack" && pack) return h(Workspace, { key: pack, pack, place, ...answer });
  return h(WithQuestions, null, part === "admin" ? h(Admin, { place: rest }) : h(HomePage));
}

createRoot(document.getElementById("studio") ?? document.body).render(h(Studio));
