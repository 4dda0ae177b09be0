// Shows a picture's viewport: see core/karst_ui.h. karst sends where everything is once a turn, and
// this draws the way there at the display's own rate.
import { unpackFigures } from "./bitmaps.js";
import { button, html, prefersReducedMotion, refill } from "./dom.js";
import { Glide } from "./glide.js";
import { Labels } from "./labels.js";
import { LAYER, Patch } from "./scenery.js";

const BEAT_MS = 250;
/** A little longer than the wait for the next picture, which may come late. */
const GLIDE_TURNS = 1.3;
const SLOWEST_GLIDE_MS = 160;
/** Whatever moves further than this between two pictures has not walked there. */
const JUMP_PX = 96;
const CAMERA = -1;

/** @type {(a: Figure, b: Figure) => number} */
const byDepth = (a, b) => a.layer - b.layer || (a.layer === LAYER.standing ? a.y - b.y : 0);

export class ViewportView {
    /**
     * @param {HTMLElement} stage
     * @param {Map<number, import("./bitmaps.js").Art>} bitmaps
     * @param {boolean} isLive a replay was drawn for another size, and is scaled to fit
     */
    constructor(stage, bitmaps, isLive) {
        this.bitmaps = bitmaps;
        this.isLive = isLive;
        this.canvas = html("canvas", { role: "img" });
        this.context = /** @type {CanvasRenderingContext2D} */ (
            this.canvas.getContext("2d", { alpha: false })
        );
        this.labels = new Labels();
        this.buttons = html("div");
        this.element = html(
            "div",
            { class: "viewport" },
            this.canvas,
            this.labels.element,
            this.buttons,
        );
        /** @type {Viewport | null} */
        this.viewport = null;
        /** @type {Map<string, Patch>} */
        this.patches = new Map();
        /** @type {Map<number, Glide>} by a figure's id */
        this.glides = new Map();
        /** @type {Figure[]} all but the scenery's ground, from the back to the front */
        this.figures = [];
        this.corner = { x: 0, y: 0 };
        this.room = { width: stage.clientWidth, height: stage.clientHeight };
        this.zoom = 1;
        this.laidOut = "";
        this.request = 0;
        /** Whether there is anything new to paint, and the beat of the animation that was. */
        this.isStale = false;
        this.beat = 0;
        this.canvas.onpointerdown = (event) => this.aim(event);
        new ResizeObserver(([{ contentRect }]) => {
            this.room = contentRect;
            if (this.viewport) this.update(this.viewport, 0);
        }).observe(stage);
    }

    /**
     * Gives the canvas the key of the square that is tapped, just before the page reads it.
     * @param {PointerEvent} event
     */
    aim({ offsetX, offsetY }) {
        const [key, stride, across, down] = this.viewport?.taps ?? [0, 0, 0, 0];
        if (!key || !across || !down || !this.isLive) return;
        const column = Math.max(0, Math.floor((this.corner.x + offsetX / this.zoom) / across));
        const row = Math.max(0, Math.floor((this.corner.y + offsetY / this.zoom) / down));
        this.canvas.dataset.key = String(key + row * stride + Math.min(column, stride - 1));
    }

    /** @param {Viewport} viewport */
    layOut({ scale, shown: [, , width, height], buttons }) {
        const fit = Math.min(this.room.width / width, this.room.height / height);
        const zoom = this.isLive ? scale : fit;
        const laidOut = JSON.stringify([zoom, width, height, buttons]);
        if (laidOut === this.laidOut) return;
        if (zoom !== this.zoom) this.labels.clear();
        [this.laidOut, this.zoom] = [laidOut, zoom];
        Object.assign(this.canvas, { width, height });
        this.context.imageSmoothingEnabled = false;
        this.element.style.cssText = `width: ${width * zoom}px; height: ${height * zoom}px; --zoom: ${zoom}`;
        const placed = buttons.map(([rect, key, label]) => {
            const element = button({ "data-key": key, "aria-label": label, title: label });
            const [left, top, across, down] = rect.map((length) => `${length * zoom}px`);
            Object.assign(element.style, { left, top, width: across, height: down });
            return element;
        });
        refill(this.buttons, ...(this.isLive ? placed : []));
    }

