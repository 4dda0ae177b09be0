// A party: who is there, whom the turn waits for, the airtime, and the buttons for its commands.
import { openDialog } from "./dialogs.js";
import { button, html } from "./dom.js";
import { gamePages } from "./prefs.js";

/** @param {Member} member */
function memberRow({ name, is_self, playing, awaited, doing, is_missing, silent_s, rssi_dbm }) {
    const silence = is_missing && silent_s !== null && `silent ${silent_s} s`;
    return html(
        "li",
        { class: is_missing ? "missing" : awaited ? "awaited" : playing ? "ready" : "" },
        html("b", {}, name),
        is_self && html("small", { class: "signal" }, "you"),
        html("small", { class: "signal" }, rssi_dbm !== null && `${rssi_dbm} dBm`),
        html("span", {}, [doing, silence].filter(Boolean).join(", ")),
    );
}

/**
 * @param {string} label
 * @param {string} line
 * @param {string | false} question
 */
function commandKey(label, line, question) {
    return button({ "data-line": line, "data-confirm": question }, label);
}

/** @param {Party} party */
function waysOut({ may, members }) {
    // Leaving takes minutes if nobody is there to be told.
    const isHeard = members.some((each) => each.playing && !each.is_self && !each.is_missing);
    return [
        commandKey(
            "Go on with bots",
            "/bots",
            "Leave the party, and go on with bots in their seats?",
        ),
        may.leave &&
            (isHeard || members.filter((each) => each.playing).length === 1) &&
            commandKey("Leave game", "/leave", "Leave this game for good? You stay in the lobby."),
    ];
}

/**
 * What can be done about members who hold a game up.
 * @param {Party} party
 */
function remedies(party) {
    const drops = party.members
        .filter((member) => member.may_be_dropped)
        .map(({ name }) => commandKey(`Drop ${name}`, `/drop ${name}`, `Vote to drop ${name}?`));
    const isHeldUp = party.members.some((member) => member.is_missing && member.awaited);
    return [...drops, ...(isHeldUp ? waysOut(party) : [])];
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
        !inGame && !party.is_world && html("h2", {}, "Lobby"),
        html("ul", {}, ...party.members.map(memberRow)),
        html("p", { class: "status" }, party.status),
        airtime(party),
        html("div", { class: "keys" }, ...(inGame ? remedies(party) : [])),
    ];
}

/** @param {Party} party */
function otherWorlds({ world }) {
    const near = world ? [1, world - 1, world + 1, world + 2] : [];
    return [...new Set(near)]
        .filter((each) => each > 0 && each !== world)
        .map((each) => commandKey(`Go to world ${each}`, `/world ${each}`, false));
}

/**
 * All that a small screen leaves out of the panel, and the ways out.
 * @param {Party} party
 * @param {boolean} inGame
 */
export function showParty(party, inGame) {
    const stop = `Stop karst?${inGame ? " The game is saved, and karst party --resume goes on with it." : ""}`;
    openDialog(
        party.is_world ? "Who is here" : "The party",
        html(
            "div",
            { class: "party" },
            html("ul", {}, ...party.members.map(memberRow)),
            party.is_world && html("p", {}, party.status),
            airtime(party),
        ),
        html("div", { class: "keys" }, ...otherWorlds(party)),
        html(
            "div",
            { class: "keys" },
            ...(inGame && !party.is_world ? waysOut(party) : []),
            party.is_world
                ? commandKey("Leave", "/quit", "Leave this world?")
                : commandKey("Stop karst", "/quit", stop),
        ),
    );
}

/**
 * Each key keeps its place, and is enabled only when it would work.
 * @param {Party} party
 * @param {Child} standings a key to go with them
 */
export function lobbyKeys({ members, games, may }, standings) {
    const key = (/** @type {string} */ label, /** @type {string} */ line, works = true) =>
        button(
            {
                "data-line": line,
                disabled: !works,
                class: works && ["/join", "/begin"].includes(line) && "primary",
            },
            label,
        );
    const proposals = games.map(({ name, title }) =>
        key(`Propose ${gamePages.get(name)?.proposal ?? title}`, `/${name}`, may.call),
    );
    const leaves = members.length > 1 && "Leave the party, and play with bots?";
    const rows = [
        [commandKey("Play with bots instead", "/bots", leaves), standings],
        proposals,
        [
            key("Join", "/join", may.join),
            key(may.call_off ? "Call off" : "Stay out", "/stay", may.stay || may.call_off),
            key("Begin", "/begin", may.begin),
        ],
    ];
    return rows.map((row) => html("fieldset", { class: "keys row" }, ...row));
}
