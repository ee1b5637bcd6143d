// The token that resumes a character. A browser may refuse storage; it then lasts until a reload.

const STORAGE_KEY = `resume-token:${new URL(".", location.href).pathname}`;

/** @type {string | null} */
let held = null;

/** @returns {string | null} */
export function resumeToken() {
  try {
    return held ?? sessionStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

/** @param {string | null} token Null forgets it. */
export function keepResumeToken(token) {
  held = token;
  try {
    if (token === null) sessionStorage.removeItem(STORAGE_KEY);
    else sessionStorage.setItem(STORAGE_KEY, token);
  } catch {
    // The copy in memory will do.
  }
}
