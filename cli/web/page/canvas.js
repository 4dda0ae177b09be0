// Shows a game that has no script, from the canvas that it drew: see core/karst_ui.h.
import { Art } from "./bitmaps.js";
import { button, hit, html, prefersReducedMotion, refill, svg } from "./dom.js";
import { Glide } from "./glide.js";
import { cssColour } from "./labels.js";
import { currentSkin } from "./prefs.js";
import { playNamedEffect, setNamedTune } from "./sound.js";
import { ViewportView } from "./viewport.js";

const CELL = { width: 10, height: 20, baseline: 15.5 };
const INK = { bold: 1, dim: 2, reverse: 4, large: 8 };
const MIN_TARGET_PX = 44;
const GLIDE_MS = 160;
/** The sides that each line-drawing character reaches. Drawn as lines, they join in any font. */
const ARMS = new Map(
    "─ew │ns ┌es ┐sw └ne ┘nw ├nes ┤nsw ┬esw ┴new ┼nesw".split(" ").map((each) => [each[0], each]),
);
/** The width of a cell, for a picture that fills the screen. */
const CELL_PX = { least: 7.7, touched: 8.4, most: 12 };
const MARGIN_PX = 4;

/**
 * The cells that a picture which fills the screen gets: 80 by 24 or more where those can be read,
 * and on a touch screen so large that 6 by 3 of them suit a finger.
 * @param {HTMLElement} stage
 */
export function roomIn({ clientWidth, clientHeight: height }) {
    const width = clientWidth - 2 * MARGIN_PX;
    const touch = matchMedia("(pointer: coarse)").matches;
    const fitting = touch
        ? Math.min(width / 40, height / 40, CELL_PX.touched)
        : Math.min(width / 80, height / 48, CELL_PX.most);
    const cellPx = Math.max(fitting, CELL_PX.least) - 0.01;
    const [columns, rows] = [width / cellPx, height / cellPx / 2].map(Math.floor);
    return { columns, rows, touch: Number(touch), width: clientWidth, height };
}

/**
 * The key of the button, or of the square of a grid, that is under a tap.
 * @param {MouseEvent} event
 */
export function keyAt(event) {
    const [key, grid] = [hit(event, "key"), hit(event, "grid")];
    if (!key || !grid) return Number(key);
    const [stride, columns, rows] = grid.split(" ").map(Number);
    const { x, y, width, height } = /** @type {Element} */ (event.target).getBoundingClientRect();
    const square = (/** @type {number} */ share, /** @type {number} */ count) =>
        Math.max(0, Math.min(Math.floor(share * count), Math.ceil(count) - 1));
    const row = square((event.clientY - y) / height, rows);
    return Number(key) + row * stride + square((event.clientX - x) / width, columns);
}

/** @param {Box} box */
function rectangle([x, y, width, height]) {
    const { width: across, height: down } = CELL;
    return { x: x * across, y: y * down, width: width * across, height: height * down };
}

/**
 * @param {string} arms
 * @param {ReturnType<typeof rectangle>} place
 */
function linesIn(arms, { x, y, width, height }) {
    const [across, down] = [width / 2, height / 2];
    const ends = { n: `v${-down}`, s: `v${down}`, e: `h${across}`, w: `h${-across}` };
    return Object.entries(ends)
        .map(([arm, end]) => (arms.includes(arm) ? `M${x + across} ${y + down}${end}` : ""))
        .join("");
}

/**
 * A run's paper and its text. The text is stretched to its cells, so that any font keeps the grid.
 * @param {Canvas["runs"][number]} run
 */
function drawRun([box, text, colour, style, paper]) {
    const [ink, behind] = [cssColour(colour), paper ? cssColour(paper) : ""];
    const [front, back] = style & INK.reverse ? [behind || "var(--ink)", ink] : [ink, behind];
    const place = rectangle(box);
    const opacity = style & INK.dim ? 0.6 : 1;
    const behindIt = back && svg("rect", { ...place, fill: back });
    const arms = ARMS.get(text[0]);
    if (arms) {
        const width = place.width / text.length;
        const each = [...text].map((_, i) =>
            linesIn(arms, { ...place, width, x: place.x + i * width }),
        );
        const line = { d: each.join(""), stroke: front, "stroke-width": 1 + box[3] / 2, opacity };
        return { paper: behindIt, text: svg("path", line) };
    }
    const scale = Math.min(box[2], box[3]);
    const y = place.y + (place.height - scale * CELL.height) / 2 + scale * CELL.baseline;
    const fit =
        style & INK.large
            ? { x: place.x + place.width / 2, "text-anchor": "middle", "font-size": `${scale}em` }
            : { x: place.x, textLength: place.width, lengthAdjust: "spacingAndGlyphs" };
    const looks = { "font-weight": style & INK.bold && "bold", opacity, fill: front };
    return { paper: behindIt, text: text.trim() && svg("text", { y, ...fit, ...looks }, text) };
}

