/** Modal dialogs. The browser traps focus in them, and hands it back when they close. */

import { createContext, render } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { catchNextBack } from "../kit/back-button.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { Button, Embed, IconButton } from "./controls.jsx";
import { useAttempt } from "./forms.jsx";
import { usePart } from "./hooks.js";
import { useSteady } from "./steady.js";

/** @import { ComponentChildren, FunctionComponent } from "preact" */

/** `banner` goes under the title, for what must not be missed while the page is covered. */
const Slot = createContext({ close() {}, banner: /** @type {ComponentChildren} */ (null) });

/**
 * A screen's open dialogs. Draw `dialogs` somewhere, and `open` an element that draws a `Dialog`.
 * @param {ComponentChildren} [banner] shown in the topmost
 */
export function useDialogs(banner) {
  const [stack, setStack] = useState(/** @type {[string, ComponentChildren][]} */ ([]));
  /** @param {string} name */
  const close = (name) => setStack((all) => all.filter(([other]) => other !== name));
  return {
    /**
     * @param {string} name one that is open already stays as it is
     * @param {ComponentChildren} element
     */
    open(name, element) {
      setStack((all) => (all.some(([other]) => other === name) ? all : [...all, [name, element]]));
    },
    isOpen: (/** @type {string} */ name) => stack.some(([other]) => other === name),
    dialogs: stack.map(([name, element], index) => (
      <Slot key={name} value={{ close: () => close(name), banner: !stack[index + 1] && banner }}>
        {element}
      </Slot>
    )),
  };
}

/**
 * Gives the function that closes the dialog that this is in.
 * @param {unknown} [pointless] closes it now: what it was about is gone
 */
export function useClose(pointless) {
  const { close } = useContext(Slot);
  useLayoutEffect(() => {
    if (pointless) close();
  });
  return close;
}

/**
 * A component that draws nothing until its code has loaded.
 * @template {object} Props
 * @param {() => Promise<FunctionComponent<Props>>} load
 * @returns {FunctionComponent<Props>}
 */
export function later(load) {
  return (props) => {
    const Loaded = usePart(load);
    return Loaded ? <Loaded {...props} /> : null;
  };
}

/** @param {{ title: string, kind?: string, children?: ComponentChildren }} props */
export function Dialog({ title, kind = "", children }) {
  const { close, banner } = useContext(Slot);
  const id = useId();
  useSteady(Boolean(banner));
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  // A drag that only ends on the backdrop, as when selecting text, must not close it.
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    catchNextBack();
    return () => dialog?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the browser closes it on Escape
    <dialog
      ref={element}
      class={`dialog ${kind}`}
      aria-labelledby={id}
      onClose={() => element.current && close()}
      onPointerDown={({ target }) => {
        pressedOutside.current = target === element.current;
      }}
      onClick={({ target }) => pressedOutside.current && target === element.current && close()}
    >
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={close} />
        {banner}
      </div>
      <div class="dialog-body stack" onToggleCapture={showUnfolded}>
        {children}
      </div>
    </dialog>
  );
}

/**
 * A fold at a dialog's foot would otherwise open out of sight.
 * @param {Event} toggle
 */
function showUnfolded({ target }) {
  if (!(target instanceof HTMLDetailsElement && target.open)) return;
  if (!target.querySelector(":focus:not(summary)")) target.scrollIntoView({ block: "nearest" });
}

/**
 * Asks before something that cannot be undone, and stays open until it has been done.
 * @param {object} props
 * @param {string} props.deed the title, and the label of the button that does it
 * @param {string} props.question
 * @param {(cancelled: AbortSignal) => unknown} props.act
 * @param {ComponentChildren} [props.children] go between the question and the buttons
 */
export function AskFirst({ deed, question, act, children }) {
  const close = useClose();
  const cancelled = useGone();
  const { problem, attempt } = useAttempt();
  const agree = async () => {
    await act(cancelled);
    close();
  };
  return (
    <Dialog title={deed}>
      <p>{question}</p>
      {children}
      {problem}
      <div class="choices">
        <Button kind="primary" onClick={close}>
          {t("cancel")}
        </Button>
        <Button kind="danger" onClick={() => attempt(agree)}>
          {deed}
        </Button>
      </div>
    </Dialog>
  );
}

/** A signal that aborts when the component leaves the page. */
export function useGone() {
  const [lifetime] = useState(() => new AbortController());
  useLayoutEffect(() => () => lifetime.abort(), []);
  return lifetime.signal;
}

/**
 * Shows a dialog that has a close button, and removes itself when closed.
 * @param {string} title
 * @param {import("../kit/dom.js").Child[]} children
 */
export function openDialog(title, ...children) {
  const host = document.body.appendChild(document.createElement("div"));
  function close() {
    render(null, host);
    host.remove();
  }
  render(
    <Slot value={{ close, banner: null }}>
      <Dialog title={title}>
        <Embed nodes={[h("div", { class: "stack" }, ...children)]} />
      </Dialog>
    </Slot>,
    host,
  );
  return /** @type {HTMLDialogElement} */ (host.firstElementChild);
}
