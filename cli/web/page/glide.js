// How something that karst moves in jumps is shown to move smoothly.

export class Glide {
    /** @param {Point} to */
    constructor(to) {
        this.from = this.to = to;
        this.beganMs = -Infinity;
        this.ms = 1;
    }

    /** @param {number} nowMs */
    at(nowMs) {
        const { from, to } = this;
        const share = Math.max(0, Math.min((nowMs - this.beganMs) / this.ms, 1));
        return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    }

    /**
     * A glide goes on through any number of pictures. One that is cut short by the next move goes
     * on from where it had got to.
     * @param {Point} to
     * @param {number} nowMs
     * @param {number} ms that it is to take
     */
    moveTo(to, nowMs, ms) {
        if (to.x === this.to.x && to.y === this.to.y) return;
        Object.assign(this, { from: this.at(nowMs), to, beganMs: nowMs, ms });
    }
}
