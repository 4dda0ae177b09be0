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
 * @param {Art} art
 * @param {Item} item
 */
export function describeItem(art, { sprite, name, effect }) {
    return html(
        "p",
        { class: "belonging" },
        spriteIcon(art, sprite),
        name,
        html("small", {}, effect),
    );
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
        this.foes = html("ul", { class: "foes", "aria-label": "Monsters" });
        slots.stage.replaceChildren(this.tiles.element, this.foes, this.headline);
        this.restLine = "wait";
    }

    /**
     * @param {Scene} scene
     * @param {Game} game
     * @param {GameEvent[]} events
     */
    draw(scene, game, events) {
        const picture = /** @type {DelvePicture} */ (scene.picture);
        const own = this.play && picture.seat >= 0 ? picture.seat : null;
        const foes = picture.monsters.filter((monster) => monster.present);
        picture.figures.forEach((effect, i) => (this.art.legend[i].effect = effect));
        this.tiles.draw(picture, own, events);
        refill(this.foes, ...foes.map((foe) => this.describeFoe(foe)));
        const words = describeRoom(picture, picture.players[own ?? 0], game.players);
        if (scene.seat !== null && words !== this.tiles.element.ariaLabel) announce(words);
        this.tiles.element.ariaLabel = words;
        this.headline.textContent = DELVE_ENDINGS[scene.outcome ?? ""] ?? "";
        this.headline.classList.toggle("ending", scene.outcome !== null);
        this.headline.classList.toggle("good", scene.outcome === "cleared");

        const where = html(
            "p",
            { class: "who" },
            html("b", {}, `Room ${picture.room} of ${picture.depth}`),
            html("span", {}, `${counted(picture.turns_left, "turn")} left`),
        );
        const cards = picture.players.map((player, seat) =>
            this.card(player, game.players[seat], seat === own, scene.due.includes(seat)),
        );
        this.slots.facts.onclick = (event) => hit(event, "act") && this.showItems(picture, game);
        const items = button({ "data-act": "items" }, "Items");
        refill(this.slots.facts, where, items, html("ul", { class: "delvers" }, ...cards));
        const keys = this.keys(picture, scene.seat === null, foes.length > 0);
        refill(this.slots.keys, ...(this.play && !scene.outcome ? keys : []));
    }

    /** @param {Actor} foe */
    describeFoe({ species, sprite, hp, max_hp }) {
        return html(
            "li",
            {},
            spriteIcon(this.art, sprite),
            html("b", {}, species),
            `${hp}/${max_hp}`,
        );
    }

    /**
     * @param {Actor} player
     * @param {string} name
     * @param {boolean} isOwn
     * @param {boolean} awaited
     */
    card(player, name, isOwn, awaited) {
        const health = `${player.hp}/${player.max_hp}`;
        const fate = player.hp > 0 ? "gone" : "dead";
        const pack = player.pack.map((item) => {
            const title = `${item.name}, ${item.effect}`;
            const looks = { class: item.tier, title, role: "img", "aria-label": title };
            return html("span", looks, spriteIcon(this.art, item.sprite));
        });
        return html(
            "li",
            {
                class: `${isOwn ? "own" : ""} ${player.present ? "" : "absent"}`,
                "data-awaited": awaited,
            },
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
        const line = (/** @type {Item} */ item) => describeItem(this.art, item);
        const list = (/** @type {string} */ owner, /** @type {Item[]} */ items) => [
            html("h3", {}, owner),
            ...(items.length > 0 ? items.map(line) : [html("p", { class: "aside" }, "nothing")]),
        ];
        const packs = players.flatMap((player, seat) =>
            list(`${game.players[seat]}, with ${counted(player.coin, "coin")}`, player.pack),
        );
        openDialog("Items", ...packs, ...list("On the floor", things));
    }

    /**
     * Every key keeps its place for the whole game, and is disabled when it has no use.
     * @param {DelvePicture} picture
     * @param {boolean} idle
     * @param {boolean} isFight
     */
    keys({ choosing, room, depth }, idle, isFight) {
        const key = (/** @type {string} */ label, /** @type {boolean} */ useless, looks = "") =>
            button(
                {
                    "data-line": label.toLowerCase(),
                    class: !idle && !useless && looks,
                    disabled: idle || useless,
                },
                label,
            );
        return [
            ...compassKeys("move", idle || choosing),
            key("Wait", choosing),
            key("Descend", isFight || room === depth, "primary"),
            ...compassKeys("attack", idle || !isFight),
            key("Drop", choosing),
            key("Leave", isFight),
        ];
    }
}
