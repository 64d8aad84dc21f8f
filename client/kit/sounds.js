/** Small synthesised sounds, and their switch. */

import { recall, remember } from "./storage.js";

/**
 * Each is a run of pitches in hertz, and the seconds from one to the next.
 * @type {Record<import("../games/contract.js").Sound, [number[], number]>}
 */
const TUNES = {
  roll: [[190, 260, 170, 230, 150], 0.05],
  step: [[330], 0.04],
  up: [[392, 494, 587, 784], 0.08],
  down: [[523, 415, 330, 247], 0.09],
  capture: [[880, 147, 110, 587, 784], 0.06],
  strike: [[196, 196, 196, 131], 0.1],
  last: [[784, 988, 784, 988, 1319], 0.08],
  card: [[240, 180], 0.03],
  clack: [[620, 310], 0.02],
  mark: [[740], 0.03],
  call: [[659, 880], 0.1],
  turn: [[587, 784], 0.11],
  win: [[523, 659, 784, 1047, 784, 1047], 0.13],
  chat: [[880], 0.07],
};

/** @type {AudioContext | undefined} */
let audio;

export function soundIsOn() {
  return recall("sound", true);
}

/** @param {boolean} on */
export function switchSound(on) {
  remember("sound", on);
  unlock();
}

/** Browsers allow audio to start only within a tap or a key press. */
function unlock() {
  if (!soundIsOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
addEventListener("click", unlock, true);
addEventListener("keydown", unlock, true);

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (audio?.state !== "running" || !soundIsOn()) return;
  const [pitches, gap] = TUNES[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * gap;
    const end = start + gap * 2.5;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
