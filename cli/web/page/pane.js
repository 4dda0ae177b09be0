// One game on the page: its picture, its transcript and its keys. Two replays have a pane each.
import { Art } from "./bitmaps.js";
import { CanvasRenderer } from "./canvas.js";
import { find, html } from "./dom.js";
import { Log } from "./log.js";
import { gamePages, isPrinted, watchPrefs } from "./prefs.js";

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
        /** @type {Map<number, Art>} each bitmap that karst has sent */
        this.bitmaps = new Map();
        this.drawn = "";
        this.part("console").hidden = !play;
        this.fillsScreen = false;
        this.part("notices").onclick = () => this.part("notices").replaceChildren();
        watchPrefs(() => {
            this.fill();
            this.renderer?.redraw?.();
        });
    }

    /** A party by turns needs its transcript, and a printed skin has nothing else. */
    fill() {
        const isAlone = this.part("party").hidden || this.element.matches(".real-time");
        this.element.classList.toggle("filled", this.fillsScreen && isAlone && !isPrinted());
    }

    /** @param {string} name */
    part(name) {
        return find(`.${name}`, this.element);
    }

    /** @param {Bitmap[]} bitmaps */
    addBitmaps(bitmaps) {
        for (const bitmap of bitmaps) this.bitmaps.set(bitmap.number, new Art(bitmap));
    }

    /** @param {Bitmap[]} bitmaps a replay's clip has all that it needs */
    replaceBitmaps(bitmaps) {
        this.bitmaps.clear();
        this.addBitmaps(bitmaps);
    }

    /** Forgets the last picture. */
    reset() {
        this.renderer = null;
        this.drawn = "";
        this.fillsScreen = false;
        // A fresh element has none of the last renderer's listeners.
        for (const part of ["stage", "facts", "game-keys"].map((name) => this.part(name))) {
            part.replaceWith(html("div", { class: part.className }));
        }
        this.element.dataset.shownBy = "";
        this.element.classList.remove("pictured", "filled");
        document.documentElement.classList.remove("with-viewport");
    }

    /**
     * @param {Scene} scene
     * @param {Game} game
     * @param {GameEvent[]} events
     */
    draw(scene, game, events) {
        const drawn = JSON.stringify(scene);
        if (drawn === this.drawn) return;
        this.drawn = drawn;
        const [stage, facts, keys] = ["stage", "facts", "game-keys"].map((name) => this.part(name));
        const [slots, page] = [{ stage, facts, keys }, gamePages.get(game.name)];
        if (scene.picture && game.shown_by === "canvas") {
            this.renderer ??= new CanvasRenderer(slots, this.bitmaps, this.play !== null);
        } else if (scene.picture && page) {
            this.renderer ??= new page.Renderer(slots, game, this.play);
        }
        this.element.dataset.shownBy = this.renderer ? game.shown_by : "transcript";
        this.element.classList.toggle("pictured", this.renderer !== null);
        this.element.classList.toggle("real-time", game.tick_hz > 0);
        this.fillsScreen = game.fills_screen && this.renderer !== null;
        this.fill();
        if (scene.picture) this.renderer?.draw(scene, game, events);
    }
}
