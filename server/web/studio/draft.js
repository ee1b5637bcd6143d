// The open pack's draft. Changes go to the server one at a time, in the order made.

import { call, packPath, reasonFor } from "./api.js";
import { useAnswer, useLatest } from "./parts.js";
import { createContext, useContext, useEffect, useMemo, useState } from "./vendor/libraries.js";

/**
 * @import { Operation, Live, Reference, View } from "./types.js"
 *
 * @typedef {object} Draft
 * @property {string} pack
 * @property {View} view
 * @property {Live} live
 * @property {Reference} reference
 * @property {string} language
 * @property {number} revision It rises when open forms and editors must read their text again.
 * @property {(verb: string, body?: unknown) => Promise<any>} read Asks once all earlier changes are saved.
 * @property {(operations: Operation[]) => Promise<void>} save For a form or editor that already shows the change.
 * @property {(operations: Operation[]) => Promise<void>} edit
 * @property {() => Promise<void>} refresh
 * @property {(error: unknown) => void} complain
 */

export const DraftContext = createContext(/** @type {Draft?} */ (null));

export function useDraft() {
  const draft = useContext(DraftContext);
  if (!draft) throw new Error("No pack is open.");
  return draft;
}

/**
 * A pack must depend on each pack whose ids it uses.
 * @param {Operation[]} operations
 * @param {View | undefined} view
 * @returns {Operation[]}
 */
function dependencies(operations, view) {
  const values = JSON.stringify(
    operations.map((operation) => (operation.do === "push" ? operation.text : operation.value)),
  );
  const used = view?.game?.unseen_packs.filter((pack) => values.includes(`"${pack}:`));
  return (used ?? []).map((on) => ({ do: "depend", on }));
}

/** @param {string} pack */
export function useOpenDraft(pack) {
  const [{ view, revision }, setState] = useState({ view: /** @type {View | undefined} */ (undefined), revision: 0 });
  const [waiting, setWaiting] = useState(0);
  const [notice, setNotice] = useState("");
  const latest = useLatest(view);

  const actions = useMemo(() => {
    let queue = Promise.resolve();
    /**
     * @param {() => Promise<View>} ask
     * @param {number} rise
     */
    function enqueue(ask, rise) {
      setWaiting((count) => count + 1);
      const done = queue.then(ask).then((view) => {
        latest.current = view;
        setState((old) => ({ view, revision: old.revision + rise }));
      });
      queue = done.catch(() => {}).then(() => setWaiting((count) => count - 1));
      return done;
    }
    /** @param {Operation[]} operations */
    const change = (operations) => () =>
      call(packPath(pack, "edit"), [...dependencies(operations, latest.current), ...operations]);
    /** @type {Pick<Draft, "read" | "save" | "edit" | "refresh" | "complain">} */
    const actions = {
      read: (verb, body) => queue.then(() => call(packPath(pack, verb), body)),
      save: (operations) => enqueue(change(operations), 0),
      edit: (operations) => enqueue(change(operations), 1),
      refresh: () => enqueue(() => call(packPath(pack, "view")), 1),
      complain: (error) => setNotice(reasonFor(error)),
    };
    return actions;
  }, [pack]);

  useEffect(() => void actions.refresh().catch(actions.complain), [actions]);
  return { view, revision, actions, isSaving: waiting > 0, notice, dismiss: () => setNotice("") };
}

/**
 * What a form or editor opens with. There is no answer while the last one is from an earlier revision.
 * @param {string} verb
 * @param {unknown} body
 */
export function useCurrent(verb, body) {
  const { read, revision } = useDraft();
  const { answer, error } = useAnswer(async () => ({ ...(await read(verb, body)), revision }), [revision]);
  return { answer: answer?.revision === revision ? answer : undefined, error };
}

const TYPING_PAUSE_MS = 500;

/**
 * Saves after a pause in typing, and at once when its form loses the focus or goes.
 * @param {() => Promise<unknown>} save It must not fail.
 */
export function useAutosave(save) {
  const latest = useLatest(save);
  const saver = useMemo(() => {
    let timer = 0;
    let unsaved = 0;
    const flush = () => {
      if (!timer) return;
      clearTimeout(timer);
      timer = 0;
      latest.current().finally(() => unsaved--);
    };
    const touch = () => {
      if (!timer) unsaved++;
      clearTimeout(timer);
      timer = setTimeout(flush, TYPING_PAUSE_MS);
    };
    /** @param {Event} event */
    const warn = (event) => unsaved > 0 && (flush(), event.preventDefault());
    return { touch, flush, warn };
  }, []);
  useEffect(() => {
    addEventListener("beforeunload", saver.warn);
    return () => {
      removeEventListener("beforeunload", saver.warn);
      saver.flush();
    };
  }, []);
  return saver;
}
