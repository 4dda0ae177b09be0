// The transcript. On paper it is printed a character at a time; the words are the same either way,
// and are all in the document from the start, so that nobody has to wait to hear or copy them.
import { announce, counted, find, html, prefersReducedMotion } from "./dom.js";
import { isPrinted } from "./prefs.js";
import { isDialling, playEffects, skipDial, strike } from "./sound.js";

const MAX_LINES = 1500;
const PRINT_TICK_MS = 16;
const CHARACTERS_A_TICK = 2;
/** Chat counts as read once it has been in view for this long. */
const READING_MS = 4000;
const WIDE_TABLE = { cells: 5, pixels: 760 };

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

/**
 * The cells of a notice that is a row of a table, with a heading and then figures; or none.
 * @param {Entry | undefined} entry
 */
function cellsOf(entry) {
    if (entry?.kind !== "notice" || !/^ {2}\S+ {2}/.test(entry.text)) return [];
    const cells = entry.text.trim().split(/ +/);
    const hasFigures = cells.slice(1).every((cell) => !/\p{L}/u.test(cell));
    return cells.length >= WIDE_TABLE.cells && hasFigures ? cells : [];
}

/**
 * Takes the rows of a table from the front of some entries, and turns it on its side.
 * @param {Entry[]} entries
 */
function takeTable(entries) {
    const width = cellsOf(entries[0]).length;
    const end = entries.findIndex((entry) => cellsOf(entry).length !== width);
    if (width === 0 || end === 1 || entries.length === 1) return null;
    const rows = entries.splice(0, end < 0 ? entries.length : end).map(cellsOf);
    const turned = rows[0].map((_, i) =>
        html("tr", {}, ...rows.map((row) => html(i ? "td" : "th", {}, row[i]))),
    );
    return html("table", { class: "notice" }, ...turned);
}

export class Log {
    /** @param {HTMLElement} element */
    constructor(element) {
        this.element = element;
        this.paper = find(".paper", element);
        this.label = find(".more", element);
        /** @type {HTMLElement[]} the lines that the head has yet to finish */
        this.unprinted = [];
        this.column = 0;
        this.timer = 0;
        /** Where it was last scrolled to. A reader who has gone above that is left there. */
        this.followedTo = 0;
        /** @type {HTMLElement[]} the lines of the latest turn or answer */
        this.news = [];
        /** @type {Map<HTMLElement, number>} chat, and when it came */
        this.unread = new Map();
        new ResizeObserver(() => this.follow()).observe(element);
        element.onscroll = () => this.count(this.isReadingBack() ? 0 : READING_MS);
        element.onclick = (event) => this.tap(event);
    }

    isReadingBack() {
        const { scrollTop, scrollHeight, clientHeight } = this.element;
        return scrollTop < Math.min(this.followedTo, scrollHeight - clientHeight) - 2;
    }

    follow(always = false) {
        if (always || !this.isReadingBack()) {
            this.element.scrollTop = this.element.scrollHeight;
            this.followedTo = this.element.scrollTop;
        }
        this.count(this.isEnlarged() ? 0 : READING_MS);
    }

    isEnlarged() {
        return this.element.classList.contains("enlarged");
    }

    /**
     * On a small screen the transcript can take the picture's place.
     * @param {boolean} isEnlarged
     */
    enlarge(isEnlarged) {
        this.element.classList.toggle("enlarged", isEnlarged);
        this.follow(true);
    }

    /** @param {Event} event */
    tap(event) {
        const wasPrinting = this.timer !== 0;
        this.finish();
        if (wasPrinting || this.label.hidden || !getSelection()?.isCollapsed) return;
        if (this.isEnlarged()) this.enlarge(false);
        else if (!this.isReadingBack()) this.showNews();
        else if (event.target === this.label) this.follow(true);
    }

