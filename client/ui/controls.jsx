/** Buttons and fields. */

import { ICONS } from "./icons.js";

/** @import { ButtonHTMLAttributes, ComponentChildren, Ref } from "preact" */
/** @import { IconName } from "./icons.js" */

/**
 * The value of a `data-` attribute that is either there or not. `false` would be written out.
 * @param {unknown} condition
 */
export function flag(condition) {
  return condition ? "" : undefined;
}

/**
 * Decoration: the control carries the name.
 * @param {{ name: IconName }} props
 */
export function Icon({ name }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** @typedef {{ kind?: string } & ButtonHTMLAttributes<HTMLButtonElement>} ButtonProps */

/** @param {ButtonProps} props `kind` is more classes: `primary`, `quiet` or `danger` */
export function Button({ kind = "", ...rest }) {
  return <button type="button" class={`button ${kind}`} {...rest} />;
}

/** @param {{ icon: IconName, label: string } & ButtonProps} props */
export function IconButton({ icon, label, kind = "", ...rest }) {
  return (
    <Button kind={`quiet ${kind}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </Button>
  );
}

/** @typedef {{ label: string, run(): unknown, kind?: string, icon?: IconName }} Offer */
/** @typedef {Offer | false | null | undefined | "" | 0} MaybeOffer */

/**
 * Something that can be done, for a list of buttons.
 * @param {string} label
 * @param {() => unknown} run
 * @param {string} [kind]
 * @param {IconName} [icon] stands in place of the label
 * @returns {Offer}
 */
export function offer(label, run, kind, icon) {
  return { label, run, kind, icon };
}

/** @param {{ of: MaybeOffer[], first?: () => void }} props `first` runs before whichever is chosen */
export function Offers({ of, first }) {
  return of.map((one) => {
    if (!one) return null;
    const { label, run, kind, icon } = one;
    const choose = () => {
      first?.();
      run();
    };
    return icon ? (
      <IconButton key={label} icon={icon} label={label} onClick={choose} />
    ) : (
      <Button key={label} kind={kind} onClick={choose}>
        {label}
      </Button>
    );
  });
}

/** @param {{ label: string, children: ComponentChildren }} props */
export function Field({ label, children }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label class="field">
      {label}
      {children}
    </label>
  );
}

/**
 * @template Value
 * @param {object} props
 * @param {[value: Value, label: string][]} props.choices
 * @param {Value} props.value
 * @param {(value: Value) => void} props.onChange
 * @param {string} [props.label] for one that stands in no `Field`
 * @param {string} [props.describedBy]
 */
export function Select({ choices, value, onChange, label, describedBy }) {
  return (
    <select
      class="input"
      aria-label={label}
      aria-describedby={describedBy}
      value={String(value)}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex][0])}
    >
      {choices.map(([choice, text]) => (
        <option key={choice} value={String(choice)}>
          {text}
        </option>
      ))}
    </select>
  );
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {boolean} props.checked
 * @param {(checked: boolean) => void} props.onChange
 * @param {boolean} [props.disabled]
 * @param {string} [props.describedBy]
 */
export function Check({ label, checked, onChange, disabled, describedBy }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        aria-describedby={describedBy}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/**
 * Shows DOM that something else has built, such as a game's drawing of a hand.
 * @param {{ nodes: Node[], class?: string }} props
 */
export function Embed({ nodes, ...rest }) {
  /** @type {Ref<HTMLDivElement>} */
  const fill = (element) => {
    if (element && nodes.some((node) => node.parentNode !== element)) {
      element.replaceChildren(...nodes);
    }
  };
  return <div ref={fill} {...rest} />;
}
