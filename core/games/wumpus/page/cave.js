// The remaster's map of a cave, drawn from karst's chart of it.
import { jitter, svg } from "./host.js";
import { OUTER_RING, placeByTunnels, placeDodecahedron } from "./layout.js";

/** @typedef {{ a: ChartRoom, b: ChartRoom, d: string }} Tunnel */

const ROOM_RADIUS = 50;
const HAZARD_NAMES = { wumpus: "the wumpus", pit: "a pit", bats: "bats" };

/**
 * A rough chamber about 0,0, which is the same shape for the same room.
 * @param {number} room
 * @param {number} radius
 */
function chamber(room, radius) {
    const random = jitter(room);
    const corners = Array.from({ length: 10 }, (_, i) => {
        const angle = ((i + 0.5 * random()) * Math.PI) / 5;
        const reach = radius * (0.95 + 0.14 * random());
        return `${(reach * Math.cos(angle)).toFixed(1)} ${(reach * Math.sin(angle)).toFixed(1)}`;
    });
    return `M${corners.join("L")}Z`;
}

/**
 * @param {Point} point
 * @param {number} scale
 */
function placed({ x, y }, scale = 1) {
    return `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${scale})`;
}

/**
 * The map in words, for those who cannot see it.
 * @param {Chart} chart
 */
function describeChart(chart) {
    const sentences = [`Map. You are in room ${chart.room}.`];
    for (const hazard of /** @type {Hazard[]} */ (Object.keys(HAZARD_NAMES))) {
        for (const sort of /** @type {const} */ (["known", "suspects"])) {
            const rooms = chart.rooms.filter((room) => room[sort].includes(hazard));
            const list = rooms.map((room) => room.number).join(", ");
            const verb = sort === "known" ? "Found" : "Suspected";
            if (list) sentences.push(`${verb}: ${HAZARD_NAMES[hazard]} in ${list}.`);
        }
    }
    return sentences.join(" ");
}

export class CaveMap {
    /** @param {boolean} classic whether the cave is the dodecahedron */
    constructor(classic) {
        this.classic = classic;
        /** @type {Map<number, Point>} */
        this.places = classic ? placeDodecahedron() : new Map();
        this.shape = "";
        this.rock = svg("g");
        this.trail = svg("g");
        this.marks = svg("g", { class: "marks" });
        this.hunter = svg(
            "g",
            { class: "walker" },
            ...[165, 122, 86].map((r) => svg("circle", { class: "lantern", r })),
            svg("use", { href: "#hunter", transform: "translate(0 -22) scale(1.12)" }),
        );
        this.element = svg("svg", { class: "cave", role: "img" });
        this.element.append(this.rock, this.hunter, this.marks);
    }

    /** @param {number} room */
    at(room) {
        return this.places.get(room) ?? { x: 0, y: 0 };
    }

    /** @param {Chart} chart */
    arrange(chart) {
        const shape = JSON.stringify(chart.rooms.map((room) => [room.number, room.exits]));
        if (shape === this.shape) return;
        this.shape = shape;
        if (this.classic) {
            this.element.setAttribute("viewBox", "-500 -528 1000 1010");
            return;
        }
        this.places = placeByTunnels(chart.rooms, this.places);
        const [[left, width], [top, height]] = /** @type {const} */ (["x", "y"]).map((axis) => {
            const values = [...this.places.values()].map((point) => point[axis]);
            const [low, high] = [Math.min(...values), Math.max(...values)];
            const size = Math.max(high - low + 220, 760);
            return [(low + high - size) / 2, size];
        });
        this.element.setAttribute("viewBox", `${left} ${top - 10} ${width} ${height}`);
    }

    /**
     * The way from one room to another, as a path that goes on from the first.
     * @param {number} from
     * @param {number} to
     */
    way(from, to) {
        const [a, b] = [this.at(from), this.at(to)];
        const around = (to - from + 5) % 5;
        if (this.classic && from <= 5 && to <= 5 && (around === 1 || around === 4)) {
            return `A${OUTER_RING} ${OUTER_RING} 0 0 ${Number(around === 1)} ${b.x} ${b.y}`;
        }
        const bend = (jitter(from * to)() - 0.5) * 0.4 * Math.sign(to - from);
        const x = (a.x + b.x) / 2 + (b.y - a.y) * bend;
        const y = (a.y + b.y) / 2 - (b.x - a.x) * bend;
        return `Q${x} ${y} ${b.x} ${b.y}`;
    }

    /** @param {number[]} rooms */
    route(rooms) {
        const shown = rooms.filter((room) => this.places.has(room));
        const { x, y } = this.at(shown[0]);
        const ways = shown.slice(1).map((room, i) => this.way(shown[i], room));
        return `M${x} ${y}${ways.join("")}`;
    }

