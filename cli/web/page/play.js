// Live play: shows what karst says, and sends it lines, keys and taps.
import { keyAt, roomIn } from "./canvas.js";
import { Connection } from "./connection.js";
import { announce, button, find, findInput, hit, html, refill, showBanner } from "./dom.js";
import { HeldKeys } from "./held.js";
import { keyCode, startKeys } from "./keyboard.js";
import { eventsOf, speak } from "./log.js";
import { Pane } from "./pane.js";
import { lobbyKeys, partyPanel, showParty } from "./party.js";
import { Presence } from "./presence.js";
import { currentSkin, setGame, takeSkinNote } from "./prefs.js";
import { chosenPreset, fillSetup } from "./setup.js";
import { showWelcome } from "./welcome.js";
import { askFirst, closeDialog, isDialogOpen, showInstructions, showScores } from "./dialogs.js";

/** @typedef {({ line: string } | { key: number }) & { turn?: number, manner?: string }} Move */

const MAX_ANSWER = 200;
const CLICK_MS = 150;
const NOTICE_MS = 6000;

/**
 * @param {State | null} state the last that karst sent
 * @param {string} recording
 */
function farewell(state, recording) {
    if (state?.failure) return `karst has stopped: ${state.failure}.`;
    if (!state?.closed) return "karst has stopped, and this address no longer works.";
    return `karst has stopped.${recording ? ` The game is saved in ${recording}` : ""}`;
}

/** @param {State} state */
function apartFromPicture(state) {
    const scene = { ...state.scene, turn: 0, picture: null };
    return JSON.stringify({ ...state, scene, serial: 0, ticket: 0, bitmaps: [], game: null });
}

export class Player {
    constructor() {
        /** @type {State | null} */
        this.state = null;
        this.connection = new Connection(
            (state) => this.show(state),
            (link) => this.showLink(link),
        );
        this.pane = new Pane((line) => this.press({ line }));
        this.input = findInput("input", this.pane.element);
        this.heldKeys = new HeldKeys(this);
        this.presence = new Presence(this);
        this.pressing = false;
        this.recording = "";
        this.shownAround = "";
        /** @type {Record<string, number>} for a picture that fills the screen */
        this.room = {};
        /** @type {Entry[]} what karst has said since the last move was sent */
        this.answer = [];
        /** @type {string | null} the confirmation that the dialog is asking */
        this.asking = null;
    }

    start() {
        for (const element of [this.pane.element, find("#dialog-body")])
            element.addEventListener("click", (event) => this.tap(event));
        this.pane.part("prompt").onsubmit = (event) => {
            event.preventDefault();
            this.enter(Boolean(this.state?.party && (!this.state.scene || this.chatsByDefault())));
        };
        this.input.oninput = () => {
            this.pane.renderer?.cancel?.();
            this.showPrompt();
        };
        this.pane.part("say").onclick = () => this.enter(true);
        find("#hand-over button").onclick = () => this.press({ line: "" });
        find("#help").onclick = () => this.showHelp();
        find("#company").onclick = () => this.showParty();
        find("#setup-board").onclick = () => this.showScores(false);
        new ResizeObserver(() => this.measure()).observe(this.pane.element);
        startKeys(this);
        this.heldKeys.start();
        this.presence.start();
        this.connection.follow();
    }

    measure() {
        const stage = this.pane.part("stage");
        if (this.pane.fillsScreen && stage.clientWidth > 0) this.room = roomIn(stage);
        const hidden = this.heldKeys.isOn() && { hidden: Number(document.hidden) };
        this.connection.setRoom({ ...this.room, ...hidden });
    }

    /** @param {string} text */
    notify(text) {
        this.tell([{ kind: "notice", text }]);
    }

    /** Whether a game in real time is being played, with nothing in front of it. */
    isInRealTime() {
        return this.heldKeys.isOn() && this.sendsKeys() && !isDialogOpen() && !this.state?.welcome;
    }

    /** A picture that fills the screen is played by keys, so what is typed there is chat. */
    chatsByDefault() {
        return Boolean(this.state?.party?.is_world && this.pane.fillsScreen);
    }

    showParty() {
        if (this.state?.party) showParty(this.state.party, this.state.scene !== null);
    }

