import { Delve, describeItem } from "./delve.js";
import { html } from "./host.js";
import { spriteIcon } from "./tiles.js";

const { jingle, patter, slide } = karst;
const POSTER_COLOURS = ["#ffaf1f", "#4fb4ff", "#ff8575", "#3fd68c", "#c9a5ff"];

/** @type {Record<string, Effect | undefined>} by an event's kind */
const SOUNDS = {
    walked: patter(380, 2, 0.13),
    struck: patter(900, 1, 0),
    mauled: slide(170, 80, 0.2),
    slew: slide(420, 60, 0.45),
    fell: slide(220, 40, 1),
    took: jingle([81, 86], 0.07),
    prayed: jingle([74, 81, 86], 0.12),
    cleared: jingle([62, 69, 74, 78, 81], 0.11),
    failed: jingle([62, 58, 51, 50], 0.22),
};

karst.register("delve", {
    Renderer: Delve,
    poster(game) {
        const art = /** @type {Art} */ (game.art);
        const icons = art.shapes
            .slice(1, 29)
            .map((_, i) => spriteIcon(art, [i + 1, POSTER_COLOURS[i % POSTER_COLOURS.length]]));
        return html("div", { class: "trove" }, ...icons);
    },
    legend(game) {
        const art = /** @type {Art} */ (game.art);
        return html(
            "div",
            { class: "legend" },
            ...art.legend.map((each) => describeItem(art, each)),
        );
    },
    help: [
        ["Brackets", "mark your own figure, and the bar under each figure is its health."],
        [
            "Arrows",
            "walk, and attack what is in the way. With Shift they attack from afar. A full stop waits.",
        ],
        [
            "Tap",
            "a square to take a step on the way to it, or a monster in reach to attack it. Items names what is carried.",
        ],
        ["Gamepad", "The pad walks, or with X attacks. Y waits. LB and RB pick a key for A."],
    ],
    sound: ({ kind, args: [outcome] }) =>
        SOUNDS[kind === "ended" ? (outcome === 0 ? "cleared" : "failed") : kind],
});
