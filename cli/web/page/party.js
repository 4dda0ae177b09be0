// A party: who is there, whom the turn waits for, the airtime, and the lobby's buttons.
import { button, html } from "./dom.js";
import { gamePages } from "./prefs.js";

/** After this long a member counts as out of range, and may be dropped. */
const QUIET_S = 30;

/**
 * @param {Member} member
 * @param {boolean} inGame
 */
function memberRow({ name, is_self, playing, awaited, silent_s, rssi_dbm }, inGame) {
    const doing = awaited ? "awaited" : playing ? (inGame ? "ready" : "joined") : "in the lobby";
    const quiet = !is_self && (silent_s ?? 0) >= QUIET_S;
    const details = [rssi_dbm !== null && `${rssi_dbm} dBm`, quiet && `silent ${silent_s} s`];
    const drop = { "data-line": `/drop ${name}`, "data-confirm": `Vote to drop ${name}?` };
    return html(
        "li",
        { class: awaited ? "awaited" : playing ? "ready" : "" },
        html("b", {}, name),
        is_self && html("small", {}, "you"),
        html("small", { class: "signal" }, details.filter(Boolean).join(", ")),
        html("span", {}, doing),
        inGame && playing && quiet && button({ ...drop, "aria-label": `Drop ${name}` }, "Drop"),
    );
}

/** @param {Party} party */
function airtime({ airtime_allowed_ms: max, airtime_left_ms: value, link }) {
    const words = `Airtime: ${(value / 1000).toFixed(1)} of ${Math.round(max / 1000)} s left`;
    return html(
        "p",
        { class: "airtime" },
        max > 0 && html("label", {}, words, html("meter", { value, max })),
        html("small", {}, link),
    );
}

/**
 * @param {Party} party
 * @param {boolean} inGame
 */
export function partyPanel(party, inGame) {
    return [
        !inGame && html("h2", {}, "Lobby"),
        html("p", { class: "status" }, party.status),
        html("ul", {}, ...party.members.map((member) => memberRow(member, inGame))),
        airtime(party),
    ];
}

/** @param {Party} party */
export function lobbyKeys({ members, games }) {
    if (members.length < 2) return [button({ "data-line": "/bots" }, "Play with bots instead")];
    return [
        ...games.map(({ name, title }) =>
            button(
                { "data-line": `/${name}` },
                `Propose ${gamePages.get(name)?.proposal ?? title}`,
            ),
        ),
        button({ "data-line": "/join" }, "Join"),
        button({ "data-line": "/stay" }, "Stay out"),
        button({ "data-line": "/begin", class: "primary" }, "Begin"),
    ];
}
