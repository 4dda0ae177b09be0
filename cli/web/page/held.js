// In real time a game hears when a key or a button is let go, as well as when it is pressed.
import { keyAt } from "./canvas.js";
import { hit } from "./dom.js";

export class HeldKeys {
    /** @param {import("./play.js").Player} player */
    constructor(player) {
        this.player = player;
        /** @type {Map<string | number, number>} the game's key, by what holds it down */
        this.held = new Map();
    }

    start() {
        addEventListener("keyup", ({ code }) => this.release(code));
        for (const name of /** @type {const} */ (["pointerup", "pointercancel"]))
            addEventListener(name, ({ pointerId }) => this.release(pointerId));
        const releaseAll = () => [...this.held.keys()].forEach((by) => this.release(by));
        for (const name of ["blur", "visibilitychange"]) addEventListener(name, releaseAll);
        // Enter and Space are the game's, so no button that was clicked may keep the keyboard.
        addEventListener(
            "click",
            ({ detail, target }) => {
                if (this.isOn() && detail && target instanceof Element)
                    target.closest("button")?.blur();
            },
            { capture: true },
        );
        const { element } = this.player.pane;
        element.addEventListener("pointerdown", (event) => {
            if (!this.isOn() || !hit(event, "key")) return;
            event.preventDefault();
            this.player.input.blur();
            this.press(event.pointerId, keyAt(event));
        });
        element.addEventListener("contextmenu", (event) => {
            if (this.isOn() && hit(event, "key")) event.preventDefault();
        });
    }

    isOn() {
        return Boolean(this.player.state?.game?.tick_hz);
    }

    /**
     * @param {string | number} by a key's code or a pointer's number
     * @param {number} key
     */
    press(by, key) {
        if (this.held.has(by)) return;
        this.held.set(by, key);
        this.player.send({ key });
    }

    /** @param {string | number} by */
    release(by) {
        const key = this.held.get(by);
        this.held.delete(by);
        if (key !== undefined) this.player.connection.post("key_up", { key });
    }
}
