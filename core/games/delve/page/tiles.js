// A room of Delve in tiles. Every picture is one of karst's shapes in one of its colours.
import { jitter, svg } from "./host.js";

const TILE = 10;

/**
 * The pixels of a shape that have any of some letters, as a path.
 * @param {string[]} rows
 * @param {string} letters
 */
function pixels(rows, letters) {
    const runs = rows.flatMap((row, y) =>
        [...row.matchAll(new RegExp(`[${letters}]+`, "g"))].map(
            (run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}Z`,
        ),
    );
    return runs.join("");
}

/**
 * Eight units square.
 * @param {Art} art
 * @param {Sprite} sprite
 * @param {string} transform
 */
function drawSprite(art, [shape, colour], transform) {
    const rows = art.shapes[shape];
    return svg(
        "g",
        { class: "sprite", transform },
        svg("path", { class: "body", d: pixels(rows, "#+-"), fill: colour }),
        svg("path", { class: "tint", d: pixels(rows, "+") }),
        svg("path", { class: "shade", d: pixels(rows, "-") }),
    );
}

/**
 * A sprite to stand among text.
 * @param {Art} art
 * @param {Sprite} sprite
 */
export function spriteIcon(art, sprite) {
    const frame = { class: "figure", viewBox: "0 0 10 10", "aria-hidden": "true" };
    return svg("svg", frame, drawSprite(art, sprite, "translate(1 1)"));
}

/**
 * @param {Point} square
 * @param {number} inset
 */
function onSquare({ x, y }, inset = 0) {
    return `translate(${x * TILE + inset} ${y * TILE + inset})`;
}

/**
 * @param {Art} art
 * @param {string[]} ground
 * @param {Point} square
 */
function drawGround(art, ground, square) {
    const { x, y } = square;
    if (ground[y][x] === "#") {
        return drawSprite(art, art.wall, `${onSquare(square)} scale(${TILE / 8})`);
    }
    const key = art.square_key + y * ground[y].length + x;
    const random = jitter(x * 13 + y);
    const speck = () => `M${1 + Math.floor(random() * 7)} ${1 + Math.floor(random() * 8)}h1v.5h-1Z`;
    return svg(
        "g",
        { transform: onSquare(square), "data-square": `${x},${y}`, "data-key": key },
        svg("rect", { class: `flag-${(x + y) % 2}`, width: TILE, height: TILE }),
        svg("path", { class: "speck", d: speck() + speck() }),
        ground[y - 1][x] === "#" && svg("rect", { class: "gloom", width: TILE, height: 2 }),
        ground[y][x] === "%" && drawSprite(art, art.rubble, "scale(1.2) translate(.2 0)"),
    );
}

export class Tiles {
    /** @param {Art} art */
    constructor(art) {
        this.art = art;
        this.plan = "";
        this.ground = svg("g", { class: "ground" });
        this.light = svg("g");
        this.things = svg("g");
        this.actors = svg("g");
        this.blows = svg("g");
        const over = svg("g", { class: "over" }, this.light, this.things, this.actors, this.blows);
        this.element = svg("svg", { class: "dungeon", role: "img" }, this.ground, over);
    }

    /**
     * @param {DelvePicture} picture
     * @param {number | null} seat the one whose figure is marked
     * @param {GameEvent[]} events
     */
    draw(picture, seat, events) {
        const { ground, things, players, monsters } = picture;
        const squares = ground.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));
        if (this.plan !== ground.join()) {
            this.plan = ground.join();
            const size = `${ground[0].length * TILE} ${ground.length * TILE}`;
            this.element.setAttribute("viewBox", `0 0 ${size}`);
            this.ground.replaceChildren(...squares.map((at) => drawGround(this.art, ground, at)));
            this.actors.replaceChildren();
        }
        // A tap means something else once a monster has come to a square, or gone from it.
        squares.forEach(({ x, y }, i) => {
            const hasFoe = monsters.some((foe) => foe.present && foe.x === x && foe.y === y);
            this.ground.children[i].toggleAttribute("data-foe", hasFoe);
        });
        const torches = players.filter((player) => player.present);
        this.light.replaceChildren(...squares.map((square) => this.drawLight(square, torches)));
        this.things.replaceChildren(
            ...things.map((thing) => drawSprite(this.art, thing.sprite, onSquare(thing, 1))),
        );
        [...players, ...monsters].forEach((actor, i) => this.drawActor(actor, i, i === seat));
        this.blows.replaceChildren(...events.flatMap((event) => this.drawBlow(event, picture)));
    }

    /**
     * Torchlight is only for the look of it: everything in a room can be seen.
     * @param {Point} square
     * @param {Actor[]} players
     */
    drawLight(square, players) {
        const gaps = players.map(({ x, y }) => Math.hypot(x - square.x, y - square.y));
        const gap = Math.min(...gaps);
        const [fill, opacity] =
            gap < 3 ? ["#ffa63d", 0.085 * (3 - gap)] : ["#150b3d", Math.min(0.45, 0.1 * (gap - 3))];
        return svg("rect", {
            transform: onSquare(square),
            width: TILE,
            height: TILE,
            fill,
            opacity,
        });
    }

    /**
     * Each actor keeps its element from turn to turn, so that it can be seen to walk.
     * @param {Actor} actor
     * @param {number} index
     * @param {boolean} isOwn
     */
    drawActor(actor, index, isOwn) {
        const element = /** @type {SVGGElement} */ (
            this.actors.children[index] ?? this.actors.appendChild(svg("g", { class: "walker" }))
        );
        element.style.transform = `translate(${actor.x * TILE}px, ${actor.y * TILE}px)`;
        element.classList.toggle("absent", !actor.present);
        const bar = { x: 1, y: 9, height: 0.9 };
        element.replaceChildren(
            isOwn ? svg("path", { class: "cursor", d: "M0 2V0h2M8 0h2v2M10 8v2H8M2 10H0V8" }) : "",
            drawSprite(this.art, actor.sprite, "translate(1 .5)"),
            svg("rect", { ...bar, class: "wound", width: 8 }),
            svg("rect", { ...bar, class: "health", width: (8 * actor.hp) / actor.max_hp }),
        );
    }

    /**
     * @param {GameEvent} event a blow's arguments begin with the monster, its species and the damage
     * @param {DelvePicture} picture
     */
    drawBlow({ kind, seat, args: [monster, , damage] }, { players, monsters }) {
        const dealt = kind === "struck" || kind === "slew";
        if (!dealt && kind !== "mauled" && kind !== "fell") return [];
        const victim = dealt ? monsters[monster] : players[seat ?? 0];
        const words = damage ? `\u2212${damage}` : "miss";
        const label = svg("text", { class: dealt ? "blow" : "blow taken", x: 5, y: 2 }, words);
        return victim ? [svg("g", { transform: onSquare(victim) }, label)] : [];
    }
}
