// The pages, and an exported file, in a stock Firefox. Playwright drives only its own build of
// Firefox, so these use Puppeteer.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { BUILD, DESKTOP, webTest } from "../support.js";
import { boardWithGame } from "./board.js";

let browser;
after(() => browser?.close());

/** The test fails if the page throws or logs an error. */
async function open(t, url) {
    const onPath = () => execFileSync("sh", ["-c", "command -v firefox-esr"]).toString().trim();
    browser ??= await puppeteer.launch({
        browser: "firefox",
        executablePath: process.env.FIREFOX ?? onPath(),
        defaultViewport: DESKTOP.viewport,
    });
    const page = await browser.newPage();
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.stack));
    page.on("console", (said) => said.type() === "error" && page.errors.push(said.text()));
    t.pages.add(page);
    await page.goto(url);
    return page;
}

/** Waits for an element that is laid out and has some text. */
function shown(page, selector, text = "") {
    const find = (selector, text) =>
        [...document.querySelectorAll(selector)].find(
            (each) => each.checkVisibility() && each.textContent.includes(text),
        );
    return page.waitForFunction(find, { polling: 20 }, selector, text);
}

/** The pause keeps it from being the second half of a double click. */
async function click(page, selector, text) {
    await (await shown(page, selector, text)).click();
    await new Promise((done) => setTimeout(done, 600));
}

async function enter(page, line) {
    await (await shown(page, ".prompt input")).type(`${line}\n`);
}

const HUNT = ["wumpus", "--seed", "6", "--set", "depth=1"];
const GAMES = [
    { setup: HUNT, bot: "sage", skin: "remaster" },
    { setup: HUNT, bot: "sage", skin: "1973" },
    { setup: ["delve", "--seed", "2", "--set", "depth=1"], bot: "pathfinder", skin: "remaster" },
];

for (const { setup, bot, skin } of GAMES) {
    webTest(`Firefox plays ${setup[0]} to its standings in the ${skin} skin`, async (t) => {
        const inputs = t.home.botInputs(setup, bot);
        t.home.run(["play", ...setup, "-o", "terminal.karst"], inputs);
        const { url, stop } = await t.home.serve(["play", ...setup, "-o", "web.karst"]);
        const page = await open(t, `${url}?skin=${skin}`);
        const echoed = (count) => document.querySelectorAll(".paper .input").length >= count;
        for (const [i, input] of inputs.entries()) {
            await enter(page, input);
            await page.waitForFunction(echoed, { polling: 20 }, i + 1);
        }
        await shown(page, "button", "Play again");
        await click(page, "button:enabled", "Standings");
        await shown(page, "#dialog tbody", "Player 1");
        await page.goto("about:blank");
        await stop();
        assert.equal(t.home.verify("web.karst").digest, t.home.verify("terminal.karst").digest);
    });
}

webTest("Firefox begins a hunt from the set-up, and moves by a click on the map", async (t) => {
    const page = await open(t, (await t.home.serve(["play"])).url);
    await (await shown(page, "#setup-seed")).type("3");
    await click(page, "#setup-begin");
    await click(page, '.cave [data-room="20"]');
    await shown(page, ".paper", "Room 20.");
});

webTest("Firefox plays a loaded game by a click on its canvas", async (t) => {
    const setup = ["--load", join(BUILD, "frogs.so"), "frogs", "--seed", "1"];
    const page = await open(
        t,
        (await t.home.serve(["play", ...setup, "--players", "ana,bot:hungry"])).url,
    );
    await click(page, ".stage button:enabled");
    await shown(page, ".paper .input", "ana>");
});

webTest("Firefox chats in a party's lobby", async (t) => {
    const { url } = await t.home.serve(["party", "--nick", "ana", "--listen", "127.0.0.1:7019"]);
    t.home.start(["party", "--nick", "cy", "--connect", "127.0.0.1:7019"]);
    const page = await open(t, url);
    await shown(page, ".party li", "cy");
    await enter(page, "hello");
    await shown(page, ".chat", "<ana> hello");
});

webTest("Firefox steps through an exported file, with no server", async (t) => {
    t.home.run(["play", "--seed", "3", "-o", "a.karst"], ["20", "16"]);
    t.home.run(["export", "a.karst", "-o", "a.html"]);
    const page = await open(t, pathToFileURL(join(t.home.folder, "a.html")).href);
    await click(page, "#to-end");
    await shown(page, ".paper", "The wumpus was in room 16");
});

webTest("Firefox goes from the board to a replay", async (t) => {
    const page = await open(t, await boardWithGame(t.home));
    await click(page, "tbody a", "ana");
    await click(page, "#to-end");
    await shown(page, ".paper", "into the daylight");
});
