// One patch of a viewport's scenery. Its ground is painted once for each beat of the animation.
import { unpackFigures } from "./bitmaps.js";
import { html } from "./dom.js";

export const LAYER = { ground: 0, standing: 1, overhead: 2, fixed: 3 };
const BEATS = 4;

export class Patch {
    /**
     * @param {string} packed
     * @param {Map<number, import("./bitmaps.js").Art>} bitmaps
     */
    constructor(packed, bitmaps) {
        const figures = unpackFigures(packed);
        this.bitmaps = new Map(figures.map(({ bitmap }) => [bitmap, bitmaps.get(bitmap)]));
        this.ground = figures.filter((each) => each.layer === LAYER.ground);
        this.props = figures.filter((each) => each.layer !== LAYER.ground);
        this.x = Math.min(...this.ground.map(({ x, left }) => x + left));
        this.y = Math.min(...this.ground.map(({ y, top }) => y + top));
        this.width =
            Math.max(...this.ground.map(({ x, left, width }) => x + left + width)) - this.x;
        this.height =
            Math.max(...this.ground.map(({ y, top, height }) => y + top + height)) - this.y;
        this.moves = this.ground.some((each) => (bitmaps.get(each.bitmap)?.frames ?? 1) > 1);
        /** @type {HTMLCanvasElement[]} by beat */
        this.painted = [];
    }

    /** @param {number} beat */
    paint(beat) {
        const canvas = html("canvas", { width: this.width, height: this.height });
        const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        context.imageSmoothingEnabled = false;
        for (const figure of this.ground) {
            const foot = { x: figure.x - this.x, y: figure.y - this.y };
            this.bitmaps.get(figure.bitmap)?.draw(context, beat, figure, foot);
        }
        return canvas;
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {number} beat
     * @param {Point} corner of the world, at the context's top left
     */
    drawGround(context, beat, corner) {
        const [x, y, { width, height }] = [this.x - corner.x, this.y - corner.y, context.canvas];
        if (!(x < width && y < height && x + this.width > 0 && y + this.height > 0)) return;
        const phase = this.moves ? beat % BEATS : 0;
        context.drawImage((this.painted[phase] ??= this.paint(phase)), x, y);
    }
}
