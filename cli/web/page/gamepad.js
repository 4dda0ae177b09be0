// A gamepad in the standard layout. It moves the keyboard's focus and presses what that is on,
// except where a game takes the directions for itself.
import { isDialogOpen } from "./dialogs.js";
import { toggleSound } from "./prefs.js";
import { onGesture } from "./sound.js";

/**
 * @typedef {object} PadActions
 * @property {(direction: Direction, shifted: boolean) => boolean} steer false if it has no use for it
 * @property {() => void} back
 * @property {() => void} [rest]
 * @property {(name: string, isDown: boolean) => boolean} [hold] gets a button first; true if it is used
 */

const PAD_BUTTONS = { a: 0, b: 1, x: 2, y: 3, lb: 4, rb: 5, start: 9, n: 12, s: 13, w: 14, e: 15 };
const STICK_PUSHED = 0.6;

/** @param {Gamepad} pad */
function heldOn({ buttons, axes: [x, y] }) {
    const held = Object.entries(PAD_BUTTONS).flatMap(([name, i]) =>
        buttons[i]?.pressed ? name : [],
    );
    if (Math.abs(x) > Math.max(STICK_PUSHED, Math.abs(y))) held.push(x > 0 ? "e" : "w");
    else if (Math.abs(y) > STICK_PUSHED) held.push(y > 0 ? "s" : "n");
    return held;
}

/** @param {1 | -1} step */
function moveFocus(step) {
    const scope = isDialogOpen()
        ? "#dialog"
        : document.querySelector("#welcome:not([hidden])")
          ? "#welcome"
          : "body";
    const all = document.querySelectorAll(`${scope} :is(button:enabled, [type=radio])`);
    const controls = /** @type {HTMLElement[]} */ ([...all]).filter((each) => each.offsetParent);
    const place = controls.findIndex((each) => each === document.activeElement);
    const first = Math.max(
        0,
        controls.findIndex((each) => !each.closest("#bar, .facts")),
    );
    controls.at(place < 0 ? first : (place + step) % controls.length)?.focus();
}

/**
 * @param {string} name
 * @param {boolean} shifted
 * @param {PadActions} actions
 */
function padPressed(name, shifted, actions) {
    const focused = document.activeElement;
    document.documentElement.classList.add("gamepad");
    if (name === "start") {
        toggleSound();
        onGesture();
    } else if (name === "a") {
        if (focused instanceof HTMLElement && focused.matches("button, [type=radio]"))
            focused.click();
        else moveFocus(1);
    } else if (name === "b") {
        actions.back();
    } else if (name === "y") {
        actions.rest?.();
    } else if (name === "lb" || name === "rb") {
        moveFocus(name === "rb" ? 1 : -1);
    } else if (name !== "x") {
        const direction = /** @type {Direction} */ (name);
        if (isDialogOpen() || !actions.steer(direction, shifted))
            moveFocus("se".includes(name) ? 1 : -1);
    }
}

/**
 * A button acts once when it goes down, however long it is held.
 * @param {PadActions} actions
 */
export function startGamepad(actions) {
    /** @type {string[]} */
    let before = [];
    const look = () => {
        const held = navigator.getGamepads().flatMap((pad) => (pad ? heldOn(pad) : []));
        for (const name of new Set(held)) {
            if (!before.includes(name) && !actions.hold?.(name, true))
                padPressed(name, held.includes("x"), actions);
        }
        for (const name of before) if (!held.includes(name)) actions.hold?.(name, false);
        before = held;
        requestAnimationFrame(look);
    };
    addEventListener("gamepadconnected", look, { once: true });
}