    /**
     * Tunnels and chambers share each layer, so that they run together into one hollow.
     * @param {Chart} chart
     */
    drawRock(chart) {
        /** @type {Tunnel[]} */
        const tunnels = chart.rooms.flatMap((a, i) =>
            chart.rooms
                .slice(0, i)
                .filter((b) => a.exits.includes(b.number) || b.exits.includes(a.number))
                .map((b) => ({ a, b, d: this.route([a.number, b.number]) })),
        );
        const exits = chart.rooms.find((room) => room.number === chart.room)?.exits ?? [];
        const lightOf = (/** @type {ChartRoom} */ room) => {
            if (room.number === chart.room) return "here";
            if (room.visited) return "visited";
            return exits.includes(room.number) && !chart.ending ? "near" : "dark";
        };
        const tunnelLight = (/** @type {Tunnel} */ { a, b }) => {
            if (a.number === chart.room || b.number === chart.room) return "here";
            return a.visited && b.visited ? "visited" : "dark";
        };
        const hollow = (/** @type {string} */ layer) =>
            svg(
                "g",
                { class: layer },
                ...tunnels.map(({ d }) => svg("path", { class: "tunnel", d })),
                ...chart.rooms.map(({ number }) => {
                    const transform = placed(this.at(number));
                    return svg("path", { d: chamber(number, ROOM_RADIUS), transform });
                }),
            );
        this.rock.replaceChildren(
            hollow("shadow"),
            hollow("ink"),
            hollow("rim"),
            ...tunnels.map((each) => svg("path", { class: `way ${tunnelLight(each)}`, d: each.d })),
            this.trail,
            ...chart.rooms.map((room) => this.drawRoom(room, lightOf(room))),
        );
    }

    /**
     * @param {ChartRoom} room
     * @param {string} light
     */
    drawRoom({ number, known }, light) {
        return svg(
            "g",
            { class: `room ${light}`, "data-room": number, transform: placed(this.at(number)) },
            svg("circle", { class: "target", r: 76 }),
            svg("path", { class: "wall", d: chamber(number, ROOM_RADIUS) }),
            svg("path", { class: "floor", d: chamber(number, 43), transform: "translate(2 6)" }),
            known.length === 0 && svg("text", { y: 19 }, String(number)),
        );
    }

    /**
     * What is known to be in a room fills it; what is suspected hangs over it.
     * @param {ChartRoom} room
     * @param {Chart} chart
     */
    drawHazards({ number, known, suspects }, chart) {
        const crowd = known.length + Number(number === chart.room);
        const found = known.map((hazard, i) => {
            const place = { x: crowd > 1 ? 34 - 68 * i : 0, y: -14 };
            const slain = hazard === "wumpus" && chart.ending === "won";
            const use = svg("use", { href: `#${hazard}`, class: slain ? "slain" : "found" });
            return svg("g", { transform: placed(place, hazard === "wumpus" ? 1.3 : 1.1) }, use);
        });
        const badges = suspects.map((hazard, i) => {
            const angle = (i - (suspects.length - 1) / 2) * 1.05 + 0.25;
            const place = { x: 56 * Math.sin(angle), y: -56 * Math.cos(angle) };
            return svg(
                "g",
                { class: `suspect ${hazard}`, transform: placed(place) },
                svg("circle", { r: 29 }),
                svg("use", { href: `#${hazard}`, transform: "scale(.5)" }),
                svg("text", { x: 24, y: -10 }, "?"),
            );
        });
        const tag = crowd > 0 && svg("text", { class: "tag", y: 68 }, String(number));
        return svg("g", { transform: placed(this.at(number)) }, ...found, ...badges, tag);
    }

    /**
     * Numbers the rooms that an arrow is aimed through.
     * @param {number[]} aim
     */
    drawStops(aim) {
        return aim.map((room, i) => {
            const { x, y } = this.at(room);
            const again = aim.slice(0, i).filter((other) => other === room).length;
            return svg(
                "g",
                { class: "stop", transform: placed({ x: x - 44 + 40 * again, y: y + 42 }) },
                svg("circle", { r: 22 }),
                svg("text", { y: 10 }, String(i + 1)),
            );
        });
    }

    /**
     * @param {Chart} chart
     * @param {number[] | null} aim the rooms chosen so far, while a shot is being composed
     * @param {boolean} justShot
     */
    draw(chart, aim, justShot) {
        this.arrange(chart);
        this.drawRock(chart);
        const act = chart.ending ? "on" : aim ? "through" : "move";
        for (const room of this.rock.querySelectorAll(".room")) room.setAttribute("data-act", act);
        const { x, y } = this.at(chart.room);
        const shares = chart.rooms.some((room) => room.number === chart.room && room.known.length);
        this.hunter.style.transform = `translate(${shares ? x - 34 : x}px, ${y}px)`;
        this.hunter.dataset.ending = chart.ending ?? "";
        const d = this.route([chart.room, ...(aim ?? chart.flight)]);
        this.trail.replaceChildren(
            svg("path", { class: "shot edge", d }),
            svg("path", { class: "shot", d }),
        );
        const dart = svg("use", { href: "#arrow", class: "dart" });
        dart.style.offsetPath = `path("${d}")`;
        this.marks.replaceChildren(
            ...chart.rooms.map((room) => this.drawHazards(room, chart)),
            ...this.drawStops(aim ?? []),
            justShot && chart.flight.length > 0 ? dart : "",
        );
        this.element.classList.toggle("aiming", aim !== null);
        this.element.ariaLabel = describeChart(chart);
    }
}
