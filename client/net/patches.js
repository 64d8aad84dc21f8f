/** Makes whole messages of the server's patches. */

/** @import { Patch, ServerMessage } from "../protocol.js" */

/** One for each socket, since a patch is of the last message of its kind there. */
export class Patches {
  /** @type {Record<string, any>} */
  #last = {};

  /**
   * @param {ServerMessage} message
   * @returns {Exclude<ServerMessage, Patch>}
   */
  whole(message) {
    const type = message.type.replace("+", "");
    this.#last[type] =
      type === message.type ? message : patched(this.#last[type], { ...message, type });
    return this.#last[type];
  }
}

/**
 * @param {any} old an object or a list, which is left as it is
 * @param {any} patch
 */
function patched(old, patch) {
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, value] of Object.entries(patch)) {
    if (key.startsWith("+")) copy[key.slice(1)] = patched(old[key.slice(1)], value);
    else copy[key] = value;
  }
  return copy;
}
