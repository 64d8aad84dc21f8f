/** Forms that wait for the server, and say why when it refuses. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { recall } from "../kit/storage.js";
import { toast } from "../kit/toast.js";
import { explain, Refusal } from "../net/api.js";
import { flag } from "./controls.jsx";

/** @import { ComponentChildren, Ref } from "preact" */

const LONGEST_NAME = 40;

/** @param {{ onSubmit: () => unknown, kind?: string, children: ComponentChildren }} props */
export function Form({ onSubmit, kind = "", children }) {
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    onSubmit();
  }
  return (
    <form class={`stack ${kind}`} noValidate onSubmit={submit}>
      {children}
    </form>
  );
}

/** @param {{ kind?: string, children: ComponentChildren }} props */
export function Submit({ kind = "primary", children }) {
  return (
    <button type="submit" class={`button ${kind}`}>
      {children}
    </button>
  );
}

/**
 * Read it with `typedName`.
 * @param {{ ref?: Ref<HTMLInputElement>, start?: string, placeholder?: string }} props
 */
export function NameInput({ start, ...rest }) {
  const [first] = useState(() => start ?? recall("name", ""));
  return <input class="input" dir="auto" autocomplete="nickname" defaultValue={first} {...rest} />;
}

/**
 * The name that was typed, or a refusal, with the cursor back in the box.
 * @param {HTMLInputElement | null} input
 */
export function typedName(input) {
  const name = input?.value.trim();
  if (name && [...name].length <= LONGEST_NAME) return name;
  input?.focus();
  throw new Refusal({ reason: "bad_name" });
}

/**
 * `attempt` runs one request at a time. `problem` is the element that says why one was refused.
 * @param {(refusal: Refusal) => string} [describe]
 */
export function useAttempt(describe = explain) {
  const [{ text, waiting }, setOutcome] = useState({ text: "", waiting: false });
  const running = useRef(false);
  const element = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  useLayoutEffect(() => {
    if (text) element.current?.scrollIntoView({ block: "nearest" });
  }, [text]);

  /** @param {() => unknown} work throws a `Refusal` to say no */
  async function attempt(work) {
    if (running.current) return;
    running.current = true;
    setOutcome({ text: "", waiting: true });
    let why = "";
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      why = describe(error);
      // The dialog may have been closed while the answer was on its way.
      if (!element.current) toast(why);
    } finally {
      running.current = false;
      setOutcome({ text: why, waiting: false });
    }
  }

  const problem = (
    <p ref={element} class="problem" role="alert" data-waiting={flag(waiting)}>
      {text || null}
    </p>
  );
  return { attempt, problem };
}
