/** Hooks that any screen may need. Their effects run before the paint, and in a hidden tab too. */

import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { need } from "../kit/loading.js";

/** @returns {() => void} draws the component again */
export function useRedraw() {
  return /** @type {() => void} */ (useReducer((count) => count + 1, 0)[1]);
}

/**
 * A store's latest state.
 * @template State
 * @param {{ state: State, subscribe(listener: () => void): () => void }} store
 */
export function useStore(store) {
  const redraw = useRedraw();
  const { state } = store;
  useLayoutEffect(() => {
    if (store.state !== state) redraw();
    return store.subscribe(redraw);
  }, [store]);
  return state;
}

/**
 * Calls `changed` whenever `value` is no longer what it was.
 * @template Value
 * @param {Value} value
 * @param {(before: Value) => void} changed
 */
export function useChange(value, changed) {
  const last = useRef(value);
  useLayoutEffect(() => {
    const before = last.current;
    last.current = value;
    if (before !== value) changed(before);
  }, [value]);
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} listener
 */
export function useListener(target, type, listener) {
  useLayoutEffect(() => {
    target.addEventListener(type, listener);
    return () => target.removeEventListener(type, listener);
  });
}

/**
 * Draws the component again every so often.
 * @param {number} milliseconds 0 for never
 */
export function useTicks(milliseconds) {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const ticker = milliseconds ? setInterval(redraw, milliseconds) : undefined;
    return () => clearInterval(ticker);
  }, [milliseconds]);
}

/**
 * Those of `keys` that have been there without a break for this long.
 * @param {string[]} keys
 * @param {number} milliseconds
 */
export function useLasted(keys, milliseconds) {
  const redraw = useRedraw();
  const due = useRef(/** @type {Map<string, number>} */ (new Map()));
  const now = performance.now();
  due.current = new Map(keys.map((key) => [key, due.current.get(key) ?? now + milliseconds]));
  const next = Math.min(...[...due.current.values()].filter((time) => time > now));
  useLayoutEffect(() => {
    const timer = Number.isFinite(next) ? setTimeout(redraw, Math.ceil(next - now)) : undefined;
    return () => clearTimeout(timer);
  });
  return keys.filter((key) => (due.current.get(key) ?? now) <= now);
}

/**
 * What `ask` gives, once it has. It asks again when `inputs` change, and drops the older answer.
 * @template Answer
 * @param {() => Promise<Answer> | false | null | undefined} ask
 * @param {unknown[]} [inputs]
 * @returns {Answer | undefined}
 */
export function useAnswer(ask, inputs = []) {
  const [got, setGot] = useState(
    /** @type {{ answer: Answer, inputs: unknown[] } | null} */ (null),
  );
  useLayoutEffect(() => {
    let wanted = true;
    (ask() || undefined)?.then((answer) => wanted && setGot({ answer, inputs }));
    return () => {
      wanted = false;
    };
  }, inputs);
  return got?.inputs.every((input, index) => input === inputs[index]) ? got.answer : undefined;
}

/**
 * A part of the page, once it has loaded. If it cannot load, the page reloads when it can.
 * @template Part
 * @param {() => Promise<Part>} load
 */
export function usePart(load) {
  return useAnswer(() => need(load()));
}

/**
 * Whether `value` is no longer what it was when the component appeared.
 * @param {unknown} value
 */
export function useHasChanged(value) {
  return useRef(value).current !== value;
}
