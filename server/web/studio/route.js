// Where in the studio the builder is. It is kept in the address, so that links and Back work.

import { useEffect, useState } from "./vendor/libraries.js";

/** @param {...(string | number)} parts */
export const href = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** @param {...(string | number)} parts */
export function go(...parts) {
  location.hash = href(...parts);
}

function current() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export function useRoute() {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const follow = () => setRoute(current());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

/**
 * @param {string} pack
 * @param {string} section
 * @param {string} id
 */
export const placeOf = (pack, section, id) =>
  section === "rooms" ? ["pack", pack, "map", id] : ["pack", pack, "things", section, id];
