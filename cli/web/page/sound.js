// Decides which sounds play. A browser allows none before the first click or key.
import { find } from "./dom.js";
import { dialIn } from "./modem.js";
import { USUAL_TUNE, playTune } from "./music.js";
import { currentGame, currentPage, isPrinted, prefs, watchPrefs } from "./prefs.js";
import { noise, pitchOf, tone } from "./synth.js";

const STRIKE_GAP_S = 0.045;
const MAX_EFFECTS = 5;

const audio = {
    /** @type {AudioContext | null} */
    context: null,
    /** @type {{ tune: Tune, stop: () => void } | null} */
    music: null,
    /** @type {(() => void) | null} */
    hangUp: null,
    mayDial: false,
    lastStrike: 0,
};

/** @type {(notes: number[], gapS: number) => Effect} */
export const jingle = (notes, gapS) => (out, at) =>
    notes.forEach((note, i) => {
        tone(out, {
            at: at + gapS * i,
            hz: pitchOf(note),
            length: 0.6,
            level: 0.14,
            wave: "triangle",
        });
    });

/** @type {(hz: number, count: number, gapS: number) => Effect} */
export const patter = (hz, count, gapS) => (out, at) => {
    for (let i = 0; i < count; i++) noise(out, { at: at + gapS * i, hz, length: 0.09, level: 0.5 });
};

/** @type {(hz: number, toHz: number, length: number) => Effect} */
export const slide = (hz, toHz, length) => (out, at) =>
    tone(out, { at, hz, toHz, length, level: 0.12, wave: "sawtooth" });

/** @type {Record<string, Effect | undefined>} by a line's kind */
const LINE_EFFECTS = { chat: jingle([86], 0), refusal: slide(130, 120, 0.15) };

function effectsOut() {
    return prefs.effects ? audio.context?.destination : undefined;
}

/**
 * On paper there is only the print head.
 * @param {Entry[]} entries that have only just happened
 */
export function playEffects(entries) {
    const out = effectsOut();
    if (!out || isPrinted()) return;
    const effects = entries.flatMap(
        (entry) =>
            (entry.kind === "event"
                ? currentPage()?.sound?.(entry.event)
                : LINE_EFFECTS[entry.kind]) ?? [],
    );
    [...new Set(effects)]
        .slice(-MAX_EFFECTS)
        .forEach((effect, i) => effect(out, out.context.currentTime + 0.18 * i));
}

/** @param {boolean} returns whether the carriage does, after this character */
export function strike(returns) {
    const out = effectsOut();
    const at = out?.context.currentTime ?? 0;
    if (!out || (!returns && at - audio.lastStrike < STRIKE_GAP_S)) return;
    audio.lastStrike = at;
    noise(out, { at, hz: 1800 + 900 * Math.random(), length: 0.03, level: 0.5 });
    tone(out, { at, hz: returns ? 85 : 140, length: returns ? 0.14 : 0.03, level: 0.2 });
}

export function isDialling() {
    return audio.hangUp !== null;
}

/** @param {AudioContext} context */
function dial(context) {
    const line = new GainNode(context);
    line.connect(context.destination);
    const timers = dialIn(line, context.currentTime + 0.05, currentGame?.name ?? "").map(
        ([seconds, words]) =>
            setTimeout(() => {
                find("#dial-phase").textContent = words;
                if (!words) skipDial();
            }, 1000 * seconds),
    );
    find("#dial").hidden = false;
    audio.mayDial = false;
    audio.hangUp = () => {
        timers.forEach(clearTimeout);
        line.disconnect();
        find("#dial").hidden = true;
        audio.hangUp = null;
    };
}

export function skipDial() {
    audio.hangUp?.();
    updateSound();
}

/** Starts and stops whatever the switches now call for. */
function updateSound() {
    const { context } = audio;
    if (!context) return;
    if (!prefs.effects || !isPrinted()) audio.hangUp?.();
    else if (audio.mayDial) dial(context);
    const tune = !prefs.music || isDialling() ? undefined : (currentPage()?.tune?.() ?? USUAL_TUNE);
    if (tune === audio.music?.tune) return;
    audio.music?.stop();
    audio.music = tune ? { tune, stop: playTune(context.destination, tune) } : null;
}

/** Any gesture skips the dial-in, as well as doing what it does. */
function onGesture() {
    if (isDialling()) return skipDial();
    audio.context ??= new AudioContext();
    if (audio.context.state !== "running") audio.context.resume();
    updateSound();
}

/** @param {boolean} live a replay does not dial in, and nor does a page that was reloaded */
export function startSound(live) {
    if (!window.AudioContext) return;
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
        performance.getEntriesByType("navigation")
    );
    audio.mayDial = live && visit?.type !== "reload";
    watchPrefs(updateSound);
    addEventListener("click", onGesture, { capture: true });
    addEventListener(
        "keydown",
        (event) => {
            const counts = event.key.length === 1 || /^(Enter|Arrow)/.test(event.key);
            if (isDialling() || (counts && !event.ctrlKey && !event.metaKey)) onGesture();
        },
        { capture: true },
    );
}
