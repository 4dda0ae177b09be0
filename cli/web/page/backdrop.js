// The cavern behind everything: ranks of stalactites and stalagmites, each lit from one side.
import { find, jitter, svg } from "./dom.js";

const CAVERN = { width: 1600, height: 1000 };

/**
 * @param {number} rank from 0, the farthest
 * @param {number} base the edge that it grows from
 * @param {1 | -1} way down or up
 */
function spikes(rank, base, way) {
    const random = jitter(rank * 7 + base + 3);
    const ledge = base + way * (110 - 42 * rank);
    let body = `M-60 ${base}V${ledge}`;
    let lit = "";
    for (let x = -60; x < CAVERN.width;) {
        const width = 45 + 85 * random();
        const outward = Math.abs(x / CAVERN.width - 0.5) * 2;
        const length = (25 + 330 * random() ** 2) * (0.3 + outward) * (way > 0 ? 1 : 0.7);
        const tip = `${x + width / 2} ${ledge + way * length}`;
        const waist = ledge + way * length * 0.3;
        body += `L${x + width * 0.27} ${waist}L${tip}L${x + width * 0.7} ${waist}`;
        body += `L${x + width} ${ledge}`;
        lit += `M${x} ${ledge}L${x + width * 0.27} ${waist}L${tip}L${x + width * 0.42} ${waist}Z`;
        x += width;
    }
    return svg(
        "g",
        { class: `rank-${rank}` },
        svg("path", { d: `${body}V${base}Z` }),
        svg("path", { class: "lit", d: lit }),
    );
}

export function drawBackdrop() {
    const { width, height } = CAVERN;
    const ranks = [0, 1, 2].flatMap((rank) => [spikes(rank, 0, 1), spikes(rank, height, -1)]);
    const frame = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "xMidYMid slice" };
    find("#backdrop").append(svg("svg", frame, ...ranks));
}
