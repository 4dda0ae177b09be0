// One game on the page: its picture, its transcript and its keys. Two replays have a pane each.
import { Delve } from "./delve.js";
import { find } from "./dom.js";
import { Hunt } from "./hunt.js";
import { Log } from "./log.js";
import { watchPrefs } from "./prefs.js";

export class Pane {
    /** @param {((line: string) => void) | null} play null in a replay */
    constructor(play) {
        const template = /** @type {HTMLTemplateElement} */ (find("#pane"));
        this.element = /** @type {HTMLElement} */ (find(".pane", template.content).cloneNode(true));
        find("#panes").append(this.element);
        this.play = play;
        this.log = new Log(this.part("log"));
        /** @type {Renderer | null} */
        this.renderer = null;
        this.drawn = "";
        this.part("console").hidden = !play;
        watchPrefs(() => this.renderer?.cancel?.());
    }

    /** @param {string} name */
    part(name) {
        return find(`.${name}`, this.element);
    }

    /** Forgets the last game's picture. */
    reset() {
        this.renderer = null;
        this.drawn = "";
        for (const name of ["stage", "facts", "game-keys"]) this.part(name).replaceChildren();
        this.element.classList.add("words-only");
    }

    /**
     * A game that has no renderer is left with its transcript and the line to type on.
     * @param {Scene} scene
     * @param {Game} game
     * @param {GameEvent[]} events
     */
    draw(scene, game, events) {
        const drawn = JSON.stringify(scene);
        if (drawn === this.drawn) return;
        this.drawn = drawn;
        const kind = scene.picture && { wumpus: Hunt, delve: Delve }[game.name];
        this.element.classList.toggle("words-only", !kind);
        if (!kind) return;
        const [stage, facts, keys] = ["stage", "facts", "game-keys"].map((name) => this.part(name));
        this.renderer ??= new kind({ stage, facts, keys }, game, this.play);
        this.renderer.draw(scene, game, events);
    }
}