    /** Makes room for the news and for unread chat if they need it, and shows where they begin. */
    showNews() {
        const tops = () => [...this.news, ...this.unread.keys()].map((line) => line.offsetTop);
        if (Math.min(...tops()) >= this.element.scrollTop) return;
        if (!isPrinted() && this.element.closest(".pictured")) this.enlarge(true);
        this.element.scrollTop = Math.min(...tops()) - this.label.offsetHeight;
    }

    /**
     * Says what is out of sight.
     * @param {number} readingMs
     */
    count(readingMs) {
        const { scrollTop, clientHeight } = this.element;
        const isHidden = (/** @type {HTMLElement} */ { offsetTop }) =>
            offsetTop < scrollTop - 4 || offsetTop > scrollTop + clientHeight - 8;
        for (const [line, since] of this.unread) {
            const isRead = !isHidden(line) && performance.now() - since >= readingMs;
            if (isRead || !line.isConnected) this.unread.delete(line);
        }
        const [chat, news] = [[...this.unread.keys()], this.timer ? [] : this.news].map(
            (lines) => lines.filter(isHidden).length,
        );
        const words = [chat && `${chat} unread`, news && counted(news, "more line")];
        const label = this.isEnlarged() ? "Tap to close" : words.filter(Boolean).join(", ");
        if (label !== this.label.textContent) this.label.textContent = label;
        this.label.hidden = !label;
    }

    clear() {
        this.paper.replaceChildren();
        this.beginNews();
    }

    /** The player has acted, so what comes next is the answer. */
    beginNews() {
        this.news = [];
        this.finish();
        this.enlarge(false);
    }

    /**
     * @param {Entry[]} entries
     * @param {boolean} fresh whether they have only just happened
     */
    add(entries, fresh) {
        if (entries.length === 0) return;
        const prints = fresh && isPrinted() && !prefersReducedMotion();
        const hasInput = entries.some((entry) => entry.kind === "input");
        if (hasInput) skipDial();
        if (hasInput || !prints) this.finish();
        const isNarrow = this.element.clientWidth < WIDE_TABLE.pixels;
        for (const rest = [...entries]; rest.length > 0;) {
            const table = isNarrow && takeTable(rest);
            if (table) this.news.push(this.paper.appendChild(table));
            else this.addEntry(/** @type {Entry} */ (rest.shift()), fresh, prints);
        }
        while (this.paper.children.length > MAX_LINES) this.paper.firstChild?.remove();
        this.news = this.news.filter((line) => line.isConnected);
        if (prints) this.timer ||= setInterval(() => this.print(), PRINT_TICK_MS);
        this.follow();
    }

    /**
     * @param {Entry} entry
     * @param {boolean} fresh
     * @param {boolean} prints
     */
    addEntry(entry, fresh, prints) {
        if (entry.kind === "begin" && this.paper.firstChild) this.paper.append(html("hr"));
        if (entry.kind === "begin" || entry.kind === "input") this.news = [];
        if (!("text" in entry)) return;
        if (entry.kind === "input") this.partTurns(entry.text);
        const line = html("p", { class: entry.kind }, entry.text);
        line.classList.toggle("columns", entry.kind !== "chat" && / {2}/.test(entry.text));
        line.classList.toggle("unprinted", prints);
        if (prints) this.unprinted.push(line);
        if (entry.kind === "chat" && fresh) this.unread.set(line, performance.now());
        else if (entry.kind !== "input" && entry.text) this.news.push(line);
        this.paper.append(line);
    }

    /**
     * The inputs of one turn share a row, so somebody's second input begins another.
     * @param {string} input such as "ana> wait"
     */
    partTurns(input) {
        const prompt = input.slice(0, input.indexOf("> ") + 2);
        let line = this.paper.lastElementChild;
        while (line?.matches(".input") && !line.textContent?.startsWith(prompt))
            line = line.previousElementSibling;
        if (line?.matches(".input")) this.paper.append(html("div", { class: "next-turn" }));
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