    /**
     * @param {Move} move
     * @returns {Promise<boolean>} whether karst took it
     */
    async send(move) {
        const what = "line" in move && move.line ? `"${move.line}"` : "That";
        const stalled = () =>
            this.tell([{ kind: "refusal", text: `${what} has had no answer yet. Still trying.` }]);
        this.answer = [];
        if (!this.heldKeys.isOn() || "line" in move) {
            this.pane.log.beginNews();
            this.pane.part("notices").replaceChildren();
        }
        const [path, body] =
            "key" in move ? ["key", { skin: currentSkin(), ...move }] : ["line", move];
        const { refusal, ignored, opens } = await this.connection.post(
            path,
            { manner: "pressed", ...body },
            stalled,
        );
        if (refusal) this.tell([{ kind: "refusal", text: `${what} was not played: ${refusal}.` }]);
        if (opens === "help" || (ignored && "key" in move && move.key === keyCode("?")))
            this.showHelp();
        if (opens === "line") this.input.focus();
        if (opens === "party") this.showParty();
        return !refusal;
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
        if (!typed.trim() && this.chatsByDefault()) this.input.blur();
        if (!typed.trim()) return this.pane.log.finish();
        this.input.value = "";
        if (typed.trim() === "?") return this.showHelp();
        if (this.sendsKeys()) this.input.blur();
        const line = chats && !typed.startsWith("/") ? `/say ${typed}` : typed;
        const isTaken = await this.send({ line, manner: "typed" });
        const kinds = this.answer.map((entry) => entry.kind);
        if (!kinds.includes("input") && kinds.includes("notice")) this.pane.log.showNews();
        // In a party any line may have been meant as chat, which is too long to type again.
        const isRefused = this.state?.party && kinds.includes("refusal") && !kinds.includes("chat");
        if (this.input.value || (isTaken && !isRefused)) return;
        this.input.value = typed;
        if (this.chatsByDefault()) this.input.focus();
        if (isTaken && !line.startsWith("/say ")) this.input.select();
    }

    /** @param {MouseEvent} event */
    async tap(event) {
        const [line, key, question, act] = ["line", "key", "confirm", "act"].map((name) =>
            hit(event, name),
        );
        this.showPrompt();
        // Enter and Space are the game's, so a button that was tapped must not keep the keyboard.
        if (key && event.detail && this.pane.fillsScreen)
            /** @type {HTMLElement} */ (event.target).blur();
        if (act) this.pane.log.enlarge(false);
        if (line?.startsWith("/world ")) closeDialog();
        if (line && (!question || (await askFirst(question)))) this.press({ line });
        else if (key && this.heldKeys.isOn()) this.tapInRealTime(event);
        else if (key && this.takesKeys()) this.press({ key: keyAt(event) });
        else if (act === "scores") this.showScores(true);
        else if (act === "again") this.showSetup(null);
    }

    /** @param {MouseEvent} event a pointer's has been dealt with already, as it went down and up */
    tapInRealTime(event) {
        if (event.detail) return;
        this.heldKeys.press("click", keyAt(event));
        setTimeout(() => this.heldKeys.release("click"), CLICK_MS);
    }

    /**
     * @param {number} key an arrow
     * @returns {boolean} false if the game has no use for directions
     */
    steer(key) {
        const { game, scene } = this.state ?? {};
        if (this.takesKeys()) this.press({ key });
        return Boolean(game?.has_keys && !scene?.outcome);
    }

    /** Takes back half an input, whether the page or karst holds it. */
    cancel() {
        this.pane.renderer?.cancel?.();
        this.showPrompt();
        if (this.state?.scene?.question) this.connection.post("agree", { agrees: false });
    }

    back() {
        if (isDialogOpen()) closeDialog();
        else if (this.sendsKeys()) this.send({ key: keyCode("Escape") });
        else this.cancel();
    }

    rest() {
        const line = this.state?.scene && this.pane.renderer?.restLine;
        if (line && !isDialogOpen() && this.state?.scene?.seat != null) this.press({ line });
        return Boolean(line);
    }

    /** Whether all keys go to the game's key() in karst, as they do when it has no script. */
    sendsKeys() {
        const { game, scene } = this.state ?? {};
        return (
            game?.shown_by === "canvas" && game.has_keys && (!scene?.outcome || game.fills_screen)
        );
    }

    /** A canvas may have menus to work in between moves, but a script does that for itself. */
    takesKeys() {
        const { game, scene } = this.state ?? {};
        return game?.shown_by === "canvas" || Boolean(game?.has_keys && scene?.seat != null);
    }

    showHelp() {
        const offer = find("#setup").hidden ? null : this.state?.offer;
        const instructions = offer ? chosenPreset(offer)?.instructions : undefined;
        showInstructions({ instructions, state: this.state, recording: this.recording });
    }

    /** @param {boolean} ofGame whether it is for the game just played, or the board alone */
    showScores(ofGame) {
        const { standings = null, board = null, unranked = null } = this.state ?? {};
        showScores({ standings: ofGame ? standings : null, board, unranked }, this.recording);
    }

    /** @param {URLSearchParams | null} query of the page's URL, for the first game */
    async showSetup(query) {
        const list = query?.get("players");
        const { refusal } = list ? await this.connection.post("players", { list }) : {};
        if (!this.state?.offer) return;
        fillSetup(
            this.state.offer,
            query ?? new URLSearchParams(),
            async (filled) => (await this.connection.post("begin", filled)).refusal ?? "",
        );
        find("#setup-refusal").textContent = refusal ? `?players=: ${refusal}` : "";
        find("#setup").hidden = false;
        find("#panes").hidden = true;
        // After Play again, a second Enter must not begin a game.
        find(query ? "#setup-begin" : "#setup-title").focus({ preventScroll: true });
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
        for (const entry of this.pane.fillsScreen ? entries : []) {
            if (entry.kind !== "notice" && entry.kind !== "refusal") continue;
            const notice = html("p", { class: entry.kind }, entry.text);
            for (const old of [...this.pane.part("notices").children])
                if (old.isEqualNode(notice)) old.remove();
            this.pane.part("notices").append(notice);
            if (this.heldKeys.isOn()) setTimeout(() => notice.remove(), NOTICE_MS);
        }
    }

