// The replay viewer: one recording, or two side by side. The page comes with a clip of each,
// and asks karst for others unless it is an exported file.
import { expandDrawings } from "./bitmaps.js";
import { counted, find, findInput, html, showBanner } from "./dom.js";
import { describeFile, showFindings } from "./findings.js";
import { startGamepad } from "./gamepad.js";
import { eventsOf, speak } from "./log.js";
import { Pane } from "./pane.js";
import { setGame } from "./prefs.js";
import { closeDialog, isDialogOpen, showInstructions } from "./dialogs.js";

/** In turns a second; and in real time, as multiples of the game's own pace. */
const SPEEDS = [0.5, 1, 2, 5, 10, 20, 100];
const PACES = [0.25, 0.5, 1, 2, 4, 16];
/** Real time is shown in no more frames a second, and the next clip is fetched with so many left. */
const MOST_FRAMES = 30;
const FRAMES_IN_HAND = 40;
/** Browsers limit how often a page may change its URL. */
const URL_GAP_MS = 350;
const FRAMES_IN_LOG = 40;
const MIN_LEAD_IN = 10;
const NARROW_PX = 560;
const FETCH_TIMEOUT_MS = 60000;

/** @param {Clip} clip */
function lastTurnOf({ first, stride, frames }) {
    return first + stride * (frames.length - 1);
}

/**
 * @param {string} query
 * @returns {Promise<Replay | null>}
 */
async function fetchFrames(query) {
    const url = `${location.pathname.replace(/\/$/, "")}/frames?${query}`;
    try {
        const reply = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
        return reply.ok ? await reply.json() : null;
    } catch {
        return null;
    }
}

