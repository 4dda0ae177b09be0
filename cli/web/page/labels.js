// The text over a viewport: captions, speech bubbles and numbers that rise.
import { html } from "./dom.js";

const KINDS = ["label", "label bubble", "label rising", "label large", "label subtitle"];
const EDGE_PX = 2;

/** @param {number} colour an ink's */
export function cssColour(colour) {
    const names = ["text", "red", "green", "amber", "indigo", "violet", "blue"];
    if (colour < 1 << 24) return `var(--${names[colour] ?? "text"})`;
    return `#${colour.toString(16).slice(-6)}`;
}

export class Labels {
    constructor() {
        this.element = html("div", { class: "labels", "aria-hidden": "true" });
        /** @type {Map<string, { label: Label, element: HTMLElement, width: number, height: number, at: string }>} */
        this.shown = new Map();
    }

    /** @param {Label[]} labels each of which keeps its element for as long as it says the same */
    update(labels) {
        const before = this.shown;
        const added = [];
        this.shown = new Map();
        for (const label of labels) {
            const [kind, , , , , colour, id, text] = label;
            let key = `${kind} ${id} ${colour} ${text}`;
            while (this.shown.has(key)) key += "\n";
            let each = before.get(key);
            if (!each) {
                const element = html("div", { class: KINDS[kind] }, html("bdi", {}, text));
                if (colour) element.style.color = cssColour(colour);
                this.element.append(element);
                added.push((each = { label, element, width: 0, height: 0, at: "" }));
            }
            each.label = label;
            this.shown.set(key, each);
            before.delete(key);
        }
        for (const { element } of before.values()) element.remove();
        for (const each of added)
            Object.assign(each, {
                width: each.element.offsetWidth,
                height: each.element.offsetHeight,
            });
    }

    clear() {
        this.update([]);
    }

    /**
     * A label whose point is in sight is kept within the frame, and a bubble's tail stays on that.
     * @param {(label: Label) => Point} pointOf in the page's pixels
     * @param {number} frameWidth
     */
    place(pointOf, frameWidth) {
        for (const each of this.shown.values()) {
            const { x, y } = pointOf(each.label);
            const wanted = x - each.width / 2;
            const kept = Math.max(EDGE_PX, Math.min(wanted, frameWidth - each.width - EDGE_PX));
            const left = Math.round(x < 0 || x > frameWidth ? wanted : kept);
            const top = Math.round(y < 0 ? y - each.height : Math.max(y - each.height, 0));
            const at = `${left} ${top} ${x}`;
            if (at === each.at) continue;
            each.at = at;
            each.element.style.translate = `${left}px ${top}px`;
            each.element.style.setProperty("--tail", `${Math.round(x - left)}px`);
        }
    }
}
