// The page's own tune, and the player of tunes.
// Notes go to the audio clock seconds ahead, so a busy page cannot make them stutter.
import { pitchOf, tone } from "./synth.js";

const AHEAD_S = 2.5;
const TOP_UP_MS = 400;
const FADE_S = 0.4; /* in which a tune gains or loses two thirds of its level */

/** @type {Karst["score"]} */
export function score(text) {
    return text.split(/[\s|]+/).map((name) => {
        const semitone =
            "C D EF G A B".indexOf(name[0]) +
            Number(name.includes("#")) -
            Number(name.includes("b"));
        return name === "." ? 0 : 12 * (Number(name.at(-1)) + 1) + semitone;
    });
}

/** In D Phrygian, eight steps to the bar. */
const SLOW_LEAD = score(`D5 . . Eb5 . . D5 . | Bb4 . . . G4 . . . | A4 . Bb4 . C5 . Eb5 . |
    D5 . . . . . . . | G5 . . F5 . . Eb5 . | G4 . Bb4 . Eb5 . D5 . | C5 . . G4 . F4 Eb4 . |
    D4 . . . . . . .`);
const SLOW_CHORDS = ["D2 A2 F3", "Eb2 Bb2 G3", "C2 G2 Eb3", "D2 A2 F3"].map(score);

/** @type {Tune} */
export const USUAL_TUNE = {
    stepS: 0.7,
    play(out, step, at) {
        const lead = SLOW_LEAD[step % SLOW_LEAD.length];
        for (const echo of lead ? [0, 1, 2] : []) {
            const level = 0.09 / 3 ** echo;
            tone(out, {
                at: at + 0.525 * echo,
                hz: pitchOf(lead),
                length: 3,
                level,
                attack: 0.02,
            });
        }
        const chord = SLOW_CHORDS[Math.floor(step / 8) % SLOW_CHORDS.length];
        for (const note of step % 8 === 0 ? chord : []) {
            tone(out, {
                at,
                hz: pitchOf(note),
                length: 14,
                level: 0.06,
                attack: 2,
                wave: "triangle",
            });
        }
    },
};

/**
 * @param {AudioNode} out
 * @param {Tune} tune
 * @returns {() => void} stops it
 */
export function playTune(out, tune) {
    const { context } = out;
    const fader = new GainNode(context, { gain: 0 });
    fader.gain.setTargetAtTime(1, context.currentTime, FADE_S);
    fader.connect(out);
    let [step, at] = [0, 0];
    const topUp = () => {
        at = Math.max(at, context.currentTime + 0.05);
        for (; at < context.currentTime + AHEAD_S; at += tune.stepS) tune.play(fader, step++, at);
    };
    topUp();
    const timer = setInterval(topUp, TOP_UP_MS);
    return () => {
        clearInterval(timer);
        fader.gain.setTargetAtTime(0, context.currentTime, FADE_S);
        setTimeout(() => fader.disconnect(), 1000 * AHEAD_S);
    };
}
