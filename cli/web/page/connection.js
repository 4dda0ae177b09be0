// The connection to karst. cli/web/web.c has the other end, and says why nothing plays twice.
import { Socket } from "./socket.js";

const RETRY_MS = 500;
const POLL_TIMEOUT_MS = 15000;
const POST_TIMEOUT_MS = 5000;
const CONFLICT = 409;

/** @param {number} ms */
function pause(ms) {
    return new Promise((resolve) => setTimeout(resolve, ms));
}

export class Connection {
    /**
     * @param {(state: State) => void} show gets each new state, with the log entries that are new
     * @param {(link: Link) => void} report gets each change
     */
    constructor(show, report) {
        this.show = show;
        this.report = report;
        this.ticket = 0;
        this.connected = false;
        this.closed = false;
        /** The part of a query that says what room the page has, and what ends a poll without it. */
        this.room = "";
        this.resized = new AbortController();
        this.changes = new EventTarget();
        /** @type {Promise<unknown>} posts go one at a time, in order */
        this.queue = Promise.resolve();
        /** @type {Socket | null} which takes over, in real time */
        this.socket = null;
    }

    /**
     * @param {string} query
     * @returns {Promise<(State & { use_socket?: boolean }) | null>}
     */
    async poll(query) {
        try {
            const signal = AbortSignal.any([
                AbortSignal.timeout(POLL_TIMEOUT_MS),
                this.resized.signal,
            ]);
            const reply = await fetch(`state${query}`, { signal });
            this.closed = reply.status === 403;
            return reply.ok ? await reply.json() : null;
        } catch {
            return null;
        }
    }

    /** @returns {Promise<string>} the path of the latest game's, or "" */
    async fetchRecording() {
        const reply = await fetch("recording")
            .then((each) => each.json())
            .catch(() => null);
        return reply?.path ?? "";
    }

    /** @param {Record<string, number>} room in which to draw a picture that fills the screen */
    setRoom(room) {
        this.socket?.setRoom(room);
        const query = Object.entries(room).reduce((all, [name, n]) => `${all}&${name}=${n}`, "");
        if (query !== this.room) this.resized.abort();
        this.room = query;
    }

    async follow() {
        let [serial, logged, bitmaps] = [0, 0, 0];
        while (!this.closed) {
            const after = this.connected && !this.resized.signal.aborted ? serial : 0;
            this.resized = new AbortController();
            const query = `?after=${after}&log=${logged}&bitmaps=${bitmaps}${this.room}`;
            const state = await this.poll(query);
            if (state?.use_socket) {
                this.socket = new Socket(this.show, this.report);
                return this.report(await this.socket.follow());
            }
            if (!state && this.resized.signal.aborted) continue;
            if (this.connected !== (state !== null)) this.report(state ? "up" : "lost");
            this.connected = state !== null;
            if (state) {
                ({ serial, logged, ticket: this.ticket, closed: this.closed } = state);
                bitmaps = (state.bitmaps.at(-1)?.number ?? bitmaps - 1) + 1;
                this.show(state);
            }
            this.changes.dispatchEvent(new Event("change"));
            if (!state) await pause(RETRY_MS);
        }
        this.connected = false;
        this.report("closed");
    }

    /**
     * Sends until there is an answer, and then waits for what came of it.
     * @param {string} path
     * @param {object} body
     * @param {() => void} stalled
     */
    async deliver(path, body, stalled) {
        const { ticket } = this;
        const request = { method: "POST", body: JSON.stringify({ ...body, ticket }) };
        let opens;
        for (let tries = 0; this.ticket === ticket; tries++) {
            if (this.closed) return { refusal: "karst has stopped" };
            const signal = AbortSignal.timeout(POST_TIMEOUT_MS);
            const reply = await fetch(path, { ...request, signal }).catch(() => null);
            if (!reply) {
                if (tries === 0) stalled();
                await pause(RETRY_MS);
                continue;
            }
            if (reply.status === CONFLICT && tries > 0) break;
            if (reply.status === CONFLICT) return { refusal: "the game had already moved on" };
            const answer = await reply.json().catch(() => ({ refusal: reply.statusText }));
            if (answer.refusal || answer.ignored) return answer;
            opens = answer.opens;
            break;
        }
        while (this.ticket === ticket && !this.closed) {
            await new Promise((go) => this.changes.addEventListener("change", go, { once: true }));
        }
        return { opens };
    }

    /**
     * Posts are not queued while karst is out of reach, since they would be played blind later.
     * @param {string} path
     * @param {object} body
     * @param {() => void} stalled is called if the first try gets no answer
     * @returns {Promise<{ refusal?: string, ignored?: boolean, opens?: string }>}
     */
    post(path, body, stalled = () => {}) {
        if (this.socket) return this.socket.post(path, body);
        const refusal = this.closed ? "karst has stopped" : "karst is out of reach";
        if (!this.connected) return Promise.resolve({ refusal });
        const result = this.queue.then(() => this.deliver(path, body, stalled));
        this.queue = result;
        document.body.classList.add("sending");
        return result.finally(() =>
            document.body.classList.toggle("sending", this.queue !== result),
        );
    }
}
