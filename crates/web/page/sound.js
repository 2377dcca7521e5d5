// Quiet sounds, made as they are needed, and the button that turns them off.

import { byId } from "./dom.js";

const SETTING = "nply:sound";
const VOLUME = 0.07;
/** Each note's pitch in hertz, and when it begins and how long it lasts in seconds. */
const SOUNDS = {
  move: [[330, 0, 0.07]],
  refusal: [[150, 0, 0.12]],
  win: [
    [523, 0.2, 0.2],
    [659, 0.32, 0.2],
    [784, 0.44, 0.45],
  ],
  end: [
    [392, 0.2, 0.25],
    [330, 0.38, 0.45],
  ],
};

let isOn = true;
/** @type {AudioContext | null} */
let context = null;

export function offerSound() {
  const read = () => {
    try {
      isOn = localStorage.getItem(SETTING) !== "off";
    } catch {
      // With no storage, the choice lasts as long as the page.
    }
    byId("sound").ariaPressed = String(isOn);
  };
  byId("sound").onclick = () => {
    isOn = !isOn;
    byId("sound").ariaPressed = String(isOn);
    wake();
    sound("move");
    try {
      localStorage.setItem(SETTING, isOn ? "on" : "off");
    } catch {
      // As above.
    }
  };
  read();
  addEventListener("storage", ({ key }) => key === SETTING && read());
  for (const kind of ["pointerup", "keydown"]) addEventListener(kind, wake, { capture: true });
}

/** A browser allows sound only after a click or a key. */
function wake() {
  if (!isOn || !("AudioContext" in window)) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => null);
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!isOn || !context || document.hidden) return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const [tone, loudness, start] = [context.createOscillator(), context.createGain(), context.currentTime + delay];
    [tone.type, tone.frequency.value] = ["triangle", frequency];
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    loudness.gain.exponentialRampToValueAtTime(VOLUME / 100, start + length);
    tone.connect(loudness).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
