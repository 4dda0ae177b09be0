// Turns the keyboard and the gamepad into what a Player does.
import { isDialogOpen } from "./dialogs.js";
import { find } from "./dom.js";
import { startGamepad } from "./gamepad.js";
import { currentGame } from "./prefs.js";

/** @typedef {import("./play.js").Player} Listener */

/** @type {Record<string, Direction | undefined>} */
const ARROW_KEYS = { ArrowUp: "n", ArrowDown: "s", ArrowRight: "e", ArrowLeft: "w" };

/** The numbers that core/karst_ui.h gives to keys. */
const ARROW_CODES = { n: -64, s: -63, e: -62, w: -61 };
const SHIFTED = 4;
const MENU_CODE = -50;
/** @type {Record<string, number | undefined>} */
const KEY_CODES = {
    Enter: 10,
    Escape: 27,
    Backspace: 127,
    Home: -56,
    End: -55,
    Delete: -54,
    PageUp: -53,
    PageDown: -52,
    Clear: -51,
};
/** What the number pad's 1 to 9 are without Num Lock. */
const PAD_KEYS = "End ArrowDown PageDown ArrowLeft Clear ArrowRight Home ArrowUp PageUp".split(" ");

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
 * @param {KeyboardEvent} event
 * @returns {number} 0 if the key is not for the game's key()
 */
function gameCode({ key, code, shiftKey, ctrlKey }) {
    if (ctrlKey)
        return key.length === 1 && currentGame?.control_keys.includes(key) ? keyCode(key) % 32 : 0;
    if (!currentGame?.fills_screen) return key.startsWith("Page") ? 0 : keyCode(key, shiftKey);
    return keyCode(PAD_KEYS[Number(/^Numpad(\d)/.exec(code)?.[1]) - 1] ?? key, shiftKey);
}

/**
 * Every key counts, however fast they come, but one that is held down waits for its answer.
 * @param {Listener} player
 * @param {KeyboardEvent} event
 * @returns {boolean} false if it is not for the game
 */
function sendKey(player, event) {
    const { key, repeat, target } = event;
    // No takes the focus by itself, and the key may be typed ahead of a question long answered.
    const isOnButton = target instanceof HTMLButtonElement && !target.matches(".decline");
    const pressesButton = isOnButton && ["Enter", " "].includes(key);
    const code = gameCode(event);
    if (!code || pressesButton || target === player.input || key === "/") return false;
    if (player.heldKeys.isOn()) player.heldKeys.press(event.code, code);
    else if (repeat) player.press({ key: code });
    else player.send({ key: code });
    return true;
}

/**
 * @param {Listener} player
 * @param {KeyboardEvent} event
 */
function onKey(player, event) {
    const { key, target, repeat } = event;
    const isShortcut = (event.ctrlKey && !gameCode(event)) || event.metaKey || event.altKey;
    if (repeat && key === "Enter") return event.preventDefault();
    // As at the terminal, y agrees and any other key of the game's declines.
    const answers = player.asking && player.sendsKeys() && !isShortcut && !repeat;
    if (answers && sendKey(player, event)) return event.preventDefault();
    if (isDialogOpen() || find("#panes").hidden || player.state?.welcome || isShortcut) return;
    // The line opens at once, or the first letters of chat would be taken for moves.
    if (
        key === "Enter" &&
        target === document.body &&
        player.isInRealTime() &&
        player.state?.party
    ) {
        player.input.focus();
        return event.preventDefault();
    }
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

/**
 * In real time a gamepad's buttons are keys, which are held and let go.
 * @param {Listener} player
 * @param {string} name
 * @param {boolean} isDown
 */
function holdButton(player, name, isDown) {
    const key = { ...ARROW_CODES, a: keyCode(" "), b: keyCode("Escape"), y: MENU_CODE }[name];
    if (!isDown) player.heldKeys.release(`pad ${name}`);
    if (!isDown || !player.isInRealTime()) return false;
    if (name === "x") player.input.focus();
    else if (name === "b" && document.activeElement === player.input) player.input.blur();
    else if (key) player.heldKeys.press(`pad ${name}`, key);
    return name === "x" || Boolean(key);
}

/** @param {Listener} player */
export function startKeys(player) {
    addEventListener("keydown", (event) => onKey(player, event));
    startGamepad({
        steer: (direction, shifted) =>
            player.steer(ARROW_CODES[direction] + (shifted ? SHIFTED : 0)),
        back: () => player.back(),
        rest: () => player.rest(),
        hold: (name, isDown) => holdButton(player, name, isDown),
    });
}