/** @param {number} seconds */
function clockOf(seconds) {
    return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @param {Frame} frame */
function describeDetails({ details }) {
    if (!details)
        return [html("p", {}, "Fields and dice would give secrets away: --reveal shows them.")];
    /** @type {(term: string, items: string[], count: number) => Element} */
    const row = (term, items, count) => {
        const more = count > items.length ? [`and ${count - items.length} more`] : [];
        return html("p", {}, html("b", {}, term), [...items, ...more].join(", ") || "none");
    };
    return [
        row("Changed", details.changed, details.changes),
        row("Dice", details.dice, details.draws),
    ];
}

export class Viewer {
    /** @param {Replay} replay */
    constructor(replay) {
        this.replay = replay;
        this.panes = replay.recordings.map(() => new Pane(null));
        this.turns = 0;
        // The turns that can be reached.
        this.first = 0;
        this.last = 0;
        this.turn = -1;
        this.wanted = 0;
        /** @type {Promise<Replay | null> | null} */
        this.fetching = null;
        this.timer = 0;
        this.opensAt = replay.at;
        this.urlTimer = 0;
        this.tickHz = replay.recordings[0].game.tick_hz;
        /** Turns from one frame to the next, and whose side is shown, as part of a query. */
        this.stride = 1;
        this.dueMs = 0;
        this.side = "";
        /** @type {{ query: string, reply: Promise<Replay | null> } | null} fetched before it is needed */
        this.ahead = null;
        this.scrubber = findInput("#scrubber");
        this.speed = /** @type {HTMLSelectElement} */ (find("#speed"));
    }

    start() {
        const { recordings, difference, at } = this.replay;
        setGame(recordings[0].game);
        find("#panes").hidden = find("#transport").hidden = false;
        find("#panes").classList.toggle("pair", recordings.length > 1);
        this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber);
        find("#to-start").onclick = () => this.jump(0);
        find("#step-back").onclick = () => this.jump(this.wanted - 1);
        find("#run").onclick = () => this.run(!this.timer);
        find("#step-on").onclick = () => this.jump(this.wanted + 1);
        find("#to-end").onclick = () => this.jump(this.turns);
        find("#to-difference").hidden = !difference?.cause;
        find("#to-difference").onclick = () => this.jump(difference?.turn ?? 0);
        find("#help").onclick = () => showInstructions();
        this.speed.append(
            ...(this.tickHz ? PACES : SPEEDS).map((value) =>
                html(
                    "option",
                    { value, selected: value === 1 && "" },
                    `${value}${this.tickHz ? "\u00d7" : "/s"}`,
                ),
            ),
        );
        if (this.tickHz) this.speed.ariaLabel = "Speed";
        this.offerSides();
        this.speed.onchange = () => this.changeSpeed(0);
        find("#show-details").hidden = recordings.length > 1;
        find("#show-details").onclick = () => {
            find("#show-details").ariaPressed = String(!find("#details").toggleAttribute("hidden"));
        };
        addEventListener("resize", () => this.holds(this.turn) && this.show(this.turn));
        addEventListener("keydown", (event) => this.key(event));
        startGamepad({
            steer: (direction) => {
                if ("ew".includes(direction)) this.jump(this.wanted + (direction === "e" ? 1 : -1));
                return "ew".includes(direction);
            },
            back: closeDialog,
        });
        if (this.replay.findings) showFindings(this.replay.findings);
        this.load(this.replay);
        // An exported file has nobody else to read its URL.
        const asked = new URLSearchParams(location.search).get("at") ?? "";
        this.jump(/^\d+$/.test(asked) ? Number(asked) : at);
    }

    /** An exported file has only the side and the turns that it was made with. */
    offerSides() {
        const { is_served, recordings } = this.replay;
        const [{ game, has_secrets }] = recordings;
        const follow = /** @type {HTMLSelectElement} */ (find("#follow"));
        follow.hidden = !is_served || !this.tickHz || has_secrets || game.players.length < 2;
        follow.append(
            html("option", { value: "" }, "Follow\u2026"),
            ...game.players.map((name, seat) => html("option", { value: `&seat=${seat}` }, name)),
        );
        follow.onchange = () => {
            this.side = follow.value;
            this.fetchAndShow("");
        };
        for (const direction of ["previous", "next"]) {
            find(`#${direction}-event`).hidden = !is_served || !this.tickHz;
            find(`#${direction}-event`).onclick = () => this.skipToEvent(direction);
        }
    }

    /** @param {string} direction */
    async skipToEvent(direction) {
        if (!this.replay.is_served) return;
        if (!(await this.fetchAndShow(`&${direction}=1`)))
            showBanner(
                direction === "next" ? "Nothing notable comes later." : "Nothing notable before.",
            );
    }

    /**
     * @param {string} more of a query for the turn that is wanted
     * @returns {Promise<boolean>} false if that is the turn which karst gave
     */
    async fetchAndShow(more) {
        const wasRunning = this.timer !== 0;
        this.run(false);
        while (this.fetching) await this.fetching;
        const from = this.wanted;
        const fetched = await this.awaitFrames(fetchFrames(this.queryFor(from) + more));
        showBanner(fetched ? "" : "karst is out of reach.");
        if (!fetched) return true;
        const scrubbedTo = this.wanted;
        this.load(fetched);
        this.show((this.wanted = fetched.at));
        if (scrubbedTo !== from) this.go(scrubbedTo);
        else this.run(wasRunning);
        return fetched.at !== from;
    }

    /** @param {Promise<Replay | null>} reply only one is awaited at a time */
    awaitFrames(reply) {
        return (this.fetching = reply.finally(() => (this.fetching = null)));
    }

    /** @param {number} turn */
    queryFor(turn) {
        return `at=${turn}${this.stride > 1 ? `&stride=${this.stride}` : ""}${this.side}`;
    }

    turnAfterClips() {
        return Math.max(...this.replay.clips.map(lastTurnOf)) + this.stride;
    }

    fetchAhead() {
        const next = this.turnAfterClips();
        const query = this.queryFor(next);
        if (
            next - this.turn < FRAMES_IN_HAND * this.stride &&
            next <= this.last &&
            query !== this.ahead?.query
        )
            this.ahead = { query, reply: fetchFrames(query) };
    }

    explain() {
        const { recordings, difference } = this.replay;
        const notes = [
            ...recordings.map(
                ({ file, trouble }) => trouble && `${file ?? "The recording"}: ${trouble}.`,
            ),
            (this.first > 0 || this.last < this.turns) &&
                `This file holds turns ${this.first} to ${this.last} of ${this.turns}; ` +
                    "export it with --at TURN for others.",
        ];
        find("#verdict").textContent = notes.filter(Boolean).join(" ");
        if (difference?.cause) {
            const after = html("i");
            after.style.left = `${(100 * difference.turn) / Math.max(this.turns, difference.turn, 1)}%`;
            find("#marks").replaceChildren(after);
        }
    }

    /** @param {KeyboardEvent} event */
    key(event) {
        const { key, target } = event;
        if (isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
        const turn = {
            ArrowLeft: this.wanted - 1,
            ArrowRight: this.wanted + 1,
            Home: 0,
            End: this.turns,
        }[key];
        if (turn !== undefined) this.jump(turn);
        else if (key === " " && !(target instanceof HTMLButtonElement)) this.run(!this.timer);
        else if (key === "n" || key === "p") this.skipToEvent(key === "n" ? "next" : "previous");
        else if (["+", "=", "-"].includes(key)) this.changeSpeed(key === "-" ? -1 : 1);
        else return;
        event.preventDefault();
    }

    /** @param {number} notches */
    changeSpeed(notches) {
        const { speed } = this;
        speed.selectedIndex = Math.max(
            0,
            Math.min(speed.selectedIndex + notches, speed.length - 1),
        );
        if (this.timer) this.run(true);
    }

    /** Keeps the turn in the URL, so that a reload or a copy of it opens there. */
    updateUrl() {
        const url = new URL(location.href);
        if (this.urlTimer || Number(url.searchParams.get("at") ?? this.opensAt) === this.turn)
            return;
        url.searchParams.set("at", String(this.turn));
        try {
            history.replaceState(null, "", url);
        } catch {
            return; // A sandboxed page may not.
        }
        this.urlTimer = setTimeout(() => {
            this.urlTimer = 0;
            this.updateUrl();
        }, URL_GAP_MS);
    }

    /** @param {boolean} running */
    run(running) {
        clearInterval(this.timer);
        find("#run").textContent = running ? "Pause" : "Play";
        if (running && this.turn === this.last) this.go(this.first);
        const rate = Number(this.speed.value) * (this.tickHz || 1);
        this.stride = running && this.tickHz ? Math.ceil(rate / MOST_FRAMES) : 1;
        const frameMs = (1000 * this.stride) / rate;
        this.dueMs = performance.now();
        this.timer = running ? setInterval(() => this.advance(frameMs), frameMs) : 0;
    }

    /** @param {number} frameMs real time keeps its pace by leaving out frames that it is late for */
    advance(frameMs) {
        if (this.fetching) return;
        const dueFrames = Math.round((performance.now() - this.dueMs) / frameMs);
        const frames = this.tickHz ? Math.min(dueFrames, MOST_FRAMES / 2) : 1;
        this.dueMs += frameMs * dueFrames;
        this.go(this.turn + frames * this.stride);
        if (this.tickHz && this.replay.is_served && !this.fetching) this.fetchAhead();
        if (this.wanted < this.last) return;
        this.run(false);
        if (this.last < this.turns)
            showBanner(
                `This file ends at turn ${this.last}, but the game goes on to ${this.turns}.`,
            );
    }

    /** @param {number} turn */
    jump(turn) {
        this.run(false);
        this.go(turn);
    }

    /** @param {Replay} replay whose recordings may have proved shorter than they seemed */
    load(replay) {
        const { recordings, clips, is_served } = (this.replay = replay);
        clips.forEach((clip, i) => this.panes[i].replaceBitmaps(clip.bitmaps));
        for (const { frames } of clips.filter((clip) => clip.frames[0].narrow_picture)) {
            for (const size of /** @type {const} */ (["picture", "narrow_picture"]))
                frames
                    .map((frame) => /** @type {Drawing[]} */ (frame[size]))
                    .forEach((skins, i, all) => expandDrawings(skins, all[i - 1]));
        }
        this.turns = Math.max(...recordings.map((recording) => recording.turns));
        this.first = is_served ? 0 : clips[0].first;
        this.last = is_served ? this.turns : lastTurnOf(clips[0]);
        this.wanted = Math.min(this.wanted, this.last);
        Object.assign(this.scrubber, { min: this.first, max: this.last });
        this.explain();
    }

    /**
     * Whether the clips have a turn, with some before it for the transcript if karst has more.
     * @param {number} turn
     */
    holds(turn) {
        return this.replay.clips.every((clip, i) => {
            const own = Math.min(turn, this.replay.recordings[i].turns);
            const hasLeadIn = clip.first < clip.stride || own >= clip.first + MIN_LEAD_IN;
            return hasLeadIn && own <= lastTurnOf(clip) && (own - clip.first) % clip.stride === 0;
        });
    }

    /**
     * One request is out at a time, and the latest turn that is wanted meanwhile is shown after it.
     * @param {number} turn
     */
    async go(turn) {
        this.wanted = Math.max(this.first, Math.min(turn, this.last));
        if (this.fetching) return;
        showBanner("");
        for (
            let asked = -1;
            this.replay.is_served && !this.holds(this.wanted) && asked !== this.wanted;
        ) {
            asked = this.wanted;
            const { ahead } = this;
            this.ahead = null;
            // The clip that comes next may have the turn, and if not the loop goes round again.
            const isNext = this.timer && ahead?.query === this.queryFor(this.turnAfterClips());
            const fetched = await this.awaitFrames(
                ahead && isNext ? ahead.reply : fetchFrames(this.queryFor(asked)),
            );
            if (isNext) asked = -1;
            if (fetched) {
                this.load(fetched);
            } else {
                this.run(false);
                showBanner(`Turn ${asked} cannot be fetched from karst.`);
                this.wanted = this.scrubber.valueAsNumber = this.turn;
                return;
            }
        }
        if (this.wanted !== this.turn) this.show(this.wanted);
    }

    /** @param {number} turn */
    show(turn) {
        const stepped = this.turn >= 0 && turn === this.turn + this.stride;
        this.turn = this.scrubber.valueAsNumber = turn;
        find("#position").textContent = this.tickHz
            ? `${clockOf(turn / this.tickHz)} of ${clockOf(this.turns / this.tickHz)}`
            : `Turn ${turn} of ${this.turns}`;
        this.updateUrl();
        const { recordings, difference, findings } = this.replay;
        const differs = Boolean(findings?.files_differ && turn >= (difference?.turn ?? 0));
        find("#panes").classList.toggle("differing", differs);
        recordings.forEach((each, i) =>
            this.showPane(each, this.replay.clips[i], this.panes[i], stepped),
        );
    }

    /**
     * @param {Recording} recording
     * @param {Clip} clip
     * @param {Pane} pane
     * @param {boolean} stepped whether it follows the turn that was showing
     */
    showPane({ file, game, turns, outcome, seed }, clip, pane, stepped) {
        const turn = Math.min(this.turn, lastTurnOf(clip));
        const index = Math.floor((turn - clip.first) / clip.stride);
        const { log, picture: wide, narrow_picture, hash } = clip.frames[index];
        const picture = (pane.element.clientWidth < NARROW_PX && narrow_picture) || wide;
        const fresh = stepped && turn === this.turn;
        if (!stepped) {
            const recent = clip.frames.slice(Math.max(0, index - FRAMES_IN_LOG), index + 1);
            const entries = recent.flatMap((frame) => frame.log);
            pane.log.clear();
            pane.log.add(entries, false);
        } else if (fresh) {
            pane.log.add(log, true);
        }
        if (fresh && pane === this.panes[0]) speak(log);
        if (pane === this.panes[0])
            find("#details").replaceChildren(...describeDetails(clip.frames[index]));
        const scene = { turn, due: [], seat: null, question: null, picture };
        pane.draw(
            { ...scene, outcome: turn === turns ? outcome : null },
            game,
            fresh ? eventsOf(log) : [],
        );

        const where = turn < this.turn ? `stops after ${counted(turn, "turn")}` : `hash ${hash}`;
        const { findings, difference } = this.replay;
        const compared = findings?.files[this.panes.indexOf(pane)];
        pane.part("caption").hidden = false;
        pane.part("caption").replaceChildren(
            html("b", {}, compared?.name ?? file ?? game.players.join(", ")),
            game.tick_hz ? html("span", {}, `turn ${turn}`) : "",
            html("span", {}, where),
            compared?.name ? html("span", {}, file) : "",
            seed === null ? "" : html("span", {}, `seed ${seed}`),
            (compared && this.turn === difference?.turn && describeFile(compared)) || "",
        );
    }
}
