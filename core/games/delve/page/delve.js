// Delve: the room, who is in it with what, and the keys.
import { announce, button, counted, hit, html, openDialog, refill, svg } from "./host.js";
import { Tiles, spriteIcon } from "./tiles.js";

/** @type {Record<Direction, Point & { name: string, degrees: number }>} */
const COMPASS = {
    w: { x: -1, y: 0, name: "west", degrees: 270 },
    n: { x: 0, y: -1, name: "north", degrees: 0 },
    s: { x: 0, y: 1, name: "south", degrees: 180 },
    e: { x: 1, y: 0, name: "east", degrees: 90 },
};

/** @type {Record<string, string>} */
const DELVE_ENDINGS = { cleared: "Cleared", withdrew: "The party withdraws", wiped: "Wiped out" };

/**
 * Such as "2 east 1 north".
 * @param {Point} from
 * @param {Point} to
 */
function bearing(from, to) {
    const legs = Object.values(COMPASS).map((way) => {
        const steps = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
        return steps > 0 ? `${steps} ${way.name}` : "";
    });
    return legs.filter(Boolean).join(" ") || "here";
}

/**
 * The room in words, for those who cannot see it.
 * @param {DelvePicture} picture
 * @param {Actor} self
 * @param {string[]} names
 */
function describeRoom({ ground, players, monsters, things }, self, names) {
    const sights = [
        ...monsters.map((monster) => ({ ...monster, name: monster.species })),
        ...players.map((player, seat) => ({ ...player, name: names[seat] })),
    ].filter((actor) => actor.present && bearing(self, actor) !== "here");
    const open = Object.values(COMPASS).filter(
        ({ x, y }) => ground[self.y + y]?.[self.x + x] === ".",
    );
    const sentences = [...sights, ...things].map((each) => `${each.name}: ${bearing(self, each)}.`);
    return `${sentences.join(" ")} Open floor: ${open.map((way) => way.name).join(", ")}.`;
}

/**
 * @param {"move" | "attack"} verb
 * @param {boolean} disabled
 */
function compassKeys(verb, disabled) {
    return Object.entries(COMPASS).map(([letter, { name, degrees }]) => {
        const attacks = verb === "attack";
        const icon = svg(
            "svg",
            { "aria-hidden": "true" },
            svg("use", { href: attacks ? "#icon-sword" : "#icon-n" }),
        );
        icon.style.rotate = `${degrees}deg`;
        const label = `${attacks ? "Attack" : "Move"} ${name}`;
        const looks = { class: attacks && "danger", "aria-label": label, title: label, disabled };
        return button({ ...looks, "data-line": `${verb} ${letter}` }, icon);
    });
}

/** @implements {Renderer} */
export class Delve {
    /**
     * @param {Slots} slots
     * @param {Game} game
     * @param {((line: string) => void) | null} play null in a replay
     */
    constructor(slots, game, play) {
        this.slots = slots;
        this.play = play;
        this.art = /** @type {Art} */ (game.art);
        this.tiles = new Tiles(this.art);
        this.headline = html("p", { class: "headline" });
        /** @type {Actor | null} the player who is asked for an input */
        this.self = null;
        /** @type {Actor[]} */
        this.foes = [];
        slots.stage.replaceChildren(this.tiles.element, this.headline);
        slots.stage.onclick = (event) => this.tap(event);
        this.restLine = "wait";
    }

    /**
     * A tap on a monster that is in line and within reach attacks; any other steps that way.
     * @param {Event} event
     */
    tap(event) {
        const [x, y] = hit(event, "square")?.split(",").map(Number) ?? [];
        if (!this.self || x === undefined) return;
        const [east, south] = [x - this.self.x, y - this.self.y];
        if (east === 0 && south === 0) return;
        const across = Math.abs(east) >= Math.abs(south);
        const direction = across ? (east > 0 ? "e" : "w") : south > 0 ? "s" : "n";
        const inReach = east * south === 0 && Math.abs(east + south) <= this.self.reach;
        const attacks = inReach && this.foes.some((foe) => foe.x === x && foe.y === y);
        this.play?.(this.steer(direction, attacks));
    }

