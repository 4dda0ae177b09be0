// The dialogs that open over the game: confirmations, the instructions, standings and the board.
import { button, find, html } from "./dom.js";
import { currentGame, currentPage } from "./prefs.js";

const TYPING_HELP = ["Type", "any command on the line, just as at the terminal, and press Enter."];
const LOBBY_HELP = [
    ["Type", "to talk to everybody who is here."],
    ["Propose", "a game. The others Join or Stay out, and whoever proposed it presses Begin."],
];
const WORLD_HELP = [
    ["Enter", "opens a line for chat, or for a command that begins with /."],
    [
        "Gamepad",
        "the stick or the pad walks. A acts, B cancels, X chats, Y opens a menu, and Start turns the sound off or on.",
    ],
];
const VIEWER_HELP = [
    ["Left, Right", "go a turn back or on; Home and End go to the first and the last."],
    ["Space", "plays or pauses, and + and - change the speed."],
    ["n, p", "go to the next notable event, or to the one before."],
    ["Details", "shows the fields that a turn changed, and its dice."],
];

function dialog() {
    return /** @type {HTMLDialogElement} */ (find("#dialog"));
}

/** @type {Karst["openDialog"]} */
export function openDialog(title, ...body) {
    find("#dialog-title").textContent = title;
    find("#dialog-body").replaceChildren(...body);
    if (!dialog().open) dialog().showModal();
    find("#dialog-body").scrollTop = 0;
}

/** @param {string} [title] if only one dialog is of interest */
export function isDialogOpen(title) {
    return dialog().open && (!title || title === find("#dialog-title").textContent);
}

export function closeDialog() {
    dialog().close();
}

/**
 * Every confirmation is this one. Closing it in any other way than by Yes is a no.
 * @param {string} question
 * @returns {Promise<boolean>}
 */
export function askFirst(question) {
    const [no, yes] = [button({ class: "decline" }, "No"), button({ class: "danger" }, "Yes")];
    openDialog("Are you sure?", html("p", {}, question), html("div", { class: "keys" }, no, yes));
    no.focus();
    return new Promise((answer) => {
        const close = (/** @type {boolean} */ agrees) => () => {
            answer(agrees);
            closeDialog();
        };
        [no.onclick, yes.onclick] = [close(false), close(true)];
        dialog().onclose = () => dialog().open || answer(false);
    });
}

/** @param {string[]} pair a term and its meaning */
function definition([term, meaning]) {
    return html("p", { class: "definition" }, html("b", {}, term), html("span", {}, meaning));
}

/**
 * @param {string} text which lists commands or keys as indented lines of two columns, and what
 * letters stand for as indented lines of more
 * @param {Element} [legend] to show in place of the letters
 */
function paragraphs(text, legend) {
    return text.split("\n").flatMap((line) => {
        const cells = line.startsWith(" ") ? line.trim().split(/ {2,}/) : [];
        const [, term, meaning] =
            /^ +(\S.*?) {2,}(.*)/.exec(line) ?? /^ +(\/\S+ \S+) (.*)/.exec(line) ?? [];
        if (cells.length > 2) return legend ?? html("p", {}, cells.join(" \u00b7 "));
        if (term) return definition([term, meaning]);
        return line ? html("p", {}, line) : [];
    });
}

/** @param {string | undefined} path */
function whereRecorded(path) {
    return path ? [html("p", { class: "aside path" }, `Recorded in ${path}`)] : [];
}

/** @param {{ instructions?: string, state?: State | null, recording?: string }} about a replay has no state */
export function showInstructions({
    instructions = currentGame?.instructions ?? "",
    state,
    recording,
} = {}) {
    const isLobby = state?.party && !state.scene;
    const page = isLobby ? undefined : currentPage();
    const section = (/** @type {string} */ title, /** @type {Element[]} */ body) =>
        body.length > 0 ? [html("h3", {}, title), ...body] : [];
    const usage = !state
        ? VIEWER_HELP
        : isLobby
          ? LOBBY_HELP
          : state.party?.is_world && currentGame?.fills_screen
            ? WORLD_HELP
            : [TYPING_HELP, ...(page?.help ?? [])];
    const hasKeys = state && !isLobby && currentGame?.shown_by === "canvas";
    const rules = paragraphs(
        isLobby ? "" : instructions,
        currentGame && page?.legend?.(currentGame),
    );
    const controls = section("On this page", [
        ...paragraphs(hasKeys ? (currentGame?.help ?? "") : ""),
        ...usage.map(definition),
    ]);
    openDialog(
        "How to play",
        ...(usage === WORLD_HELP
            ? [...controls, ...section("The game", rules)]
            : [...rules, ...controls]),
        ...section("Commands", paragraphs(state?.commands ?? "")),
        ...whereRecorded(recording),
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
 * @param {Pick<State, "standings" | "board" | "unranked">} state whose standings are of the game
 * just played, or null for the board alone
 * @param {string} recording
 */
export function showScores({ standings, board, unranked }, recording) {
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
    const isListed = board?.some(({ rows }) => rows.some((row) => row.latest));
    const why = unranked ?? "it is not among the best 50";
    openDialog(
        standings ? "Standings" : "The board",
        ...(standings ? [scoreTable("This game", standings), ...whereRecorded(recording)] : []),
        ...(standings && board && !isListed
            ? [html("p", {}, `This game is not on the board: ${why}.`)]
            : []),
        ...(board?.length === 0 && !standings ? [html("p", { class: "aside" }, empty)] : tables),
    );
    if (standings)
        find("#dialog-body").querySelector(".latest")?.scrollIntoView({ block: "nearest" });
}
