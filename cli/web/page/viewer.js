// The replay viewer: one recording, or two side by side, from the frames that came in the page.
import { announce, counted, find, findInput, html } from "./dom.js";
import { startGamepad } from "./gamepad.js";
import { eventsOf, linesOf } from "./log.js";
import { Pane } from "./pane.js";
import { dressFor } from "./prefs.js";
import { closeSheet, isSheetOpen, showInstructions } from "./sheets.js";
import { soundOut } from "./sound.js";

const FRAME_MS = 1100;
const FRAMES_IN_LOG = 40;
const FIELDS_SHOWN = 4;

/** @type {Record<string, string>} */
const CAUSES = {
    setup: "they were set up differently",
    rules: "their rules differ",
    input: "their inputs differ",
    length: "one of them stops",
    state: "the same inputs left different states",
    draws: "they drew from the dice differently",
};

/** @param {Side} side */
function firstTurnOf({ last, frames }) {
    return last - frames.length + 1;
}

/** @param {Parting} parting */
function describeParting({ turn, cause, fields }) {
    if (!cause) return "The two recordings are of the same game, turn for turn.";
    const changes = fields
        .slice(0, FIELDS_SHOWN)
        .map(({ path, a, b }) => ` ${path}: ${a ?? "none"} against ${b ?? "none"}.`);
    const more = fields.length > FIELDS_SHOWN ? ` And ${fields.length - FIELDS_SHOWN} more.` : "";
    return `They part at turn ${turn}: ${CAUSES[cause]}.${changes.join("")}${more}`;
}

export class Viewer {
    /** @param {Reel} reel */
    constructor(reel) {
        const { sides } = reel;
        this.reel = reel;
        this.panes = sides.map(() => new Pane(null));
        this.turns = Math.max(...sides.map((side) => side.turns));
        // The turns for which every side that lasts so long has a frame.
        this.first = Math.max(...sides.map(firstTurnOf));
        this.last = Math.min(
            ...sides.map((side) => (side.last < side.turns ? side.last : this.turns)),
        );
        this.turn = -1;
        this.timer = 0;
        this.scrubber = findInput("#scrubber");
    }

    start() {
        const { sides, parting, paged, at } = this.reel;
        dressFor(sides[0].game);
        find("#panes").hidden = find("#transport").hidden = false;
        find("#panes").classList.toggle("pair", sides.length > 1);
        this.scrubber.min = String(paged ? 0 : this.first);
        this.scrubber.max = String(paged ? this.turns : this.last);
        this.scrubber.oninput = () => this.go(this.within(this.scrubber.valueAsNumber));
        this.scrubber.onchange = () => this.go(this.scrubber.valueAsNumber);
        find("#to-start").onclick = () => this.go(0);
        find("#step-back").onclick = () => this.go(this.turn - 1);
        find("#run").onclick = () => this.run(!this.timer);
        find("#step-on").onclick = () => this.go(this.turn + 1);
        find("#to-end").onclick = () => this.go(this.turns);
        find("#to-parting").hidden = !parting?.cause;
        find("#to-parting").onclick = () => this.go(parting?.turn ?? 0);
        find("#help").onclick = () => showInstructions(sides[0].game);
        addEventListener("keydown", (event) => this.key(event));
        startGamepad({
            steer: (direction) => {
                if ("ew".includes(direction)) this.go(this.turn + (direction === "e" ? 1 : -1));
                return "ew".includes(direction);
            },
            back: closeSheet,
        });
        this.explain();
        this.show(this.within(at));
    }

