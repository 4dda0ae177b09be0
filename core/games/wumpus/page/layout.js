// Where a cave's rooms go on the map.

/** @typedef {Map<number, Point>} Places */

export const OUTER_RING = 430;
const TUNNEL_LENGTH = 185;
const ROOM_GAP = 150;

/** Three rings, of five, ten and five, in which no two tunnels cross. */
export function placeDodecahedron() {
    /** @type {Places} */
    const places = new Map();
    for (let room = 1; room <= 20; room++) {
        const [radius, degrees] =
            room <= 5
                ? [OUTER_RING, 72 * (room - 1)]
                : room <= 15
                  ? [280, 36 * (room - 8)]
                  : [128, 72 * (room - 17) - 36];
        const angle = (degrees * Math.PI) / 180;
        places.set(room, { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) });
    }
    return places;
}

/**
 * Tunnels between every two rooms, by index; those with no known way between count as far apart.
 * @param {ChartRoom[]} rooms
 */
function tunnelCounts(rooms) {
    const far = Math.sqrt(rooms.length);
    const counts = rooms.map((a) =>
        rooms.map((b) => (a.exits.includes(b.number) || b.exits.includes(a.number) ? 1 : Infinity)),
    );
    for (const via of rooms.keys()) {
        for (const row of counts) {
            for (const to of rooms.keys()) row[to] = Math.min(row[to], row[via] + counts[via][to]);
        }
    }
    return counts.map((row) => row.map((count) => Math.min(count, far + 0.5)));
}

/**
 * Moves two points along the line between them, by a share of what would put them `wanted` apart.
 * @param {Point} a
 * @param {Point} b
 * @param {number} wanted
 * @param {number} share
 */
function relax(a, b, wanted, share) {
    const gap = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const pull = (share * (gap - wanted)) / gap / 2;
    const [dx, dy] = [(b.x - a.x) * pull, (b.y - a.y) * pull];
    a.x += dx;
    a.y += dy;
    b.x -= dx;
    b.y -= dy;
}

/**
 * Any other cave: distances on the map follow distances by tunnel. It starts from where the rooms
 * were before, so that the map grows and does not jump about.
 * @param {ChartRoom[]} rooms
 * @param {Places} before
 * @returns {Places}
 */
export function placeByTunnels(rooms, before) {
    const counts = tunnelCounts(rooms);
    const points = rooms.map(({ number }) => {
        const parent = rooms.find((each) => each.exits.includes(number) && before.has(each.number));
        const near = before.get(parent?.number ?? 0) ?? { x: 0, y: 0 };
        const guess = { x: near.x + 90 * Math.sin(number), y: near.y + 90 * Math.cos(number) };
        return { ...(before.get(number) ?? guess) };
    });
    const pairs = points.flatMap((_, i) => points.slice(0, i).map((_, j) => [i, j]));
    for (let heat = before.size > 0 ? 1.5 : 20; heat > 0.02; heat *= 0.94) {
        for (const [i, j] of pairs) {
            const share = Math.min(1, heat / counts[i][j] ** 2);
            relax(points[i], points[j], counts[i][j] * TUNNEL_LENGTH, share);
        }
    }
    for (let round = 0; round < 60; round++) {
        for (const [a, b] of pairs.map(([i, j]) => [points[i], points[j]])) {
            if (Math.hypot(b.x - a.x, b.y - a.y) < ROOM_GAP) relax(a, b, ROOM_GAP, 1);
        }
    }
    return new Map(rooms.map((room, i) => [room.number, points[i]]));
}
