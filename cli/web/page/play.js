// Live play: shows what karst says, and sends it lines, keys and taps.
import { Connection } from "./connection.js";
import { announce, button, find, findInput, hit, refill, showBanner } from "./dom.js";
import { startGamepad } from "./gamepad.js";
import { eventsOf, speak } from "./log.js";
import { Pane } from "./pane.js";
import { lobbyKeys, partyPanel } from "./party.js";
import { currentSkin, setGame } from "./prefs.js";
import { fillSetup } from "./setup.js";
import {
    closeDialog,
    confirmFirst,
    isDialogOpen,
    showInstructions,
    showScores,
} from "./dialogs.js";

/** @typedef {({ line: string } | { key: number, skin: number }) & { turn?: number }} Move */

const DOUBLE_TAP = { ms: 300, pixels: 30 };

/** @type {Record<string, Direction | undefined>} */
const ARROW_KEYS = { ArrowUp: "n", ArrowDown: "s", ArrowRight: "e", ArrowLeft: "w" };

/** The numbers that core/karst_ui.h gives to keys. */
const ARROW_CODES = { n: -64, s: -63, e: -62, w: -61 };
const SHIFTED = 4;
/** @type {Record<string, number | undefined>} */
const KEY_CODES = { Enter: 10, Escape: 27, Backspace: 127, Home: -56, End: -55, Delete: -54 };

/**
 * @param {string} key as a KeyboardEvent names it
 * @returns {number} 0 if karst has no such key
 */
function keyCode(key, shifted = false) {
    const direction = ARROW_KEYS[key];
    if (direction) return ARROW_CODES[direction] + (shifted ? SHIFTED : 0);
    return ([...key].length === 1 ? key.codePointAt(0) : KEY_CODES[key]) ?? 0;
}

/**
 * karst may answer a first tap before the second comes down, so only the page can tell the two apart.
 * @param {HTMLElement[]} elements
 */
function ignoreDoubleTaps(...elements) {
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
    for (const element of elements) element.addEventListener("click", filter, { capture: true });
}

export class Player {
    constructor() {
        /** @type {State | null} */
        this.state = null;
        this.connection = new Connection((state) => this.show(state), showBanner);
        this.pane = new Pane((line) => this.press({ line }));
        this.input = findInput("input", this.pane.element);
        this.pressing = false;
    }

    start() {
        ignoreDoubleTaps(this.pane.element, find("#hand-over"));
        this.pane.element.addEventListener("click", (event) => this.tap(event));
        this.pane.part("prompt").onsubmit = (event) => {
            event.preventDefault();
            this.enter(Boolean(this.state?.party && !this.state.scene));
        };
        this.pane.part("say").onclick = () => this.enter(true);
        find("#hand-over button").onclick = () => this.press({ line: "" });
        find("#help").onclick = showInstructions;
        find("#setup-board").onclick = () => showScores(null, this.state?.board ?? []);
        addEventListener("keydown", (event) => this.key(event));
        startGamepad({
            steer: (direction, shifted) => this.steer(direction, shifted),
            back: () => this.back(),
            rest: () => this.rest(),
        });
        this.connection.follow();
    }

    /** @param {Move} move */
    async send(move) {
        const answer = await this.connection.post("key" in move ? "key" : "line", move);
        if (answer.refusal) this.tell([{ kind: "refusal", text: `Not sent: ${answer.refusal}.` }]);
        if (answer.ignored && "key" in move && move.key === keyCode("?")) showInstructions();
        return !answer.refusal;
    }

    /**
     * A key or a tap answers what is on the screen, so another counts only once that has changed.
     * @param {Move} move
     */
    async press(move) {
        if (this.pressing) return;
        this.pressing = true;
        const isCommand = "line" in move && move.line.startsWith("/");
        await this.send({ ...move, turn: isCommand ? undefined : this.state?.scene?.turn });
        this.pressing = false;
    }

    /** @param {boolean} chats whether the typed line is chat, unless it is a command */
    async enter(chats) {
        const typed = this.input.value;
        if (!typed.trim()) return this.pane.log.finish();
        this.input.value = "";
        if (this.sendsKeys()) this.input.blur();
        const line = chats && !typed.startsWith("/") ? `/say ${typed}` : typed;
        if (!(await this.send({ line }))) this.input.value ||= typed;
    }

    /** @param {Event} event */
    tap(event) {
        const [line, key, question, act] = ["line", "key", "confirm", "act"].map((name) =>
            hit(event, name),
        );
        if (line && question) confirmFirst(question, () => this.press({ line }));
        else if (line) this.press({ line });
        else if (key) this.press({ key: Number(key), skin: currentSkin() });
        else if (act === "scores")
            showScores(this.state?.standings ?? null, this.state?.board ?? null);
        else if (act === "again") this.showSetup(new URLSearchParams());
    }