    /** Removes from the document all that the last seat was shown or typed. */
    erase() {
        this.pane.reset();
        this.pane.log.clear();
        this.pane.bitmaps.clear();
        this.pane.part("notices").replaceChildren();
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

    /** @param {Link} link */
    showLink(link) {
        const lost = "The connection to karst is lost. Trying again\u2026";
        const full = "This karst has no room for another player. Waiting for a place\u2026";
        const elsewhere = "You are playing in another tab. Reload this one to play here.";
        const closed = farewell(this.state, this.recording);
        this.presence.noteLink(link);
        showBanner({ up: "", lost, full, elsewhere, closed }[link]);
        document.body.classList.toggle("offline", link !== "up");
        for (const fieldset of document.querySelectorAll("fieldset"))
            fieldset.disabled = link !== "up";
        for (const id of ["#setup-begin", "#hand-over button", "#company"])
            find(id).toggleAttribute("disabled", link !== "up");
    }

    /** @param {string | null} confirmation that karst is waiting for */
    async showConfirmation(confirmation) {
        if (confirmation === this.asking) return;
        if (this.asking) closeDialog();
        this.asking = confirmation;
        if (!confirmation) return;
        const agrees = await askFirst(confirmation);
        if (this.asking !== confirmation) return;
        await this.connection.post("agree", { agrees });
        if (this.asking === confirmation) this.asking = null;
    }

    /** @param {State} state */
    show(state) {
        const { log, offer } = state;
        const { game, scene } = state.last ?? state;
        const [reloaded, { pane }] = [this.state === null, this];
        const wasErased = state.erasures !== this.state?.erasures;
        const hasNewBoard = state.board && !this.state?.board;
        const begins = log.some((entry) => entry.kind === "begin");
        this.state = state;
        if ((begins || reloaded) && !state.closed)
            this.connection.fetchRecording().then((path) => (this.recording = path));
        if (hasNewBoard && (isDialogOpen("Standings") || isDialogOpen("The board")))
            this.showScores(isDialogOpen("Standings"));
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
        const hadPicture = pane.renderer !== null;
        if (!scene || begins) pane.reset();
        if (scene && game) pane.draw(scene, game, fresh ? eventsOf(log) : []);
        if (!hadPicture && game?.tick_hz && !this.input.value) this.input.blur();
        this.answer = [...this.answer, ...log].slice(-MAX_ANSWER);
        if (fresh) this.tell(log);
        else pane.log.add(log, false);
        const skinNote = scene && takeSkinNote();
        if (skinNote) this.notify(skinNote);
        this.presence.noteState(state);
        // In real time most states bring nothing but the next picture.
        const around = apartFromPicture(state);
        if (!game?.tick_hz || !hadPicture || around !== this.shownAround) this.showAround(state);
        this.shownAround = around;
    }

    /** @param {State} state */
    showAround(state) {
        showWelcome(state, (line) => this.send({ line }));
        this.showCompany(state);
        this.showKeys(state);
        this.pane.fill();
        this.measure();
        this.showPrompt();
        this.showConfirmation(state.scene?.confirmation ?? null);
    }

    /** @param {State} state */
    showCompany({ party, scene, last }) {
        const [{ pane }, isLobby] = [this, Boolean(party && !scene)];
        pane.element.classList.toggle("lobby", isLobby && !last);
        pane.element.classList.toggle("between-games", isLobby);
        pane.part("party").hidden = pane.part("say").hidden = find("#company").hidden = !party;
        pane.part("enter").hidden = isLobby || this.chatsByDefault();
        refill(pane.part("members"), ...(party ? partyPanel(party, Boolean(scene ?? last)) : []));
    }

    /** @param {State} state */
    showKeys({ scene, party, offer, standings, closed }) {
        const scores = standings && button({ "data-act": "scores" }, "Standings");
        const again = offer && button({ "data-act": "again", class: "primary" }, "Play again");
        const keys =
            party && !party.is_world && !scene && !closed
                ? lobbyKeys(party, scores)
                : [scores, again];
        const typing = document.activeElement === this.input;
        refill(this.pane.part("other-keys"), ...keys);
        this.pane.part("prompt").hidden = closed || offer !== null;
        if (typing && offer) find("button", this.pane.part("other-keys")).focus();
    }

    showPrompt() {
        const { game, scene, party } = this.state ?? {};
        const takesTurns = game && game.players.length > 1 && !game.tick_hz;
        const asked = scene?.seat != null && takesTurns && game.players[scene.seat];
        const usual =
            (party && !scene) || this.chatsByDefault() ? "Say something" : "Type a command";
        const prompt =
            scene?.question ??
            (scene && this.pane.renderer?.prompt?.()) ??
            (asked ? `${asked}, your move` : usual);
        if (prompt !== this.input.placeholder && prompt !== usual) announce(prompt);
        this.input.placeholder = prompt;
    }
}