/** One canvas, as a picture with real buttons laid over it. */
class CanvasView {
    /** @param {Map<number, Art>} bitmaps */
    constructor(bitmaps) {
        this.bitmaps = bitmaps;
        /** @type {Map<number, Glide>} how each sprite that has an id last moved */
        this.glides = new Map();
        this.drawn = "";
        this.image = svg("svg", { role: "img" });
        this.buttons = html("div");
        this.element = html("div", { class: "canvas" }, this.image, this.buttons);
    }

    /**
     * @param {Canvas["sprites"][number]} sprite
     * @param {Map<number, Glide>} moved gets its glide
     */
    drawSprite([box, bitmap, id], moved) {
        const to = rectangle(box);
        const href = this.bitmaps.get(bitmap)?.url();
        const image = svg("image", { ...to, href, preserveAspectRatio: "none" });
        if (!id) return image;
        // It goes at the pace at which its moves come.
        const [glide, nowMs] = [this.glides.get(id) ?? new Glide(to), performance.now()];
        glide.moveTo(to, nowMs, Math.max(GLIDE_MS / 3, Math.min(nowMs - glide.beganMs, GLIDE_MS)));
        moved.set(id, glide);
        if (nowMs - glide.beganMs < glide.ms && !prefersReducedMotion()) {
            const start = `${glide.from.x - to.x}px ${glide.from.y - to.y}px`;
            image.animate({ translate: [start, "0"] }, glide.ms).currentTime =
                nowMs - glide.beganMs;
        }
        return image;
    }

    /**
     * @param {Canvas} canvas
     * @returns {boolean} whether it has changed
     */
    draw(canvas) {
        const [{ width, height, runs, sprites }, whole] = [canvas, JSON.stringify(canvas)];
        if (whole === this.drawn) return false;
        this.drawn = whole;
        const [drawn, moved] = [runs.map(drawRun), new Map()];
        this.image.replaceChildren(
            svg("g", {}, ...drawn.map((run) => run.paper)),
            svg("g", {}, ...sprites.map((sprite) => this.drawSprite(sprite, moved))),
            svg("g", {}, ...drawn.map((run) => run.text)),
        );
        this.glides = moved;
        this.image.setAttribute("viewBox", `0 0 ${width * CELL.width} ${height * CELL.height}`);
        this.image.ariaLabel =
            runs
                .map(([, text]) => text.trim())
                .join(" ")
                .trim() || "Picture";
        this.element.style.cssText = `--columns: ${width}; --rows: ${height}`;
        this.element.hidden = width === 0;
        return true;
    }

    /**
     * A button that is too small for a finger still takes clicks where it lies, but the keyboard
     * and a screen reader are left to a larger one.
     * @param {Canvas["buttons"]} buttons
     * @param {number} columns
     * @param {number} leastPx
     * @returns {Canvas["buttons"]} those that are too small
     */
    placeButtons(buttons, columns, leastPx) {
        const cellPx = this.element.clientWidth / columns;
        const small = buttons.filter(
            ([[, , w, h], , , grid]) => !grid && Math.min(w, 2 * h) * cellPx < leastPx,
        );
        const placed = buttons.map((each) => {
            const [[x, y, width, height], key, label, grid] = each;
            const attributes = { "data-key": key, title: !grid && label };
            const squares = grid && `${grid[0]} ${width / grid[1]} ${height / grid[2]}`;
            const element =
                grid || small.includes(each)
                    ? html("span", { ...attributes, "data-grid": squares })
                    : button({ ...attributes, "aria-label": label });
            element.style.gridArea = `${y + 1} / ${x + 1} / span ${height} / span ${width}`;
            return element;
        });
        refill(this.buttons, ...placed);
        return small;
    }
}