    explain() {
        const { sides, parting, paged } = this.reel;
        const cut = !paged && (this.first > 0 || this.last < this.turns);
        const notes = [
            parting && describeParting(parting),
            ...sides.map(
                (side) => side.trouble && `${side.file ?? "The recording"}: ${side.trouble}.`,
            ),
            cut &&
                `This file holds turns ${this.first} to ${this.last} of ${this.turns}; ` +
                    "karst export --at TURN writes others.",
        ];
        find("#verdict").textContent = notes.filter(Boolean).join(" ");
        if (parting?.cause) {
            const after = html("i");
            after.style.left = `${(100 * parting.turn) / Math.max(this.turns, parting.turn, 1)}%`;
            find("#marks").append(after);
        }
    }

    /** @param {number} turn */
    within(turn) {
        return Math.max(Math.min(this.first, this.last), Math.min(Math.floor(turn), this.last));
    }

    /** @param {KeyboardEvent} event */
    key(event) {
        const { key, target } = event;
        if (isSheetOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
        const turn = {
            ArrowLeft: this.turn - 1,
            ArrowRight: this.turn + 1,
            Home: 0,
            End: this.turns,
        }[key];
        if (turn !== undefined) this.go(turn);
        else if (key === " " && !(target instanceof HTMLButtonElement)) this.run(!this.timer);
        else return;
        event.preventDefault();
    }

    /** @param {boolean} running */
    run(running) {
        clearInterval(this.timer);
        find("#run").textContent = running ? "Pause" : "Play";
        if (running && this.turn === this.last) this.show(this.first);
        const advance = () => {
            this.show(this.within(this.turn + 1));
            if (this.turn === this.last) this.run(false);
        };
        this.timer = running ? setInterval(advance, FRAME_MS) : 0;
    }

    /**
     * Goes to any turn, by asking karst for another reel if this one lacks it.
     * @param {number} wanted
     */
    go(wanted) {
        this.run(false);
        const turn = Math.max(0, Math.min(wanted, this.turns));
        if (this.reel.paged && turn !== this.within(turn)) location.assign(`?at=${turn}`);
        else this.show(this.within(turn));
    }

    /** @param {number} turn */
    show(turn) {
        if (turn === this.turn) return;
        const stepped = this.turn >= 0 && turn === this.turn + 1;
        this.turn = turn;
        this.scrubber.valueAsNumber = turn;
        find("#position").textContent = `Turn ${turn} of ${this.turns}`;
        const { sides, parting } = this.reel;
        find("#panes").classList.toggle("parted", Boolean(parting?.cause && turn >= parting.turn));
        sides.forEach((side, i) => this.showSide(side, this.panes[i], stepped));
    }

    /**
     * @param {Side} side
     * @param {Pane} pane
     * @param {boolean} stepped whether it follows the turn that was showing
     */
    showSide(side, pane, stepped) {
        const turn = Math.min(this.turn, side.last);
        const index = Math.max(0, turn - firstTurnOf(side));
        const { log, picture, hash } = side.frames[index];
        const fresh = stepped && turn === this.turn;
        if (!stepped) {
            const recent = side.frames.slice(Math.max(0, index - FRAMES_IN_LOG), index + 1);
            pane.log.clear();
            pane.log.add(
                recent.flatMap((frame) => frame.log),
                false,
            );
        } else if (fresh) {
            pane.log.add(log, true);
        }
        if (fresh && pane === this.panes[0]) {
            soundOut(log);
            announce(
                linesOf(log)
                    .map((line) => line.text)
                    .join("\n"),
            );
        }
        const outcome = turn === side.turns ? side.outcome : null;
        const scene = { turn, due: [], seat: null, question: null, outcome, picture };
        pane.draw(scene, side.game, fresh ? eventsOf(log) : []);

        const facts = [
            turn < this.turn ? `stops after ${counted(turn, "turn")}` : `hash ${hash}`,
            side.seed !== null && `seed ${side.seed}`,
        ];
        pane.part("caption").hidden = false;
        pane.part("caption").replaceChildren(
            html("b", {}, side.file ?? side.game.players.join(", ")),
            ...facts.flatMap((fact) => (fact ? [html("span", {}, fact)] : [])),
        );
    }
}