    /**
     * Walking into a monster attacks it.
     * @param {Direction} direction
     * @param {boolean} attack
     */
    steer(direction, attack) {
        const { self } = this;
        const { x, y } = COMPASS[direction];
        const bumps = self && this.foes.some((foe) => foe.x === self.x + x && foe.y === self.y + y);
        return `${attack || bumps ? "attack" : "move"} ${direction}`;
    }

    /**
     * @param {Scene} scene
     * @param {Game} game
     * @param {GameEvent[]} events
     */
    draw(scene, game, events) {
        const picture = /** @type {DelvePicture} */ (scene.picture);
        this.self = scene.seat === null ? null : picture.players[scene.seat];
        this.foes = picture.monsters.filter((monster) => monster.present);
        this.tiles.draw(picture, scene.seat, events);
        const words = describeRoom(picture, this.self ?? picture.players[0], game.players);
        if (this.self && words !== this.tiles.element.ariaLabel) announce(words);
        this.tiles.element.ariaLabel = words;
        this.headline.textContent = DELVE_ENDINGS[scene.outcome ?? ""] ?? "";
        this.headline.classList.toggle("ending", scene.outcome !== null);
        this.headline.classList.toggle("good", scene.outcome === "cleared");

        const where = html(
            "p",
            { class: "who" },
            html("b", {}, `Room ${picture.room} of ${picture.depth}`),
            html("span", {}, `${counted(picture.turns_left, "turn")} left`),
            button({ "data-act": "items" }, "Items"),
        );
        const cards = picture.players.map((player, seat) =>
            this.card(player, game.players[seat], seat === scene.seat, scene.due.includes(seat)),
        );
        this.slots.facts.onclick = (event) => hit(event, "act") && this.showItems(picture, game);
        refill(this.slots.facts, where, html("ul", { class: "delvers" }, ...cards));
        refill(this.slots.keys, ...(this.play && !scene.outcome ? this.keys(picture) : []));
    }

    /**
     * @param {Actor} player
     * @param {string} name
     * @param {boolean} asked
     * @param {boolean} awaited
     */
    card(player, name, asked, awaited) {
        const health = `${player.hp}/${player.max_hp}`;
        const fate = player.hp > 0 ? "gone" : "dead";
        const pack = player.pack.map((item) => {
            const title = `${item.name}, ${item.effect}`;
            const looks = { class: item.tier, title, role: "img", "aria-label": title };
            return html("span", looks, spriteIcon(this.art, item.sprite));
        });
        return html(
            "li",
            { class: asked ? "asked" : player.present ? "" : "absent", "data-awaited": awaited },
            spriteIcon(this.art, player.sprite),
            html("b", {}, name),
            html("span", { class: "hp" }, player.present ? health : fate),
            html("meter", { value: player.hp, max: player.max_hp, "aria-hidden": "true" }),
            html("span", { class: "pack" }, ...pack),
            html("span", { class: "coin" }, counted(player.coin, "coin")),
        );
    }

    /**
     * Names what the pictures show, since a finger cannot hover over them.
     * @param {DelvePicture} picture
     * @param {Game} game
     */
    showItems({ players, things }, game) {
        const line = (/** @type {Item} */ { sprite, name, effect }) =>
            html(
                "p",
                { class: "belonging" },
                spriteIcon(this.art, sprite),
                name,
                html("small", {}, effect),
            );
        const list = (/** @type {string} */ owner, /** @type {Item[]} */ items) => [
            html("h3", {}, owner),
            ...(items.length > 0 ? items.map(line) : [html("p", { class: "aside" }, "nothing")]),
        ];
        const packs = players.flatMap((player, seat) => list(game.players[seat], player.pack));
        openDialog("Items", ...packs, ...list("On the floor", things));
    }

    /** @param {DelvePicture} picture */
    keys({ choosing }) {
        const idle = !this.self;
        const stairs = [
            button({ "data-line": "descend", class: "primary wide", disabled: idle }, "Descend"),
            button({ "data-line": "leave", class: "wide", disabled: idle }, "Leave"),
        ];
        return [
            ...compassKeys("move", idle || choosing),
            button({ "data-line": "wait", disabled: idle || choosing }, "Wait"),
            ...(this.foes.length > 0 ? compassKeys("attack", idle) : stairs),
            button({ "data-line": "drop", disabled: idle || choosing }, "Drop"),
        ];
    }
}