/** @param {NonNullable<SetupForm["poster"]>} poster */
export function drawPoster({ canvas, bitmaps }) {
    const view = new CanvasView(new Map(bitmaps.map((each) => [each.number, new Art(each)])));
    view.draw(canvas);
    view.element.ariaHidden = "true";
    return view.element;
}

/** @param {string} hints "KEY what it does", with a tab between two */
function drawHints(hints) {
    const each = [...hints.matchAll(/([^ \t]+) ?([^\t]*)/g)].map(([, key, meaning]) =>
        html("span", {}, html("kbd", {}, key), meaning),
    );
    return each.length > 0 && html("p", { class: "hints" }, ...each);
}

/** @implements {Renderer} */
export class CanvasRenderer {
    /**
     * @param {Slots} slots
     * @param {Map<number, Art>} bitmaps
     * @param {boolean} isLive
     */
    constructor(slots, bitmaps, isLive) {
        this.slots = slots;
        this.isLive = isLive;
        /** @type {Scene | null} */
        this.scene = null;
        this.main = new CanvasView(bitmaps);
        this.panel = new CanvasView(bitmaps);
        this.bitmaps = bitmaps;
        /** @type {ViewportView | null} */
        this.viewport = null;
        this.turnsASecond = 0;
        /** @type {Set<number> | null} the ids of the last picture's sounds */
        this.sounded = null;
        this.hints = "";
        this.caption = html("b");
        slots.stage.replaceChildren(this.main.element);
        slots.facts.replaceChildren(this.caption, this.panel.element);
        new ResizeObserver(() => requestAnimationFrame(() => this.placeButtons())).observe(
            slots.stage,
        );
    }

    /** A printed skin has no picture, but keeps the first skin's buttons. */
    drawing() {
        const skins = /** @type {(Drawing | null)[]} */ (this.scene?.picture);
        return skins[currentSkin()] ?? /** @type {Drawing} */ (skins[0]);
    }

    /**
     * @param {Scene} scene
     * @param {Game} [game]
     */
    draw(scene, game) {
        this.scene = scene;
        this.turnsASecond = game?.tick_hz ?? this.turnsASecond;
        const drawing = this.drawing();
        const { main, panel, caption, hints } = drawing;
        const changes = [this.main.draw(main), this.panel.draw(panel), hints !== this.hints];
        this.hints = hints;
        if (caption !== this.caption.textContent) this.caption.textContent = caption;
        this.slots.facts.hidden = !caption && panel.width === 0;
        this.drawViewport(drawing);
        this.sound(drawing);
        // Not at once, since the pane may have yet to be laid out.
        if (changes.includes(true)) queueMicrotask(() => this.placeButtons());
    }

    /** @param {Drawing} drawing */
    drawViewport({ viewport, caption }) {
        document.documentElement.classList.toggle("with-viewport", viewport !== null);
        if (!viewport) {
            this.viewport?.element.remove();
            this.viewport = null;
            return;
        }
        this.viewport ??= new ViewportView(this.slots.stage, this.bitmaps, this.isLive);
        const { element, canvas } = this.viewport;
        if (!element.parentNode) this.slots.stage.prepend(element);
        if (canvas.ariaLabel !== (caption || "Picture")) canvas.ariaLabel = caption || "Picture";
        this.viewport.update(viewport, this.turnsASecond);
    }

    /** @param {Drawing} drawing whose effects are old news if it is the first */
    sound({ music, sounds }) {
        setNamedTune(music);
        for (const [name, id] of sounds) if (this.sounded?.has(id) === false) playNamedEffect(name);
        this.sounded = new Set(sounds.map(([, id]) => id));
    }

    placeButtons() {
        if (!this.isLive || !this.main.element.isConnected) return;
        const { main, panel, hints } = this.drawing();
        // A picture that fills the screen makes its own buttons large enough.
        const leastPx = this.main.element.closest(".filled") ? 0 : MIN_TARGET_PX;
        const small = [
            ...this.main.placeButtons(main.buttons, main.width, leastPx),
            ...this.panel.placeButtons(panel.buttons, panel.width, leastPx),
        ];
        const labels = new Map(small.map(([, key, label]) => [key, label]));
        const keys = [...labels].map(([key, label]) => button({ "data-key": key }, label));
        refill(this.slots.keys, ...keys, drawHints(hints));
    }

    redraw() {
        if (this.scene) this.draw(this.scene);
    }
}
