// The dialogs that open over the game: the instructions, the standings and the board.
import { button, find, html } from "./dom.js";
import { currentGame, currentPage } from "./prefs.js";

function dialog() {
    return /** @type {HTMLDialogElement} */ (find("#dialog"));
}

/** @type {Karst["openDialog"]} */
export function openDialog(title, ...body) {
    find("#dialog-title").textContent = title;
    find("#dialog-body").replaceChildren(...body);
    if (!dialog().open) dialog().showModal();
}

export function isDialogOpen() {
    return dialog().open;
}

export function closeDialog() {
    dialog().close();
}

/**
 * @param {string} question
 * @param {() => void} agreed
 */
export function confirmFirst(question, agreed) {
    const yes = button({ class: "primary" }, "Yes");
    yes.onclick = () => {
        closeDialog();
        agreed();
    };
    openDialog("Are you sure?", html("p", {}, question), html("div", { class: "keys" }, yes));
}

/** @param {string[]} pair a term and its meaning */
function definition([term, meaning]) {
    return html("p", { class: "definition" }, html("b", {}, term), html("span", {}, meaning));
}

/** @param {string} text which lists commands or keys as indented lines of two columns */
function paragraphs(text) {
    return text
        .split("\n")
        .filter(Boolean)
        .map((line) => {
            const pair = /^ +(\S.*?) {2,}(.*)/.exec(line);
            return pair ? definition(pair.slice(1)) : html("p", {}, line);
        });
}

export function showInstructions() {
    const { instructions = "", help = "", shown_by } = currentGame ?? {};
    const typing = ["Type", "any command on the line, just as at the terminal, and press Enter."];
    openDialog(
        "How to play",
        ...paragraphs(instructions),
        html("h3", {}, "On this page"),
        ...(shown_by === "canvas" ? paragraphs(help) : []),
        ...[typing, ...(currentPage()?.help ?? [])].map(definition),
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
 * @param {Leaderboard[] | null} board
 */
export function showScores(standings, board) {
    const tables = (board ?? []).map(({ preset, columns, rows }) =>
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
    openDialog(
        standings ? "Standings" : "The board",
        ...(standings ? [scoreTable("This game", standings)] : []),
        ...(board?.length === 0 ? [html("p", { class: "aside" }, empty)] : tables),
    );
}
