// Shows a game that has no script, from the canvas that it drew: see core/karst_ui.h.
import { button, hit, html, prefersReducedMotion, refill, svg } from "./dom.js";
import { currentSkin } from "./prefs.js";

const CELL = { width: 10, height: 20, baseline: 15.5 };
const COLOUR_NAMES = ["text", "red", "green", "amber", "indigo", "violet", "blue"];
const INK = { bold: 1, dim: 2, reverse: 4, large: 8, exact: 1 << 24 };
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
    return { columns, rows, touch: Number(touch) };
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

/** @param {Bitmap} bitmap */
export function bitmapUrl({ width, pixels }) {
    const canvas = html("canvas", { width, height: pixels.length / width });
    const bytes = pixels.flatMap((rgb) => [
        rgb >> 16,
        (rgb >> 8) & 255,
        rgb & 255,
        255 * +(rgb >= 0),
    ]);
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes), width), 0, 0);
    return canvas.toDataURL();
}

/** @param {number} colour */
function cssColour(colour) {
    if (colour < INK.exact) return `var(--${COLOUR_NAMES[colour] ?? "text"})`;
    return `#${colour.toString(16).slice(-6)}`;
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

/** @typedef {{ from: Point, to: Point, beganMs: number, ms: number }} Glide */

/**
 * A glide goes on through any number of frames. One that is cut short by the next move goes on from
 * where it had got to, and at the pace at which the moves come.
 * @param {Glide | undefined} last
 * @param {Point} to
 * @returns {Glide}
 */
function glideTo(last, to) {
    if (!last) return { from: to, to, beganMs: -Infinity, ms: GLIDE_MS };
    if (last.to.x === to.x && last.to.y === to.y) return last;
    const sinceMs = performance.now() - last.beganMs;
    const share = Math.min(1, sinceMs / last.ms);
    const [x, y] = [
        last.from.x + (last.to.x - last.from.x) * share,
        last.from.y + (last.to.y - last.from.y) * share,
    ];
    const ms = Math.max(GLIDE_MS / 3, Math.min(sinceMs, GLIDE_MS));
    return { from: { x, y }, to, beganMs: performance.now(), ms };
}

/** One canvas, as a picture with real buttons laid over it. */
class CanvasView {
    /** @param {Map<number, string>} bitmaps */
    constructor(bitmaps) {
        this.bitmaps = bitmaps;
        /** @type {Map<number, Glide>} how each sprite that has an id last moved */
        this.glides = new Map();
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
        const href = this.bitmaps.get(bitmap);
        const image = svg("image", { ...to, href, preserveAspectRatio: "none" });
        const glide = id ? glideTo(this.glides.get(id), to) : null;
        if (glide) moved.set(id, glide);
        const passedMs = glide ? performance.now() - glide.beganMs : 0;
        if (glide && passedMs < glide.ms && !prefersReducedMotion()) {
            const start = `${glide.from.x - to.x}px ${glide.from.y - to.y}px`;
            image.animate({ translate: [start, "0"] }, glide.ms).currentTime = passedMs;
        }
        return image;
    }

    /** @param {Canvas} canvas */
    draw({ width, height, runs, sprites }) {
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
    const view = new CanvasView(new Map(bitmaps.map((each) => [each.number, bitmapUrl(each)])));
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
     * @param {Map<number, string>} bitmaps
     * @param {boolean} isLive
     */
    constructor(slots, bitmaps, isLive) {
        this.slots = slots;
        this.isLive = isLive;
        /** @type {Scene | null} */
        this.scene = null;
        this.main = new CanvasView(bitmaps);
        this.panel = new CanvasView(bitmaps);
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

    /** @param {Scene} scene */
    draw(scene) {
        this.scene = scene;
        const { main, panel, caption } = this.drawing();
        this.main.draw(main);
        this.panel.draw(panel);
        this.caption.textContent = caption;
        this.slots.facts.hidden = !caption && panel.width === 0;
        // Not at once, since the pane may have yet to be laid out.
        queueMicrotask(() => this.placeButtons());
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
