// Shows a game that has no script, from the canvas that it drew: see core/karst_ui.h.
import { button, html, prefersReducedMotion, refill, svg } from "./dom.js";
import { currentSkin } from "./prefs.js";

const CELL = { width: 10, height: 20, baseline: 15.5 };
const COLOUR_NAMES = ["text", "red", "green", "amber", "indigo", "violet", "blue"];
const INK = { bold: 1, dim: 2, reverse: 4, exact: 1 << 24 };
const MIN_TARGET_PX = 44;
const GLIDE_MS = 160;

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
 * A run's paper and its text. The text is stretched to its cells, so that any font keeps the grid.
 * @param {Canvas["runs"][number]} run
 */
function drawRun([box, text, colour, style, paper]) {
    const [ink, behind] = [cssColour(colour), paper ? cssColour(paper) : ""];
    const [front, back] = style & INK.reverse ? [behind || "var(--ink)", ink] : [ink, behind];
    const { x, y, width } = rectangle(box);
    const looks = { "font-weight": style & INK.bold && "bold", opacity: style & INK.dim ? 0.6 : 1 };
    const fit = { x, y: y + CELL.baseline, textLength: width, lengthAdjust: "spacingAndGlyphs" };
    return {
        paper: back && svg("rect", { ...rectangle(box), fill: back }),
        text: text.trim() && svg("text", { ...fit, ...looks, fill: front }, text),
    };
}

/** One canvas, as a picture with real buttons laid over it. */
class CanvasView {
    /** @param {Map<number, string>} bitmaps */
    constructor(bitmaps) {
        this.bitmaps = bitmaps;
        /** @type {Map<number, Point>} where each sprite that has an id was last drawn */
        this.places = new Map();
        this.image = svg("svg", { role: "img" });
        this.buttons = html("div");
        this.element = html("div", { class: "canvas" }, this.image, this.buttons);
    }

    /** @param {Canvas["sprites"][number]} sprite */
    drawSprite([box, bitmap, id]) {
        const [to, from] = [rectangle(box), this.places.get(id)];
        const href = this.bitmaps.get(bitmap);
        const image = svg("image", { ...to, href, preserveAspectRatio: "none" });
        if (id && from && (from.x !== to.x || from.y !== to.y) && !prefersReducedMotion()) {
            image.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0"] }, GLIDE_MS);
        }
        return image;
    }

    /** @param {Canvas} canvas */
    draw({ width, height, runs, sprites }) {
        const drawn = runs.map(drawRun);
        this.image.replaceChildren(
            svg("g", {}, ...drawn.map((run) => run.paper)),
            svg("g", {}, ...sprites.map((sprite) => this.drawSprite(sprite))),
            svg("g", {}, ...drawn.map((run) => run.text)),
        );
        this.places = new Map(sprites.map(([box, , id]) => [id, rectangle(box)]));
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
     * @returns {Canvas["buttons"]} those that are too small
     */
    placeButtons(buttons, columns) {
        const cellPx = this.element.clientWidth / columns;
        const small = buttons.filter(([[, , w, h]]) => Math.min(w, 2 * h) * cellPx < MIN_TARGET_PX);
        const placed = buttons.map((each) => {
            const [[x, y, width, height], key, label] = each;
            const attributes = { "data-key": key, title: label };
            const element = small.includes(each)
                ? html("span", attributes)
                : button({ ...attributes, "aria-label": label });
            element.style.gridArea = `${y + 1} / ${x + 1} / span ${height} / span ${width}`;
            return element;
        });
        refill(this.buttons, ...placed);
        return small;
    }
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
        const small = [
            ...this.main.placeButtons(main.buttons, main.width),
            ...this.panel.placeButtons(panel.buttons, panel.width),
        ];
        const labels = new Map(small.map(([, key, label]) => [key, label]));
        const keys = [...labels].map(([key, label]) => button({ "data-key": key }, label));
        refill(this.slots.keys, ...keys, drawHints(hints));
    }

    redraw() {
        if (this.scene) this.draw(this.scene);
    }
}
