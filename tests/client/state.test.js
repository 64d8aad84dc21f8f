import assert from "node:assert/strict";
import { test } from "node:test";
import { commandDue } from "../../client/state/automatic.js";
import { reduce } from "../../client/state/reduce.js";
import { initialState, ON_ARRIVAL } from "../../client/state/room-state.js";
import * as select from "../../client/state/selectors.js";
import { Store } from "../../client/state/store.js";
import { gameState, hear, line, member, playing, room } from "./messages.js";

const alone = (local = {}) => initialState("CODE", ["A"], { local });
const drop = (state) => reduce(state, { type: "dropped", token: "A", trouble: null });
const catchUp = (state) => reduce(state, { type: "caughtUp", token: "A" });
const due = (state) => commandDue(state, state.identities[0]);
const ids = (lines) => lines.map(({ id }) => id);

function command(state, ref, quiet = false) {
  const pending = { token: "A", command: { type: "chat", text: "hi", ref }, round: 0, quiet };
  return reduce(state, { type: "commanded", pending });
}

function sharedDevice() {
  const state = hear(initialState("CODE", ["A", "B"]), "A", playing());
  return hear(state, "B", playing({ me: "ben", you: 1, may: ["act", "set_door"] }));
}

function frozen(value) {
  for (const part of Object.values(value)) if (part && typeof part === "object") frozen(part);
  return Object.freeze(value);
}

test("a page is online in the lobby at once, and in a round once its state has come", () => {
  assert.ok(select.isOnline(hear(alone(), "A", room())));
  const halfway = hear(alone(), "A", playing());
  assert.ok(!select.isOnline(halfway));
  assert.ok(select.isOnline(hear(halfway, "A", gameState(1, [0]))));
});

test("only a connection's first state comes after a gap", () => {
  const first = hear(alone(), "A", playing(), gameState(4, [0]));
  const second = hear(first, "A", gameState(5, [1]));
  const back = hear(drop(second), "A", playing(), gameState(3, [0]));
  assert.deepEqual(
    [first, second, back].map(({ step }) => step.afterGap),
    [true, false, true],
  );
  assert.equal(back.step.state.seq, 3);
});

test("a shared device shows the first of its seats that the round waits for", () => {
  let state = sharedDevice();
  const shown = [[1], [2, 1, 0], [0, 1], [2], []].map((toAct, index) => {
    for (const token of ["A", "B"]) state = hear(state, token, gameState(index + 1, toAct));
    return state.step.you;
  });
  assert.deepEqual(shown, [1, 1, 0, 0, 0]);
});

test("when the seat on screen is lost, a shared device shows the one that is left", () => {
  let state = sharedDevice();
  for (const token of ["A", "B"]) state = hear(state, token, gameState(1, [1]));
  state = reduce(state, { type: "refused", token: "B", why: { reason: "removed" } });
  assert.deepEqual([state.step.you, state.failure.error.reason, state.ended], [0, "removed", null]);
  assert.deepEqual(reduce(state, { type: "refused", token: "A", why: null }).ended, { why: null });
});

test("a finished round is shown from the seat that played it", () => {
  const moved = room({ status: "finished", round: 1, you: null, played: { seats: [], you: 1 } });
  const state = hear(alone(), "A", moved, gameState(9, []));
  assert.deepEqual([state.step.you, select.heldSeats(state)], [1, [1]]);
});

test("rights are read from the server's may, for whoever on the device has them", () => {
  const state = sharedDevice();
  assert.equal(select.identityThatMay(state, "set_door").token, "B");
  assert.ok(!select.may(state, "remove"));
  const offered = hear(state, "A", playing({ seats: [{ may: [] }, { may: ["stand_in"] }] }));
  assert.deepEqual(
    [0, 1].map((seat) => select.mayTarget(offered, "stand_in", seat)),
    [false, true],
  );
});

