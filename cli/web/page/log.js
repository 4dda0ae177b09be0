// The transcript. On paper it is printed a character at a time; the words are the same either way,
// and are all in the document from the start, so that nobody has to wait to hear or copy them.
import { announce, find, html, prefersReducedMotion } from "./dom.js";
import { isPrinted } from "./prefs.js";
import { isDialling, playEffects, strike } from "./sound.js";

const MAX_LINES = 1500;
const PRINT_TICK_MS = 16;
const CHARACTERS_A_TICK = 2;

/**
 * Gives entries that have only just happened to the screen reader and the sound effects.
 * @param {Entry[]} entries
 */
export function speak(entries) {
    const lines = entries.flatMap((entry) => ("text" in entry ? entry.text : []));
    if (lines.length > 0) announce(lines.join("\n"));
    playEffects(entries);
}

/** @param {Entry[]} entries */
export function eventsOf(entries) {
    return entries.flatMap((entry) => (entry.kind === "event" ? [entry.event] : []));
}

export class Log {
    /** @param {HTMLElement} element */
    constructor(element) {
        this.element = element;
        this.paper = find(".paper", element);
        /** @type {HTMLElement[]} the lines that the head has yet to finish */
        this.unprinted = [];
        this.column = 0;
        this.timer = 0;
        new ResizeObserver(() => this.follow()).observe(element);
        element.onclick = () => this.finish();
    }

    follow() {
        this.element.scrollTop = this.element.scrollHeight;
    }

    clear() {
        this.finish();
        this.paper.replaceChildren();
    }

    /**
     * @param {Entry[]} entries
     * @param {boolean} fresh whether they have only just happened
     */
    add(entries, fresh) {
        const prints = fresh && isPrinted() && !prefersReducedMotion();
        if (!prints || entries.some((entry) => entry.kind === "input")) this.finish();
        for (const entry of entries) {
            if (entry.kind === "begin" && this.paper.firstChild) this.paper.append(html("hr"));
            if (!("text" in entry)) continue;
            const line = html("p", { class: entry.kind }, entry.text);
            line.classList.toggle("columns", entry.kind !== "chat" && / {2}/.test(entry.text));
            line.classList.toggle("unprinted", prints);
            if (prints) this.unprinted.push(line);
            this.paper.append(line);
        }
        while (this.paper.children.length > MAX_LINES) this.paper.firstChild?.remove();
        if (prints) this.timer ||= setInterval(() => this.print(), PRINT_TICK_MS);
        if (entries.length > 0) this.follow();
    }

    print() {
        const [line] = this.unprinted;
        if (!line || !isPrinted()) return this.finish();
        if (isDialling()) return;
        const characters = [...(line.textContent ?? "")];
        this.column += CHARACTERS_A_TICK + Math.floor(this.unprinted.length / 8);
        line.classList.remove("unprinted");
        const returns = this.column >= characters.length;
        const rest =
            !returns && html("span", { class: "head" }, characters.slice(this.column).join(""));
        line.replaceChildren(characters.slice(0, this.column).join(""), rest || "");
        strike(returns);
        if (returns) {
            this.unprinted.shift();
            this.column = 0;
        }
        this.follow();
    }

    finish() {
        for (const line of this.unprinted.splice(0)) {
            line.classList.remove("unprinted");
            line.replaceChildren(line.textContent ?? "");
        }
        clearInterval(this.timer);
        this.timer = this.column = 0;
        this.follow();
    }
}
