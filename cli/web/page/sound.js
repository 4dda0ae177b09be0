// Decides which sounds play. A browser allows none before the first click or key.
import { find, wasReloaded } from "./dom.js";
import { dialIn } from "./modem.js";
import { USUAL_TUNE, playTune } from "./music.js";
import { currentGame, currentPage, isPrinted, prefs, watchPrefs } from "./prefs.js";
import { readSoundtrack } from "./soundtrack.js";
import { noise, pitchOf, tone } from "./synth.js";

const STRIKE_GAP_S = 0.045;
const MAX_EFFECTS = 5;
const MAX_COPIES = 4;

const audio = {
    /** @type {AudioContext | null} */
    context: null,
    /** @type {{ tune: Tune, stop: () => void } | null} */
    music: null,
    /** @type {(() => void) | null} */
    hangUp: null,
    mayDial: false,
    lastStrike: 0,
    /** The game's own sounds, what they were read from, and the tune that its picture names. */
    pieces: /** @type {ReturnType<typeof readSoundtrack>} */ (new Map()),
    piecesText: "",
    /** @type {string | null} */
    tuneName: null,
    /** @type {Map<string, GainNode[]>} the copies of each effect that are sounding, oldest first */
    copies: new Map(),
};

/** @param {string | null} name */
function pieceNamed(name) {
    const text = currentGame?.sounds ?? "";
    if (text !== audio.piecesText)
        Object.assign(audio, { pieces: readSoundtrack(text), piecesText: text });
    return audio.pieces.get(name ?? "");
}

/** @param {string} name */
export function playNamedEffect(name) {
    const [out, piece] = [effectsOut(), pieceNamed(name)];
    if (!out || !piece) return;
    const [copy, copies] = [new GainNode(out.context), audio.copies.get(name) ?? []];
    const end = (/** @type {GainNode} */ each) => {
        each.disconnect();
        if (copies.includes(each)) copies.splice(copies.indexOf(each), 1);
    };
    if (copies.length === MAX_COPIES) end(copies[0]);
    audio.copies.set(name, copies);
    copies.push(copy);
    copy.connect(out);
    setTimeout(() => end(copy), 1000 * piece.playOnce(copy, out.context.currentTime));
}

/** @param {string | null} name */
export function setNamedTune(name) {
    if (name === audio.tuneName) return;
    audio.tuneName = name;
    updateSound();
}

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
    const own = currentGame?.sounds
        ? pieceNamed(audio.tuneName)
        : (currentPage()?.tune?.() ?? USUAL_TUNE);
    const tune = !prefs.music || isDialling() ? undefined : own;
    if (tune === audio.music?.tune) return;
    audio.music?.stop();
    audio.music = tune ? { tune, stop: playTune(context.destination, tune) } : null;
}

/** Any gesture skips the dial-in, as well as doing what it does. */
export function onGesture() {
    if (isDialling()) return skipDial();
    audio.context ??= new AudioContext();
    if (audio.context.state !== "running") audio.context.resume();
    updateSound();
}

/** @param {boolean} live a replay does not dial in, and nor does a page that was reloaded */
export function startSound(live) {
    if (!window.AudioContext) return;
    audio.mayDial = live && !wasReloaded();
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
