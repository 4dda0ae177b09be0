// The connection to karst for a game in real time. cli/web/visitors.h has the other end.
import { expandDrawings } from "./bitmaps.js";

const RECONNECT_MS = 500;
const KEEP_ALIVE_MS = 20000;
/** After so many seconds of silence karst is asked for a state, and then taken to be lost. */
const [DOUBT_S, LOST_S] = [2, 4];
const OPENED_ELSEWHERE = 4000;

/** @typedef {{ refusal?: string, ignored?: boolean, opens?: string }} Answer */

/** The name by which this tab gets its seat back after a reload. */
function tabId() {
    const made = crypto.getRandomValues(new Uint32Array(3)).join("");
    try {
        return (sessionStorage.karstTab ??= made);
    } catch {
        return made;
    }
}

export class Socket {
    /**
     * @param {(state: State) => void} show
     * @param {(link: Link) => void} report
     */
    constructor(show, report) {
        this.show = show;
        this.report = report;
        this.id = tabId();
        /** @type {WebSocket | null} while it is open */
        this.open = null;
        /** @type {State | null} */
        this.state = null;
        this.bitmaps = 0;
        /** @type {Record<string, number> | null} */
        this.room = null;
        /** @type {((answer: Answer) => void)[]} for the messages that karst has yet to answer */
        this.waiting = [];
        setInterval(() => this.open?.send("{}"), KEEP_ALIVE_MS);
        this.silentS = 0;
        setInterval(() => this.listen(), 1000);
    }

    /** A link can go dead without closing. */
    listen() {
        if (!this.open || document.hidden) return;
        if (++this.silentS >= DOUBT_S) this.sendRoom();
        if (this.silentS === LOST_S) this.report("lost");
    }

    sendRoom() {
        this.open?.send(JSON.stringify({ path: "room", ...this.room }));
    }

    /** @param {Partial<State> & { answers: Answer[] }} changes */
    take({ answers, ...changes }) {
        if (this.silentS >= LOST_S) this.report("up");
        this.silentS = 0;
        const [drawings, earlier] = [changes, this.state].map(
            (each) => /** @type {Drawing[] | undefined} */ (each?.scene?.picture),
        );
        this.state = /** @type {State} */ ({ ...this.state, ...changes });
        if (drawings && this.state.game?.shown_by === "canvas") expandDrawings(drawings, earlier);
        this.bitmaps = (this.state.bitmaps.at(-1)?.number ?? this.bitmaps - 1) + 1;
        this.show(this.state);
        for (const answer of answers) this.waiting.shift()?.(answer);
    }

    /** @returns {Promise<number>} its close code, once it has closed */
    connect() {
        const url = new URL("socket", location.href.replace(/^http/, "ws"));
        const nick = new URLSearchParams(location.search).get("nick");
        const query = {
            id: this.id,
            log: `${this.state?.logged ?? 0}`,
            bitmaps: `${this.bitmaps}`,
        };
        url.search = `${new URLSearchParams(nick ? { ...query, nick } : query)}`;
        const socket = new WebSocket(url);
        socket.onopen = () => {
            this.open = socket;
            this.report("up");
            this.silentS = 0;
            if (this.room) this.sendRoom();
        };
        socket.onmessage = ({ data }) => this.take(JSON.parse(data));
        return new Promise((resolve) => (socket.onclose = ({ code }) => resolve(code)));
    }

    /** @returns {Promise<Link>} why it is over */
    async follow() {
        for (;;) {
            const code = await this.connect();
            const wasOpen = this.open !== null;
            this.open = null;
            for (const resolve of this.waiting.splice(0)) resolve({ ignored: true });
            if (code === OPENED_ELSEWHERE) return "elsewhere";
            if (this.state?.closed) return "closed";
            // A socket does not say why it was refused, so the plain route is asked.
            const status = wasOpen ? 0 : (await fetch("state").catch(() => null))?.status;
            if (status === 403) return "closed";
            this.report(status === 200 ? "full" : "lost");
            await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
        }
    }

    /** @param {Record<string, number>} room */
    setRoom(room) {
        const isNew = JSON.stringify(room) !== JSON.stringify(this.room);
        this.room = room;
        if (isNew) this.sendRoom();
    }

    /**
     * @param {string} path
     * @param {object} body
     * @returns {Promise<Answer>}
     */
    post(path, body) {
        if (!this.open) return Promise.resolve({ refusal: "karst is out of reach" });
        this.open.send(JSON.stringify({ ...body, path }));
        return new Promise((resolve) => this.waiting.push(resolve));
    }
}
