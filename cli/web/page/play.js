// Live play: shows what karst says, and turns keys and taps into the lines that it reads.
import { announce, button, find, findInput, hit, refill } from "./dom.js";
import { startGamepad } from "./gamepad.js";
import { Link } from "./link.js";
import { eventsOf, linesOf } from "./log.js";
import { Pane } from "./pane.js";
import { lobbyKeys, partyPanel } from "./party.js";
import { dressFor } from "./prefs.js";
import { fillSetup } from "./setup.js";
import { closeSheet, confirmFirst, isSheetOpen, showInstructions, showScores } from "./sheets.js";
import { soundOut } from "./sound.js";

const DOUBLE_TAP = { ms: 300, pixels: 30 };

/** @type {Record<string, Direction | undefined>} */
const ARROW_KEYS = { ArrowUp: "n", ArrowDown: "s", ArrowRight: "e", ArrowLeft: "w" };

/**
 * karst may answer a first tap before the second comes down, and then it could not tell.
 * @param {HTMLElement} element
 */
function ignoreDoubleTaps(element) {
    let last = { timeStamp: -Infinity, x: 0, y: 0 };
    const filter = (/** @type {MouseEvent} */ event) => {
        const { timeStamp, x, y, detail: byPointer } = event;
        const near = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
        if (byPointer && near && timeStamp - last.timeStamp < DOUBLE_TAP.ms) {
            event.stopPropagation();
            event.preventDefault();
        } else {
            last = { timeStamp, x, y };
        }
    };
    element.addEventListener("click", filter, { capture: true });
}

/** @param {string} trouble */
function showBanner(trouble) {
    find("#banner").textContent = trouble;
    find("#banner").hidden = !trouble;
}

export class Player {
    constructor() {
        /** @type {State | null} */
        this.state = null;
        this.link = new Link((state) => this.show(state), showBanner);
        this.pane = new Pane((line) => this.press(line));
        this.input = findInput("input", this.pane.element);
        this.pressing = false;
    }

    start() {
        ignoreDoubleTaps(this.pane.element);
        this.pane.element.addEventListener("click", (event) => this.tap(event));
        this.pane.part("prompt").onsubmit = (event) => {
            event.preventDefault();
            this.enter(Boolean(this.state?.party && !this.state.scene));
        };
        this.pane.part("say").onclick = () => this.enter(true);
        find("#help").onclick = () => showInstructions(this.game());
        find("#setup-board").onclick = () => showScores(null, this.state?.board ?? []);
        addEventListener("keydown", (event) => this.key(event));
        startGamepad({
            steer: (direction, attack) => this.steer(direction, attack),
            back: () => this.back(),
            wait: () => this.pane.renderer?.steer && !isSheetOpen() && this.press("wait"),
        });
        this.link.follow();
    }

    game() {
        return this.state?.game ?? this.state?.offer?.game;
    }

    /**
     * @param {string} line
     * @param {number} [turn] the only one that it is meant for
     */
    async send(line, turn) {
        const refusal = await this.link.post("line", { line, turn });
        if (refusal) this.tell([{ kind: "refusal", text: `Not sent: ${refusal}.` }]);
        return !refusal;
    }

    /**
     * A key or a tap answers what is on the screen, so another counts only once that has changed.
     * @param {string} line
     */
    async press(line) {
        if (this.pressing) return;
        this.pressing = true;
        await this.send(line, line.startsWith("/") ? undefined : this.state?.scene?.turn);
        this.pressing = false;
    }

    /** @param {boolean} chats whether the typed line is chat, unless it is a command */
    async enter(chats) {
        const typed = this.input.value;
        if (!typed.trim()) return this.pane.log.finish();
        this.input.value = "";
        const sent = await this.send(chats && !typed.startsWith("/") ? `/say ${typed}` : typed);
        if (!sent) this.input.value ||= typed;
    }

    /** @param {Event} event */
    tap(event) {
        const [line, question, act] = ["line", "confirm", "act"].map((name) => hit(event, name));
        if (line && question) confirmFirst(question, () => this.press(line));
        else if (line) this.press(line);
        else if (act === "scores")
            showScores(this.state?.standings ?? null, this.state?.board ?? null);
        else if (act === "again") this.showSetup(new URLSearchParams());
    }