    /**
     * @param {Direction} direction
     * @param {boolean} shifted
     */
    steer(direction, shifted) {
        if (this.sendsKeys()) {
            this.press({
                key: ARROW_CODES[direction] + (shifted ? SHIFTED : 0),
                skin: currentSkin(),
            });
            return true;
        }
        const line = this.pane.renderer?.steer?.(direction, shifted);
        if (!line || this.state?.scene?.outcome) return false;
        if (this.state?.scene?.seat != null) this.press({ line });
        return true;
    }

    back() {
        if (isDialogOpen()) closeDialog();
        else if (this.sendsKeys()) this.send({ key: keyCode("Escape"), skin: currentSkin() });
        else this.pane.renderer?.cancel?.();
    }

    rest() {
        const line = this.pane.renderer?.restLine;
        if (line && !isDialogOpen() && this.state?.scene?.seat != null) this.press({ line });
        return Boolean(line);
    }

    /** Whether keys go to the game's key() in karst, as they do when it has no script. */
    sendsKeys() {
        const { game, scene } = this.state ?? {};
        return game?.shown_by === "canvas" && game.has_keys && !scene?.outcome;
    }

    /**
     * Every key counts, however fast they come, but one that is held down waits for its answer.
     * @param {KeyboardEvent} event
     * @returns {boolean} false if it is not for the game
     */
    sendKey({ key, shiftKey, repeat, target }) {
        const pressesButton = target instanceof HTMLButtonElement && ["Enter", " "].includes(key);
        const code = keyCode(key, shiftKey);
        if (!code || pressesButton || target === this.input || key === "/") return false;
        const request = { key: code, skin: currentSkin() };
        if (repeat) this.press(request);
        else this.send(request);
        return true;
    }

    /** @param {KeyboardEvent} event */
    key(event) {
        const { key, target, repeat } = event;
        const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
        if (repeat && key === "Enter") return event.preventDefault();
        if (isDialogOpen() || find("#panes").hidden || isShortcut) return;
        const isFree = !this.input.value && target !== this.pane.log.element;
        const direction = isFree && ARROW_KEYS[key];
        if (this.sendsKeys() && this.sendKey(event)) {
            event.preventDefault();
        } else if (repeat && (direction || (isFree && key === "."))) {
            event.preventDefault();
        } else if (direction) {
            if (this.steer(direction, event.shiftKey)) event.preventDefault();
        } else if (isFree && key === "." && this.rest()) {
            event.preventDefault();
        } else if (key === "Escape") {
            if (this.sendsKeys()) this.input.blur();
            else this.back();
        } else if (key.length === 1 && key !== " ") {
            this.input.focus();
        }
    }

    /** @param {URLSearchParams} query */
    showSetup(query) {
        if (!this.state?.offer) return;
        fillSetup(
            this.state.offer,
            query,
            async (filled) => (await this.connection.post("begin", filled)).refusal ?? "",
        );
        find("#setup").hidden = false;
        find("#panes").hidden = true;
        find("#setup-begin").focus({ preventScroll: true });
    }

    /** On a touch screen the line is not focused, since that would bring up a keyboard. */
    showPane() {
        if (!find("#panes").hidden) return;
        find("#setup").hidden = true;
        find("#panes").hidden = false;
        if (matchMedia("(pointer: fine)").matches && !this.sendsKeys())
            queueMicrotask(() => this.input.focus());
    }

    /** @param {Entry[]} entries that have only just happened */
    tell(entries) {
        this.pane.log.add(entries, true);
        speak(entries);
    }

    /** Removes from the document all that the last seat was shown or typed. */
    erase() {
        this.pane.reset();
        this.pane.log.clear();
        this.pane.bitmaps.clear();
        this.input.value = "";
        closeDialog();
        for (const id of ["#announcer", "#dialog-body"]) find(id).replaceChildren();
    }

    /** @param {string | null} name of the player who is to take the screen, if one is */
    showHandOver(name) {
        const [card, ready] = [find("#hand-over"), find("#hand-over button")];
        const isNew = name !== null && card.hidden;
        card.hidden = name === null;
        find("h2", card).textContent = `Pass the screen to ${name}`;
        if (isNew) ready.focus();
        return name !== null;
    }

    /** @param {State} state */
    show(state) {
        const { log, game, scene, party, offer } = state;
        const [reloaded, { pane }] = [this.state === null, this];
        const wasErased = state.erasures !== this.state?.erasures;
        this.state = state;
        setGame(game ?? offer?.game);
        if (wasErased) this.erase();
        pane.addBitmaps(state.bitmaps);
        if (this.showHandOver(state.hand_over)) {
            find("#setup").hidden = find("#panes").hidden = true;
        } else if (!offer || (scene && reloaded)) {
            this.showPane();
        } else if (reloaded) {
            this.showSetup(new URLSearchParams(location.search));
        }

        const fresh = !wasErased || scene?.turn === 0;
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
