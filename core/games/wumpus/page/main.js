import { CHIPTUNE } from "./chiptune.js";
import { svg } from "./host.js";
import { Hunt } from "./hunt.js";

const { jingle, patter, slide } = karst;

/** @type {Record<string, Effect | undefined>} by an event's kind */
const SOUNDS = {
    walked: patter(380, 2, 0.13),
    carried: patter(1900, 9, 0.06),
    woken: slide(90, 55, 0.8),
    flew: (out, at) =>
        karst.noise(out, { at, hz: 3200, toHz: 600, length: 0.7, level: 0.5, attack: 0.1 }),
    missed: patter(2800, 3, 0.08),
    won: jingle([62, 69, 74, 78, 81], 0.11),
    lost: jingle([62, 58, 51, 50], 0.22),
};

karst.register("wumpus", {
    Renderer: Hunt,
    playersWord: "Hunters",
    proposal: "a hunt",
    tune: () => (karst.isPrinted() ? CHIPTUNE : undefined),
    poster() {
        const frame = { viewBox: "-160 -100 320 190", "aria-hidden": "true" };
        return svg("svg", frame, svg("use", { href: "#poster" }));
    },
    help: [
        ["Tap", "a room to walk there; or Shoot, then the arrow's rooms, then Loose."],
        ["Esc", "abandons a shot."],
        ["Map", "A badge with a ? marks a room that a warning may have come from."],
        ["Gamepad", "The pad picks a key, A presses it and B goes back."],
    ],
    // An ending's first argument is the outcome, and the first outcome is the good one.
    sound: ({ kind, args }) => SOUNDS[kind === "ended" ? (args[0] === 0 ? "won" : "lost") : kind],
});