    /**
     * @param {(Point & { id: number })[]} places
     * @param {number} ms
     */
    glide(places, ms) {
        const [before, nowMs] = [this.glides, performance.now()];
        this.glides = new Map();
        for (const { id, x, y } of places) {
            if (this.glides.has(id)) continue;
            const last = before.get(id);
            const jumps = !last || Math.hypot(x - last.to.x, y - last.to.y) > JUMP_PX;
            const glide = jumps ? new Glide({ x, y }) : last;
            glide.moveTo({ x, y }, nowMs, ms);
            this.glides.set(id, glide);
        }
    }

    /**
     * @param {Viewport} viewport
     * @param {number} turnsASecond 0 in a game by turns
     */
    update(viewport, turnsASecond) {
        const [known, [x, y]] = [this.patches, viewport.shown];
        this.viewport = viewport;
        this.isStale = true;
        this.layOut(viewport);
        this.patches = new Map(
            viewport.patches.map((each) => [
                each,
                known.get(each) ?? new Patch(each, this.bitmaps),
            ]),
        );
        const moving = unpackFigures(viewport.figures);
        const props = [...this.patches.values()].flatMap((patch) => patch.props);
        this.figures = [...props, ...moving].sort(byDepth);
        const glideMs = Math.min((1000 * GLIDE_TURNS) / turnsASecond, SLOWEST_GLIDE_MS);
        this.glide([{ id: CAMERA, x, y }, ...moving], glideMs);
        this.labels.update(viewport.labels);
        this.request ||= requestAnimationFrame(() => this.animate());
    }

    animate() {
        this.request = this.element.isConnected ? requestAnimationFrame(() => this.animate()) : 0;
        const nowMs = performance.now();
        const beat = prefersReducedMotion() ? 0 : Math.floor(nowMs / BEAT_MS);
        if (!this.isStale && beat === this.beat) return;
        this.beat = beat;
        this.isStale = [...this.glides.values()].some((each) => nowMs < each.beganMs + each.ms);
        this.paint(nowMs, beat);
    }

    /**
     * @param {number} nowMs
     * @param {number} beat
     */
    paint(nowMs, beat) {
        const { context, canvas, zoom } = this;
        const camera = this.glides.get(CAMERA)?.at(nowMs) ?? this.corner;
        const corner = (this.corner = { x: Math.round(camera.x), y: Math.round(camera.y) });
        /**
         * What glides with the camera must not shiver, so the two are rounded together.
         * @type {(id: number, point: Point, isFixed: boolean) => Point}
         */
        const onScreen = (id, point, isFixed) => {
            const glided = id ? this.glides.get(id)?.at(nowMs) : undefined;
            const from = isFixed ? { x: 0, y: 0 } : glided ? camera : corner;
            const { x, y } = glided ?? point;
            return { x: Math.round(x - from.x), y: Math.round(y - from.y) };
        };
        context.fillRect(0, 0, canvas.width, canvas.height);
        for (const patch of this.patches.values()) patch.drawGround(context, beat, corner);
        for (const figure of this.figures) {
            const foot = onScreen(figure.id, figure, figure.layer === LAYER.fixed);
            const [x, y] = [foot.x + figure.left, foot.y + figure.top];
            if (x < canvas.width && y < canvas.height && x > -figure.width && y > -figure.height)
                this.bitmaps.get(figure.bitmap)?.draw(context, beat, figure, foot);
        }
        this.labels.place(([, isFixed, x, y, top, , id]) => {
            const point = onScreen(id, { x, y }, isFixed);
            return { x: point.x * zoom, y: (point.y + top) * zoom };
        }, canvas.width * zoom);
    }
}
