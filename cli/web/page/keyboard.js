// Turns the keyboard and the gamepad into what a Player does.
import { isDialogOpen } from "./dialogs.js";
import { find } from "./dom.js";
import { startGamepad } from "./gamepad.js";

/** @typedef {import("./play.js").Player} Listener */

/** @type {Record<string, Direction | undefined>} */
const ARROW_KEYS = { ArrowUp: "n", ArrowDown: "s", ArrowRight: "e", ArrowLeft: "w" };

/** The numbers that core/karst_ui.h gives to keys. */
const ARROW_CODES = { n: -64, s: -63, e: -62, w: -61 };
const SHIFTED = 4;
/** @type {Record<string, number | undefined>} */
const KEY_CODES = { Enter: 10, Escape: 27, Backspace: 127, Home: -56, End: -55, Delete: -54 };

/**
 * @param {string} key as a KeyboardEvent names it
 * @returns {number} 0 if karst has no such key
 */
export function keyCode(key, shifted = false) {
    const direction = ARROW_KEYS[key];
    if (direction) return ARROW_CODES[direction] + (shifted ? SHIFTED : 0);
    return ([...key].length === 1 ? key.codePointAt(0) : KEY_CODES[key]) ?? 0;
}

/**
 * Every key counts, however fast they come, but one that is held down waits for its answer.
 * @param {Listener} player
 * @param {KeyboardEvent} event
 * @returns {boolean} false if it is not for the game
 */
function sendKey(player, { key, shiftKey, repeat, target }) {
    const pressesButton = target instanceof HTMLButtonElement && ["Enter", " "].includes(key);
    const code = keyCode(key, shiftKey);
    if (!code || pressesButton || target === player.input || key === "/") return false;
    if (repeat) player.press({ key: code });
    else player.send({ key: code });
    return true;
}

/**
 * @param {Listener} player
 * @param {KeyboardEvent} event
 */
function onKey(player, event) {
    const { key, target, repeat } = event;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (repeat && key === "Enter") return event.preventDefault();
    if (isDialogOpen() || find("#panes").hidden || isShortcut) return;
    const isFree = !player.input.value && target !== player.pane.log.element;
    const isArrow = isFree && key in ARROW_KEYS;
    if (player.sendsKeys() && sendKey(player, event)) {
        event.preventDefault();
    } else if (repeat && (isArrow || (isFree && key === "."))) {
        event.preventDefault();
    } else if (isArrow) {
        if (player.steer(keyCode(key, event.shiftKey))) event.preventDefault();
    } else if (isFree && key === "." && player.rest()) {
        event.preventDefault();
    } else if (key === "Escape") {
        player.input.value = "";
        if (player.sendsKeys()) player.input.blur();
        player.cancel();
    } else if (key.length === 1 && key !== " ") {
        player.input.focus();
    }
}

/** @param {Listener} player */
export function startKeys(player) {
    addEventListener("keydown", (event) => onKey(player, event));
    startGamepad({
        steer: (direction, shifted) =>
            player.steer(ARROW_CODES[direction] + (shifted ? SHIFTED : 0)),
        back: () => player.back(),
        rest: () => player.rest(),
    });
}
