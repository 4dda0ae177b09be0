// Reads the tunes and effects of a game's screen, which docs/viewport.md describes.
import { score } from "./music.js";
import { noise, pitchOf, tone } from "./synth.js";

const WAVES = ["sine", "triangle", "square", "sawtooth", "noise"];
/** A note dies away, so it is given this much more than its own time. */
const RING = 2.2;

/** @typedef {{ wave: string, level: number, steps: string[] }} Voice */

/** @implements {Tune} */
class Piece {
    /** @param {number} stepS */
    constructor(stepS) {
        this.stepS = stepS;
        /** @type {Voice[]} */
        this.voices = [];
    }

    /**
     * @param {AudioNode} out
     * @param {Voice} voice
     * @param {number} step
     * @param {number} at
     */
    strike(out, { wave, level, steps }, step, at) {
        if (!/^[A-G]/.test(steps[step] ?? "")) return;
        const [hz, toHz] = score(steps[step].replace(">", " ")).map(pitchOf);
        let held = 1;
        while (steps[step + held] === "-") held++;
        const sound = { at, hz, toHz, level, length: held * this.stepS * (toHz ? 1 : RING) };
        if (!hz) return;
        if (wave === "noise") noise(out, sound);
        else tone(out, { ...sound, wave: /** @type {OscillatorType} */ (wave) });
    }

    /** @type {Tune["play"]} */
    play(out, step, at) {
        for (const voice of this.voices) this.strike(out, voice, step % voice.steps.length, at);
    }

    /**
     * @param {AudioNode} out
     * @param {number} at
     * @returns {number} the seconds that it lasts
     */
    playOnce(out, at) {
        for (const voice of this.voices)
            voice.steps.forEach((_, step) => this.strike(out, voice, step, at + step * this.stepS));
        return RING * this.stepS * Math.max(0, ...this.voices.map(({ steps }) => steps.length));
    }
}

/** @param {string} text */
export function readSoundtrack(text) {
    /** @type {Map<string, Piece>} */
    const pieces = new Map();
    let piece = new Piece(1);
    for (const line of text.split("\n")) {
        const words = line.split(/[\s|]+/).filter(Boolean);
        if (words.length === 0 || words[0].startsWith("#")) continue;
        if (/^\S/.test(line))
            pieces.set(words[0], (piece = new Piece(Math.max(Number(words[1]) || 0, 10) / 1000)));
        else if (WAVES.includes(words[0]))
            piece.voices.push({
                wave: words[0],
                level: Number(words[1]) / 100 || 0.05,
                steps: words.slice(2),
            });
        else piece.voices.at(-1)?.steps.push(...words);
    }
    return pieces;
}
