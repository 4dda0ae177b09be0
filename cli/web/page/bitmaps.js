// The bitmaps that karst sends, and the lists of figures that name them.
import { html } from "./dom.js";

const TRANSLUCENT = 1 << 25;

/** @param {string} base64 */
function bytesOf(base64) {
    const text = atob(base64);
    return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/** A bitmap, which is decoded when it is first drawn. */
export class Art {
    /** @param {Bitmap} bitmap */
    constructor(bitmap) {
        this.bitmap = bitmap;
        this.frames = bitmap.frames;
        /** @type {HTMLCanvasElement | null} */
        this.decoded = null;
        this.address = "";
    }

    /** Its frames are one above another. */
    canvas() {
        if (this.decoded) return this.decoded;
        const { width, colours, pixels } = this.bitmap;
        const indices = bytesOf(pixels);
        const image = new ImageData(width, indices.length / width);
        const view = new DataView(image.data.buffer);
        const rgba = colours.map((rgb) =>
            rgb < 0 ? 0 : (rgb << 8) | (rgb & TRANSLUCENT ? 85 : 255),
        );
        indices.forEach((index, i) => view.setInt32(4 * i, rgba[index]));
        this.decoded = html("canvas", { width, height: image.height });
        this.decoded.getContext("2d")?.putImageData(image, 0, 0);
        return this.decoded;
    }

    url() {
        return (this.address ||= this.canvas().toDataURL());
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {number} beat which picks the frame
     * @param {Figure} figure
     * @param {Point} foot where it stands on the context
     */
    draw(context, beat, { left, top, width, height }, { x, y }) {
        const [canvas, { frames }] = [this.canvas(), this];
        const [across, down] = [canvas.width, canvas.height / frames];
        const from = (beat % frames) * down;
        context.drawImage(canvas, 0, from, across, down, x + left, y + top, width, height);
    }
}

/**
 * @param {string} packed
 * @returns {Figure[]}
 */
export function unpackFigures(packed) {
    const numbers = [];
    const figures = [];
    let [value, weight] = [0, 1];
    for (const byte of bytesOf(packed)) {
        value += (byte & 127) * weight;
        weight *= 128;
        if (byte > 127) continue;
        numbers.push(value % 2 ? -(value + 1) / 2 : value / 2);
        [value, weight] = [0, 1];
    }
    for (let at = 0; at < numbers.length; at += 9) {
        const [bitmap, layer, x, y, left, top, width, height, id] = numbers.slice(at, at + 9);
        figures.push({ bitmap, layer, x, y, left, top, width, height, id });
    }
    return figures;
}

/**
 * Puts back the runs and patches that some drawings share with the ones before.
 * @param {(Drawing | null)[]} skins
 * @param {(Drawing | null)[] | undefined} earlier which are whole
 */
export function expandDrawings(skins, earlier) {
    skins.forEach((drawing, skin) => {
        const old = earlier?.[skin];
        if (!drawing || !old) return;
        const { main, viewport } = drawing;
        main.runs = main.runs.flatMap((run) =>
            typeof run[0] === "number" ? old.main.runs.slice(run[0], Number(run[1])) : [run],
        );
        if (viewport && old.viewport) {
            const { patches } = old.viewport;
            viewport.patches = viewport.patches.map((each) =>
                typeof each === "number" ? patches[each] : each,
            );
        }
    });
}
