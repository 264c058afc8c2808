/** Soft synthesised cues. They stay silent when muted, and until the browser lets a page make sound. */

import { prefs } from "./prefs.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let noise;

const PENTATONIC = [0, 2, 4, 7, 9];

/** The pitch of a step up the pentatonic scale from C5, in which no two notes clash. @param {number} step */
const pitch = (step) => 523.25 * 2 ** (Math.floor(step / 5) + PENTATONIC[((step % 5) + 5) % 5] / 12);

/**
 * @param {AudioContext} audio
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The last node of the source's chain.
 * @param {number} delay @param {number} seconds @param {number} volume
 */
function fade(audio, source, output, delay, seconds, volume) {
  const start = audio.currentTime + delay;
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.006);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** A struck bell. @param {AudioContext} audio @param {number} step */
function note(audio, step, delay = 0, seconds = 0.4, volume = 0.06) {
  const source = new OscillatorNode(audio, { frequency: pitch(step) });
  fade(audio, source, source, delay, seconds, volume);
}

/** Card on felt. @param {AudioContext} audio @param {number} frequency */
function brush(audio, frequency, delay = 0, seconds = 0.07, volume = 0.16) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.9 });
  fade(audio, source, source.connect(filter), delay, seconds, volume);
}

/** @param {AudioContext} audio @param {number[]} steps @param {number} gap */
function tune(audio, steps, gap, seconds = 0.5) {
  for (const [index, step] of steps.entries()) note(audio, step, index * gap, seconds);
}

/** @satisfies {Record<string, (audio: AudioContext, step: number) => void>} */
const CUES = {
  move: (audio) => brush(audio, 900),
  draw: (audio) => brush(audio, 2400, 0, 0.11, 0.1),
  home: (audio, step) => note(audio, Math.round(step * 0.6) - 2, 0, 0.3, 0.045),
  undo: (audio) => brush(audio, 500, 0, 0.12),
  refuse: (audio) => note(audio, -8, 0, 0.16, 0.1),
  deal(audio) {
    for (let card = 0; card < 9; card++) brush(audio, 1500 + 90 * card, card * 0.05, 0.06, 0.08);
  },
  win: (audio) => tune(audio, [0, 2, 3, 5, 7, 8, 10], 0.09, 0.9),
  lose: (audio) => tune(audio, [-1, -3, -6], 0.16),
  tick: (audio) => note(audio, -2, 0, 0.18),
  go: (audio) => tune(audio, [0, 3, 5], 0, 0.6),
  finish: (audio) => tune(audio, [3, 5], 0.12),
  chat: (audio) => note(audio, 4, 0, 0.14, 0.035),
  join: (audio) => tune(audio, [0, 2], 0.08, 0.25),
};

/**
 * @param {keyof typeof CUES} cue
 * @param {number} [step] For `home`, the card's rank: the note rises with the foundation.
 */
export function sound(cue, step = 0) {
  if (!prefs.get("sound") || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the audio device can take longer than a frame, and the move must be drawn first.
  setTimeout(() => {
    const audio = wake();
    if (audio) CUES[cue](audio, step);
  });
}

function wake() {
  if (typeof AudioContext === "undefined" || !prefs.get("sound")) return null;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

// Safari starts audio only inside a tap or a key press, and the countdown comes later than any.
for (const gesture of ["click", "touchend", "keyup"]) addEventListener(gesture, wake, { capture: true });
