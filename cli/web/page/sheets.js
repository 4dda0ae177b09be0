// What opens over the game: the instructions, the standings and the board.
import { button, find, html } from "./dom.js";

/** @type {Record<string, string[][]>} */
const PAGE_HELP = {
    wumpus: [
        ["Tap", "a room to walk there; or Shoot, then the arrow's rooms, then Loose."],
        ["Map", "A badge with a ? marks a room that a warning may have come from."],
        ["Gamepad", "The pad picks a key, A presses it and B goes back."],
    ],
    delve: [
        [
            "Arrows",
            "walk, and attack what is in the way. With Shift they attack from afar. A full stop waits.",
        ],
        ["Tap", "a square to step towards it, or a monster in reach to attack it."],
        ["Gamepad", "The pad walks, or with X attacks. Y waits. LB and RB pick a key for A."],
    ],
};

function sheet() {
    return /** @type {HTMLDialogElement} */ (find("#sheet"));
}

/**
 * @param {string} title
 * @param {Node[]} body
 */
export function openSheet(title, ...body) {
    find("#sheet-title").textContent = title;
    find("#sheet-body").replaceChildren(...body);
    if (!sheet().open) sheet().showModal();
}

export function isSheetOpen() {
    return sheet().open;
}

export function closeSheet() {
    sheet().close();
}

/**
 * @param {string} question
 * @param {() => void} agreed
 */
export function confirmFirst(question, agreed) {
    const yes = button({ class: "primary" }, "Yes");
    yes.onclick = () => {
        closeSheet();
        agreed();
    };
    openSheet("Are you sure?", html("p", {}, question), html("div", { class: "keys" }, yes));
}

/** @param {string[]} pair a term and its meaning */
function definition([term, meaning]) {
    return html("p", { class: "definition" }, html("b", {}, term), html("span", {}, meaning));
}

/**
 * A game's instructions list its commands as indented lines of two columns.
 * @param {Game | undefined} game
 */
export function showInstructions(game) {
    const lines = (game?.instructions ?? "").split("\n").filter(Boolean);
    const typing = ["Type", "any command, just as at the terminal, and press Enter."];
    openSheet(
        "How to play",
        ...lines.map((line) => {
            const pair = /^ +(\S.*?) {2,}(.*)/.exec(line);
            return pair ? definition(pair.slice(1)) : html("p", {}, line);
        }),
        html("h3", {}, "On this page"),
        ...[typing, ...(PAGE_HELP[game?.name ?? ""] ?? [])].map(definition),
    );
}

/**
 * @param {string} caption
 * @param {Standings} standings
 */
function scoreTable(caption, { columns, rows }) {
    const heads = ["#", "name", ...columns].map((name) => html("th", { scope: "col" }, name));
    const body = rows.map(({ place, name, note, scores, latest }) =>
        html(
            "tr",
            { class: latest && "latest" },
            html("td", {}, String(place)),
            html("td", {}, html("bdi", {}, name), note && html("small", {}, note)),
            ...scores.map((score) => html("td", {}, score.toLocaleString("en"))),
        ),
    );
    const head = html("thead", {}, html("tr", {}, ...heads));
    return html("table", {}, html("caption", {}, caption), head, html("tbody", {}, ...body));
}

/**
 * @param {Standings | null} standings of the game just played
 * @param {Ladder[] | null} board
 */
export function showScores(standings, board) {
    const ladders = (board ?? []).map(({ preset, columns, rows }) =>
        scoreTable(`The board: ${preset ?? "custom"} rules`, {
            columns,
            rows: rows.map((row) => ({
                ...row,
                note: "",
                scores: columns.map((column) => row.scores[column]),
            })),
        }),
    );
    const empty = "Nobody is on the board yet. It takes games with no chosen seed, hint or bot.";
    openSheet(
        standings ? "Standings" : "The board",
        ...(standings ? [scoreTable("This game", standings)] : []),
        ...(board?.length === 0 ? [html("p", { class: "aside" }, empty)] : ladders),
    );
}
