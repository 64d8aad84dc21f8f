/** All that a screen can do in a room. */

import { entropyFor, linkFor, linkWasTaken } from "../fairness/witness.js";
import { remember } from "../kit/storage.js";
import { commandDue } from "../state/automatic.js";
import { forgetToken, saveRoom, tokenFor } from "../state/saved-rooms.js";
import {
  identityInSeat,
  identityOfMember,
  identityThatMay,
  identityThatMayTarget,
  isPending,
  mainIdentity,
  nextRoundKey,
  ownMembers,
  roomOf,
  wantsToPlay,
} from "../state/selectors.js";
import { Refusal, request } from "./api.js";
import { addMember, claim, join } from "./joining.js";
import { unsubscribeWhenPossible } from "./unsubscribing.js";

/** @import { RoomMessage } from "../protocol.js" */
/** @import { Command, Identity, Local } from "../state/room-state.js" */

/** Carries a token that has signed out to this browser's other tabs, which still hold it. */
export const signOuts = new BroadcastChannel("yourturn.signOuts");

/**
 * @param {import("../state/store.js").Store} store
 * @param {import("./session.js").Session} session
 * @param {() => void} reenter starts afresh, with the tokens that are saved now
 */
export function createActions(store, session, reenter) {
  const { code } = store.state;
  /** @type {WeakSet<RoomMessage>} each prompts one automatic command at most, so none can loop */
  const answered = new WeakSet();

  /**
   * On a shared device, a command goes from whoever there has the right to give it.
   * @param {Command} command
   * @param {string} [member] who must give it
   */
  function senderOf(command, member) {
    const { state } = store;
    if (member) return identityOfMember(state, member);
    const target = ("member" in command && command.member) || ("seat" in command && command.seat);
    const isTargeted = typeof target === "string" || typeof target === "number";
    const entitled = isTargeted ? identityThatMayTarget(state, command.type, target) : undefined;
    return entitled ?? identityThatMay(state, command.type) ?? mainIdentity(state);
  }

  /**
   * @param {Identity | undefined} sender
   * @param {Command} command
   * @param {boolean} [quiet]
   * @param {AbortSignal} [cancelled]
   */
  async function sendAs(sender, command, quiet = false, cancelled = undefined) {
    if (!sender) return new Refusal({ reason: "not_a_player" });
    return session.send(sender.token, command, quiet, cancelled);
  }

  /**
   * @param {Identity | undefined} sender
   * @param {boolean} [quiet]
   */
  function sendReady(sender, quiet) {
    if (!sender?.room) return;
    const { commitment, terms } = sender.room;
    const entropy = entropyFor(sender.room);
    sendAs(sender, { type: "ready", entropy, chained: true, commitment, terms }, quiet);
  }

  /** @param {Local} local */
  function note(local) {
    store.dispatch({ type: "noted", local });
  }

  /** Says that the players here have seen the next round's terms, and want to play it. */
  function agree() {
    const room = roomOf(store.state);
    if (room) note({ agreedTo: nextRoundKey(room) });
  }

  function sendWhatIsDue() {
    for (const identity of store.state.identities) {
      const due = commandDue(store.state, identity);
      if (!due || !identity.room || answered.has(identity.room)) continue;
      answered.add(identity.room);
      if (due === "ready") sendReady(identity, true);
      else if (due === "start") sendAs(identity, { type: "start" }, true);
      else seatBots(identity);
    }
  }

  /** @param {Identity} host */
  function seatBots(host) {
    const { botsWanted = 0 } = store.state.local;
    for (let count = 0; count < botsWanted; count++) sendAs(host, { type: "add_bot" });
    note({ botsWanted: undefined });
  }

  /** @param {number} table everyone on this device moves there */
  function sitAt(table) {
    for (const identity of store.state.identities) {
      const me = identity.room?.members.find(({ id }) => id === identity.room?.me);
      if (me && me.table !== table) sendAs(identity, { type: "sit", table });
    }
  }

  store.subscribe(sendWhatIsDue);

  return {
    note,
    agree,

    /**
     * A refusal becomes the state's `failure`.
     * @param {Command} command
     * @param {string} [member] which of this device's members gives it
     */
    send(command, member) {
      sendAs(senderOf(command, member), command);
    },

    /**
     * For a form: resolves once the server has confirmed, and throws its `Refusal` otherwise.
     * @param {Command} command
     * @param {string} [member]
     * @param {AbortSignal} [cancelled] whoever asked has changed their mind
     */
    async ask(command, member, cancelled) {
      const error = await sendAs(senderOf(command, member), command, true, cancelled);
      if (error) throw new Refusal(error);
    },

    /**
     * @param {import("../state/room-state.js").Step} step the one that offered the action
     * @param {Record<string, unknown>} action
     * @param {boolean} unasked the board chose it, so nobody is told if a twin tab was quicker
     */
    act({ state, you }, action, unasked) {
      if (isPending(store.state, "act")) return;
      const mover = identityInSeat(store.state, you);
      const link = mover?.room && mover.game ? linkFor(mover.room, mover.game) : null;
      sendAs(mover, { type: "act", seq: state.seq, action, link }, unasked).then((error) => {
        if (!error && link && mover?.room) linkWasTaken(mover.room, link);
      });
    },

    /** Everyone here is ready, and if the host is here the round starts once the others are. */
    ready() {
      const room = roomOf(store.state);
      if (!room) return;
      for (const { id } of ownMembers(store.state).filter(wantsToPlay)) {
        sendReady(identityOfMember(store.state, id));
      }
      note({ agreedTo: nextRoundKey(room), startOn: nextRoundKey(room) });
    },

    /** @param {string} member one of this device's, seated or not */
    readyAs: (member) => sendReady(identityOfMember(store.state, member)),

    /** @param {string} member */
    sit(member) {
      const own = identityOfMember(store.state, member);
      const command = /** @type {const} */ ({ type: "sit", member });
      sendAs(own ?? senderOf(command), command);
      // To ask for a seat is to want the next round. Taking over from one's bot is not.
      if (own?.room?.you === null) agree();
    },

    /** @param {number} table everyone on this device now follows it */
    watch(table) {
      for (const identity of store.state.identities) {
        if (!identity.room?.outside) sendAs(identity, { type: "watch", table });
      }
    },

    sitAt,

    /** @param {{ game: string, options: Record<string, unknown> }} choice */
    async openTable(choice) {
      const command = /** @type {const} */ ({ type: "open_table", ...choice });
      const opener = senderOf(command);
      const error = await sendAs(opener, command, true);
      if (error) throw new Refusal(error);
      const table = identityOfMember(store.state, opener?.room?.me ?? "")?.room?.table;
      if (table) sitAt(table);
    },

    /** @param {string} name of someone who will share this device */
    async addPlayer(name) {
      await addMember(code, name);
      reenter();
    },

    /** @param {string} name a watcher's, who now joins */
    async join(name) {
      agree();
      await join(code, name);
      reenter();
    },

    /** @param {string} member */
    async claim(member) {
      await claim(code, member);
      reenter();
    },

    /**
     * Forgets a token on this device. Its member stays in the room.
     * @param {string} token empty to stop watching
     */
    signOut(token) {
      const { subscription } = store.state.local;
      if (token && subscription) unsubscribeWhenPossible({ code, token, id: subscription });
      if (token) signOuts.postMessage(token);
      if (token) forgetToken(code, token);
      else saveRoom(code, { watching: undefined });
      if (token && !tokenFor(code)) {
        saveRoom(code, null);
        // Or a borrowed phone would offer the borrower's name to its owner.
        if (ownMembers(store.state).length > 0) remember("name", null);
      }
      reenter();
    },

    /**
     * Takes a knock back, so that nobody lets in someone who has gone. A claim lapses by itself.
     * @param {AbortSignal} answered
     */
    async stopWaiting(answered) {
      const knocker = store.state.identities.find(({ room }) => room?.knock);
      const waiter = knocker ?? mainIdentity(store.state);
      const knocks = waiter?.room?.knock;
      const isGone = knocks && !(await sendAs(waiter, { type: "leave" }, true, answered));
      if (!isGone && !answered.aborted) this.signOut(waiter?.token ?? "");
    },

    /**
     * @param {string} path below the room's own, as in `history?limit=20`
     * @param {string} [token] of the member here who asks
     */
    fetch(path, token = mainIdentity(store.state)?.token) {
      return request(`rooms/${code}/${path}`, undefined, token);
    },
  };
}

/** @typedef {ReturnType<typeof createActions>} Actions */
