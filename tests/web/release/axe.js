// axe-core finds no serious or critical fault on any screen, on a desktop or a phone.
import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { BUILD, DESKTOP, PHONE, forgive, key, played, visit, webTest } from "../support.js";
import { boardWithGame } from "./board.js";

async function faults(page) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => axe.run());
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
        );
}

/** `body` gets a way to open a page, and one to check the screen that it shows. */
function axeTest(name, body) {
    for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
        webTest(`axe on a ${size}: ${name}`, async (t) => {
            const found = [];
            await body(
                t.home,
                (url) => visit(t, url, { device }),
                async (page, screen) =>
                    found.push(...(await faults(page)).map((fault) => `${screen}: ${fault}`)),
            );
            assert.deepEqual(found, []);
        });
    }
}

webTest("axe finds a fault that is put in", async (t) => {
    const page = await visit(t, await boardWithGame(t.home));
    await page.evaluate(() => document.body.append(document.createElement("button")));
    assert.match((await faults(page)).join(), /^button-name/);
});

async function enter(page, line) {
    await page.getByLabel("Command").fill(line);
    await page.keyboard.press("Enter");
}

for (const skin of ["remaster", "1973"]) {
    axeTest(`a hunt in the ${skin} skin`, async (home, open, check) => {
        const page = await open(`${(await home.serve(["play"])).url}?skin=${skin}`);
        await page.locator("#setup-seed").fill("3");
        await check(page, "set-up");
        await key(page, "Begin").click();
        await enter(page, "20");
        await played(page, 1);
        await check(page, "game");
        await key(page, "Instructions").click();
        await check(page, "help");
        await page.keyboard.press("Escape");
        await enter(page, "16");
        await key(page, "Play again").waitFor();
        await check(page, "end");
        await key(page, "Standings").click();
        await page.locator("#dialog tbody").first().waitFor();
        await check(page, "standings");
    });
}

axeTest("a delve, and its replay", async (home, open, check) => {
    const game = await home.serve(["play", "delve", "--seed", "2", "-o", "a.karst"]);
    let page = await open(game.url);
    await enter(page, "wait");
    await played(page, 1);
    await check(page, "game");
    await key(page, "Instructions").click();
    await check(page, "help");
    page = await open((await home.serve(["replay", "a.karst"])).url);
    await key(page, "Last turn").click();
    await check(page, "viewer");
});

axeTest("a loaded game, and its hand-over", async (home, open, check) => {
    const setup = ["--load", join(BUILD, "frogs.so"), "frogs", "--seed", "1", "--players", "2"];
    const page = await open((await home.serve(["play", ...setup])).url);
    await key(page, "I am ready").waitFor();
    await check(page, "hand-over");
    await key(page, "I am ready").click();
    await page.locator(".stage button:enabled").first().waitFor();
    await check(page, "canvas");
});

axeTest("a party's lobby", async (home, open, check) => {
    const { url } = await home.serve(["party", "--nick", "ana", "--listen", "127.0.0.1:7019"]);
    home.start(["party", "--nick", "bo", "--connect", "127.0.0.1:7019"]);
    const page = await open(url);
    await page.locator(".party li").filter({ hasText: /^bo/ }).waitFor();
    await check(page, "lobby");
});

axeTest("the board, a replay on it and its error page", async (home, open, check) => {
    const url = await boardWithGame(home);
    const page = await open(url);
    await check(page, "board");
    await page.getByRole("link", { name: /ana/ }).click();
    await key(page, "Last turn").click();
    await check(page, "viewer");
    await page.goto(`${url}games/none`);
    await page.getByText("no such game").waitFor();
    await check(page, "error");
    forgive(page, /404/);
});