test("a command is pending through a cut, until its own ref is answered", () => {
  let state = command(command(hear(alone(), "A", room()), "one"), "two");
  state = hear(drop(state), "A", room(), { type: "ok", ref: "two" }, { type: "ok", ref: "other" });
  assert.deepEqual(
    state.pending.map((pending) => pending.command.ref),
    ["one"],
  );
  state = hear(state, "A", { type: "error", ref: "one", reason: "chat_off" });
  assert.deepEqual([state.pending, state.failure.command.text], [[], "hi"]);
});

test("a refusal that a form is waiting for is no failure of the room's", () => {
  const state = hear(command(alone(), "one", true), "A", { type: "error", ref: "one" });
  assert.deepEqual([state.pending, state.failure], [[], null]);
});

test("chat history is not news, a repeat is dropped, and a deleted line goes", () => {
  let state = catchUp(hear(alone(), "A", room(), line(1, "ben"), line(2, "ben")));
  state = hear(state, "A", line(2, "ben"), line(3, "ben"), { type: "chat_removed", ids: [1] });
  assert.deepEqual(
    state.chat.map(({ id, live }) => [id, live]),
    [
      [2, false],
      [3, true],
    ],
  );
});

test("a line that was deleted during a cut goes once the page has caught up", () => {
  const before = catchUp(hear(alone(), "A", room(), line(1, "ben"), line(2, "ben")));
  assert.deepEqual(ids(catchUp(hear(drop(before), "A", room(), line(2, "ben"))).chat), [2]);
});

test("unread chat leaves out what is read, one's own, muted or a reaction", () => {
  const lines = [
    line(1, "ben"),
    line(2, "ben"),
    line(3, "ana"),
    line(4, "cleo"),
    line(5, "ben", "🎉"),
  ];
  const state = hear(alone({ chatRead: 1, muted: ["cleo"] }), "A", room(), ...lines);
  assert.deepEqual(ids(select.unreadChat(state)), [2]);
});

test("a newcomer is told of earlier notices only from the first that is about them", () => {
  const notices = [
    { id: 3, member: "ben" },
    { id: 5, member: "ana" },
  ];
  const unread = (me) => ids(select.unreadNotices(hear(alone(), "A", room({ notices, me }))));
  assert.deepEqual([unread("ana"), unread("cleo")], [[5], []]);
});

test("agreeing covers one round under one set of terms", () => {
  const agreed = hear(alone({ agreedTo: ON_ARRIVAL }), "A", room());
  assert.equal(due(agreed), "ready");
  assert.equal(due(hear(agreed, "A", room({ terms: "timed" }))), null);
  assert.equal(due(hear(agreed, "A", room({ round: 1 }))), null);
  assert.equal(due(hear(agreed, "A", room({ members: [member("ana", null)] }))), null);
});

test("to sit is to be ready only in the first round of fixed seating", () => {
  const dueIn = (more) => due(hear(alone(), "A", room(more)));
  const cases = [{ open_seating: false }, { open_seating: false, round: 1 }, {}];
  assert.deepEqual(cases.map(dueIn), ["ready", null, null]);
});

test("a round starts only on the word of the host, and not without the absent", () => {
  const allReady = room({ may: ["start"], waiting_for: [] });
  assert.equal(due(hear(alone(), "A", allReady)), null);
  const told = alone({ startOn: ON_ARRIVAL });
  assert.equal(due(hear(told, "A", allReady)), "start");
  assert.equal(due(hear(told, "A", { ...allReady, waiting_for: ["ben"] })), null);
});

test("the reducer edits nothing that it is given", () => {
  let state = alone({ agreedTo: ON_ARRIVAL });
  for (const message of [room(), line(2, "ben"), line(1, "ben"), playing(), gameState(1, [0])]) {
    state = hear(frozen(state), "A", frozen(message));
  }
  assert.deepEqual(ids(catchUp(frozen(state)).chat), [1, 2]);
});

test("every subscriber sees every state in order, even if one dispatches", () => {
  const store = new Store(alone());
  const note = (chatRead) => store.dispatch({ type: "noted", local: { chatRead } });
  const seen = [];
  store.subscribe(({ local }) => local.chatRead === 1 && note(2));
  store.subscribe(({ local }) => seen.push(local.chatRead));
  note(1);
  assert.deepEqual(seen, [1, 2]);
});
