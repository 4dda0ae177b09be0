// Hunt the Wumpus: the map, the quiver, and the keys that both skins share.
import { CaveMap } from "./cave.js";
import { button, counted, hit, html, isPrinted, refill, svg } from "./host.js";

const WARNINGS = { wumpus: "A smell", pit: "A draught", bats: "Wings" };

/** @type {Record<string, string>} */
const HUNT_ENDINGS = {
    won: "The wumpus is slain",
    eaten: "Eaten",
    pit: "Down the pit",
    shot_self: "Your own arrow",
    out_of_arrows: "Out of arrows",
    climbed_out: "Daylight",
};

/** @param {string} name of a figure in figures.html */
function figure(name) {
    const attributes = { class: "figure", viewBox: "-54 -54 108 108", "aria-hidden": "true" };
    return svg("svg", attributes, svg("use", { href: `#${name}` }));
}

/** @implements {Renderer} */
export class Hunt {
    /**
     * @param {Slots} slots
     * @param {Game} game
     * @param {((line: string) => void) | null} play null in a replay
     */
    constructor(slots, game, play) {
        this.slots = slots;
        this.game = game;
        this.play = play;
        this.map = new CaveMap(game.settings.cave === "dodecahedron");
        this.headline = html("p", { class: "headline" });
        /** @type {Scene | null} */
        this.scene = null;
        /** @type {number[] | null} */
        this.aim = null;
        this.revealSeen = false;
        slots.stage.replaceChildren(this.map.element, this.headline);
        slots.stage.onclick = slots.keys.onclick = play && ((event) => this.tap(event));
    }

    /** The cave that has just ended stays up until the player moves on. Paper has no map. */
    chart() {
        const { picture } = /** @type {Scene} */ (this.scene);
        const { chart, revealed } = /** @type {HuntPicture} */ (picture);
        return revealed && !this.revealSeen && !isPrinted() ? revealed : chart;
    }

    /** Whether the cave on show has ended, and the game goes on in another. */
    showsPastCave() {
        return this.chart().ending !== null && !this.scene?.outcome;
    }

    /** @param {number} number */
    exitsOf(number) {
        return this.chart().rooms.find((room) => room.number === number)?.exits ?? [];
    }

    /** @param {Event} event */
    tap(event) {
        const room = Number(hit(event, "room"));
        const act = hit(event, "act");
        if (!act) return;
        if (this.chart().ending) this.revealSeen = true;
        else if (this.scene?.seat == null) return;
        else if (act === "aim") this.aim = [];
        else if (act === "back") this.aim = this.aim?.length ? this.aim.slice(0, -1) : null;
        else if (!this.aim) this.play?.(`move ${room}`);
        else if (room === this.aim.at(-1)) this.aim.pop();
        else if (this.aim.length < Number(this.game.settings.range)) this.aim.push(room);
        this.redraw();
    }

    cancel() {
        if (!this.aim && !this.chart().ending) return;
        this.aim = null;
        this.revealSeen = true;
        this.redraw();
    }

    /** While the last cave is on show, the next hunter's name would seem to belong to it. */
    prompt() {
        return this.showsPastCave() ? "Go on to the next cave" : undefined;
    }

    /** What the shot that is being composed would do. */
    describeAim() {
        if (!this.aim) return "";
        if (this.aim.length === 0) return "Tap the arrow's rooms";
        const warning = this.aim.includes(this.chart().room) ? ": your own room!" : "";
        return `Through ${this.aim.join("\u2013")}${warning}`;
    }

    /**
     * @param {Scene} scene
     * @param {Game} game
     * @param {GameEvent[]} events
     */
    draw(scene, game, events) {
        if (scene.turn !== this.scene?.turn) {
            this.aim = null;
            this.revealSeen = false;
        }
        this.scene = scene;
        this.game = game;
        this.redraw(events.some((event) => event.kind === "flew"));
    }

    redraw(justShot = false) {
        const chart = this.chart();
        this.map.draw(chart, this.aim, justShot);
        this.headline.textContent = chart.ending ? HUNT_ENDINGS[chart.ending] : this.describeAim();
        this.headline.classList.toggle("warning", Boolean(this.aim?.includes(chart.room)));
        this.headline.classList.toggle("ending", chart.ending !== null);
        this.headline.classList.toggle("good", ["won", "climbed_out"].includes(chart.ending ?? ""));
        refill(this.slots.facts, ...this.facts(chart));
        refill(this.slots.keys, ...(this.play ? this.keys(chart) : []));
    }

    /** @param {Chart} chart */
    facts(chart) {
        const arrows = counted(chart.arrows, "arrow");
        const { kills } = /** @type {HuntPicture} */ (/** @type {Scene} */ (this.scene).picture);
        const isPast = this.showsPastCave();
        const drawn = chart.arrows <= 6 ? chart.arrows : 1;
        return [
            html(
                "p",
                { class: "who" },
                html("b", {}, this.game.players[chart.seat]),
                html(
                    "span",
                    {},
                    `Cave ${chart.cave}, ${isPast ? "revealed" : counted(kills, "kill")}`,
                ),
            ),
            html(
                "p",
                { class: "quiver", role: "img", "aria-label": arrows },
                ...Array.from({ length: drawn }, () => figure("arrow")),
                (drawn === 0 || drawn < chart.arrows) && html("span", {}, arrows),
            ),
            html(
                "p",
                { class: "warnings" },
                ...chart.felt.map((hazard) =>
                    html(
                        "span",
                        { class: hazard },
                        figure(hazard),
                        html("i", {}, WARNINGS[hazard]),
                    ),
                ),
            ),
        ];
    }

    /**
     * The rooms have a place of their own, so that no other key ever comes where one of them was.
     * @param {Chart} chart
     */
    keys(chart) {
        const { aim, game, scene } = this;
        if (!scene || scene.outcome) return [];
        if (chart.ending) {
            const next =
                game.players.length > 1 && scene.due.length > 0 && game.players[scene.due[0]];
            const label = next ? `Go on: ${next} hunts next` : "Go on";
            return [button({ "data-act": "on", class: "primary", "aria-label": "Go on" }, label)];
        }
        const idle = scene.seat === null;
        const disabled = idle || aim?.length === game.settings.range;
        const rooms = this.exitsOf(aim?.at(-1) ?? chart.room).map((room) => {
            const label = `${aim ? "Aim through" : "Move to"} room ${room}`;
            const act = { "data-act": aim ? "through" : "move", "data-room": room };
            return button(
                { ...act, class: aim && "aimed", "aria-label": label, disabled },
                String(room),
            );
        });
        const path = aim ?? [];
        const loose = {
            "data-line": `shoot ${path.join(" ")}`,
            "aria-label": `Loose ${path.join("\u2013")}`.trim(),
        };
        return [
            html("p", { class: "aim" }, this.describeAim()),
            html("div", { class: "keys rooms" }, ...rooms),
            button({ "data-act": aim ? "back" : "aim", disabled: idle }, aim ? "Back" : "Shoot"),
            button({ ...loose, class: "danger", disabled: path.length === 0 }, "Loose"),
            button({ "data-line": "climb", disabled: idle || aim !== null }, "Climb"),
        ];
    }
}
