// Ignores the taps that a player did not mean, on every screen and in every game:
//
// - the second of a double tap, which karst may have had time to answer the first of;
// - one on a control that has just changed under the finger, until the finger pauses;
// - one on a control that changes while the finger is down;
// - a second Enter, if the first took its button away.

const DOUBLE_TAP_MS = 300;
const SETTLE_MS = 500;
const SAME_SPOT_PX = 30;
const CONTROLS = "button, input, [data-line], [data-key], [data-act]";
/** These play no move, and people mean to tap them quickly. */
const REPEATABLE = "#bar, #transport";

/**
 * What a tap at a point says that it does; "" if there is no control.
 * @param {Point} point
 */
function meaningAt({ x, y }) {
    const control = document.elementFromPoint(x, y)?.closest(CONTROLS);
    if (!(control instanceof HTMLElement || control instanceof SVGElement)) return "";
    const label = control.ariaLabel ?? control.getAttribute("title") ?? control.textContent;
    return JSON.stringify([control.dataset, label]);
}

export function guardTaps() {
    /** The last tap that counted: what was under it then and now, and when its spot was last busy. */
    let last = { x: NaN, y: NaN, meant: "", shown: "", at: 0, busyAt: 0 };
    /** @type {(Point & { meant: string, isSlip: boolean }) | null} */
    let down = null;
    /** @type {{ button: HTMLElement, at: number } | null} the last that the keyboard pressed */
    let entered = null;

    const watch = () => {
        const shown = Number.isNaN(last.x) ? "" : meaningAt(last);
        if (shown !== last.shown) last.busyAt = Math.max(last.busyAt, performance.now());
        last.shown = shown;
    };
    const onPointerDown = (/** @type {PointerEvent} */ { x, y, timeStamp: at, target }) => {
        // In real time a button acts as it goes down, and quick taps are meant.
        if (target instanceof Element && target.closest(".real-time [data-key]")) {
            [last.x, down] = [NaN, null];
            return;
        }
        const meant = meaningAt({ x, y });
        const isNear = Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
        const repeats = target instanceof Element && target.closest(REPEATABLE);
        const isDouble = !repeats && at - last.at < DOUBLE_TAP_MS;
        const isChanged = last.shown !== last.meant && at - last.busyAt < SETTLE_MS;
        down = { x, y, meant, isSlip: isNear && (isDouble || (isChanged && !repeats)) };
        if (down.isSlip) last.busyAt = at;
        else last = { x, y, meant, shown: meant, at, busyAt: at };
    };
    const isSlip = (/** @type {MouseEvent} */ { detail: byPointer, target, timeStamp: at }) => {
        if (byPointer) return down !== null && (down.isSlip || meaningAt(down) !== down.meant);
        if (entered && !entered.button.offsetParent && at - entered.at < DOUBLE_TAP_MS) return true;
        entered = target instanceof HTMLButtonElement ? { button: target, at } : null;
        return false;
    };
    const onClick = (/** @type {MouseEvent} */ event) => {
        if (event.isTrusted && isSlip(event)) {
            event.stopPropagation();
            event.preventDefault();
        }
        down = null;
    };
    const onKeyDown = (/** @type {KeyboardEvent} */ { key }) => {
        last.x = NaN;
        if (key !== "Enter" && key !== " ") entered = null;
    };

    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(watch).observe(document.body, everything);
    addEventListener("pointerdown", onPointerDown, { capture: true });
    addEventListener("click", onClick, { capture: true });
    addEventListener("keydown", onKeyDown, { capture: true });
}