    /**
     * @param {Direction} direction
     * @param {boolean} attack
     */
    steer(direction, attack) {
        const line = this.pane.renderer?.steer?.(direction, attack);
        if (!line || this.state?.scene?.outcome) return false;
        if (this.state?.scene?.seat != null) this.press(line);
        return true;
    }

    back() {
        if (isSheetOpen()) closeSheet();
        else this.pane.renderer?.cancel?.();
    }

    /** @param {KeyboardEvent} event */
    key(event) {
        const { key, target } = event;
        if (
            isSheetOpen() ||
            find("#panes").hidden ||
            event.ctrlKey ||
            event.metaKey ||
            event.altKey
        )
            return;
        const direction = ARROW_KEYS[key];
        const scrolls = target === this.pane.log.element;
        if (event.repeat && (key === "Enter" || (direction && !this.input.value && !scrolls))) {
            event.preventDefault();
        } else if (direction && !this.input.value && !scrolls) {
            if (this.steer(direction, event.shiftKey)) event.preventDefault();
        } else if (
            key === "." &&
            !this.input.value &&
            this.pane.renderer?.steer &&
            this.state?.scene?.seat != null
        ) {
            event.preventDefault();
            if (!event.repeat) this.press("wait");
        } else if (key === "Escape") {
            this.back();
        } else if (key.length === 1 && key !== " ") {
            this.input.focus();
        }
    }

    /** @param {URLSearchParams} query */
    showSetup(query) {
        if (!this.state?.offer) return;
        fillSetup(this.state.offer, query, (filled) => this.link.post("begin", filled));
        find("#setup").hidden = false;
        find("#panes").hidden = true;
        find("#setup-begin").focus({ preventScroll: true });
    }

    /** On a touch screen the line is not focused, since that would bring up a keyboard. */
    showPane() {
        if (!find("#panes").hidden) return;
        find("#setup").hidden = true;
        find("#panes").hidden = false;
        if (matchMedia("(pointer: fine)").matches) queueMicrotask(() => this.input.focus());
    }

    /** @param {Entry[]} entries that have only just happened */
    tell(entries) {
        this.pane.log.add(entries, true);
        const words = linesOf(entries).map((line) => line.text);
        if (words.length > 0) announce(words.join("\n"));
        soundOut(entries);
    }

    /** @param {State} state */
    show(state) {
        const { log, game, scene, party, offer } = state;
        const [reloaded, { pane }] = [this.state === null, this];
        this.state = state;
        dressFor(this.game());
        if (!offer || (scene && reloaded)) {
            this.showPane();
        } else if (reloaded) {
            this.showSetup(new URLSearchParams(location.search));
        }

        const fresh = !reloaded || scene?.turn === 0;
        if (fresh) this.tell(log);
        else pane.log.add(log, false);
        if (!scene || log.some((entry) => entry.kind === "begin")) pane.reset();
        if (scene && game) pane.draw(scene, game, fresh ? eventsOf(log) : []);

        pane.element.classList.toggle("lobby", Boolean(party && !scene));
        pane.part("party").hidden = pane.part("say").hidden = !party;
        pane.part("enter").hidden = Boolean(party && !scene);
        refill(pane.part("party"), ...(party ? partyPanel(party, scene !== null) : []));
        this.showKeys(state);
    }

    /** @param {State} state */
    showKeys({ game, scene, party, offer, standings, closed }) {
        refill(
            this.pane.part("other-keys"),
            standings && button({ "data-act": "scores" }, "Standings"),
            offer && button({ "data-act": "again", class: "primary" }, "Play again"),
            ...(party && !scene && !closed ? lobbyKeys(party) : []),
        );
        const asked =
            scene?.seat != null && game && game.players.length > 1 && game.players[scene.seat];
        const usual = party && !scene ? "Say something" : "Type a command";
        const prompt = scene?.question ?? (asked ? `${asked}, your move` : usual);
        if (prompt !== this.input.placeholder && prompt !== usual) announce(prompt);
        this.input.placeholder = prompt;
        const typing = document.activeElement === this.input;
        this.pane.part("prompt").hidden = closed || offer !== null;
        if (typing && offer) find("button", this.pane.part("other-keys")).focus();
    }
}
