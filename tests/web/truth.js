// The page says what is true: of scores, set-up, skins, failures and replays.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { PHONE, forgive, key, open, played, tap, type, webTest } from "./support.js";

async function climb(page) {
    await key(page, "Climb").waitFor();
    await type(page, "climb");
    await key(page, "Play again").waitFor();
}

webTest("the standings scroll to the game just played, or say why it has no row", async (t) => {
    for (let i = 0; i < 20; i++) t.home.run(["play", "--nick", "old"], ["climb"]);
    const { page } = await open(t, ["play", "--players", "new", "-o", "mine.karst"], {
        device: PHONE,
    });
    await climb(page);
    await tap(key(page, "Standings"));
    assert.match(await page.locator("tr.latest").innerText(), /^21\s+new/);
    assert.ok((await page.locator("tr.latest").boundingBox()).y < PHONE.viewport.height - 30);
    await page.getByText("Recorded in mine.karst").waitFor();

    for (const name of ["Close", "Play again"]) await tap(key(page, name));
    await page.getByLabel("Seed").fill("5");
    await tap(key(page, "Begin"));
    await climb(page);
    await tap(key(page, "Standings"));
    await page.getByText("not on the board: its seed was chosen").waitFor();
    assert.equal(await page.locator("tr.latest").count(), 0);
});

webTest("set-up's help follows the preset, and custom rules stay on offer", async (t) => {
    const { page } = await open(t, ["play", "--set", "range=2"]);
    const help = async () => {
        await tap(key(page, "Instructions"));
        const words = await page.getByRole("dialog").innerText();
        await page.keyboard.press("Escape");
        return words;
    };
    for (const [preset, range] of [
        ["yob", 5],
        ["custom", 2],
    ]) {
        await climb(page);
        await tap(key(page, "Play again"));
        await tap(page.getByRole("radio", { name: preset }));
        assert.match(await help(), RegExp(`up to ${range} rooms`));
        await tap(key(page, "Begin"));
        await key(page, "Climb").waitFor();
        assert.match(await help(), RegExp(`up to ${range} rooms`));
    }
});

webTest("?players= and --skin mean in the page what they do as flags", async (t) => {
    const { home, url, page } = await open(t, ["play", "delve", "-o", "a.karst"], {
        query: "?players=3",
    });
    await page.getByRole("radio", { name: "3", checked: true }).waitFor();
    await page.goto(`${url}?players=ana,bot:exec:true`);
    await page.getByRole("alert").getByText("only --players can give a bot a command").waitFor();
    await page.goto(`${url}?players=bot:veteran,ana&skin=letters`);
    await tap(key(page, "Begin"));
    await page.locator(".paper").getByText("no letters skin, so it shows tiles").waitFor();
    assert.deepEqual(JSON.parse(home.run(["inspect", "--json", "a.karst"])).players, [
        { name: "veteran", bot: "veteran" },
        { name: "ana", bot: null },
    ]);
    assert.match((await home.serve(["play", "--skin", "remaster"])).url, /skin=remaster$/);
});

webTest("?seed= and ?wizard= set up a wizard's game of that seed", async (t) => {
    const { home, page } = await open(t, ["play", "-o", "a.karst"], { query: "?seed=4&wizard=1" });
    await page.getByText("You play as a wizard").waitFor();
    await tap(key(page, "Begin"));
    await key(page, "Climb").waitFor();
    await type(page, "/show room");
    await page.getByText("A wizard looks behind the scenes").first().waitFor();
    assert.equal(JSON.parse(home.run(["inspect", "--json", "a.karst"])).seed, "4");
});

webTest("a recording that cannot be written is owned up to, and the keys go dead", async (t) => {
    const { home, page, child } = await open(t, ["play", "delve", "--seed", "1", "-o", "a.karst"]);
    await key(page, "Wait").waitFor();
    const { size } = statSync(join(home.folder, "a.karst"));
    execFileSync("prlimit", ["--pid", String(child.pid), `--fsize=${size}`]);
    await tap(key(page, "Wait"));
    await page
        .locator("#banner")
        .getByText(/karst has stopped: .*a\.karst/)
        .waitFor();
    assert.doesNotMatch(await page.locator("#banner").innerText(), /saved/);
    assert.ok(await key(page, "Wait").isDisabled());
});

webTest("a move that is too late, or cannot be sent, is named", async (t) => {
    const { page, url, stop } = await open(t, ["play", "delve", "--seed", "1"]);
    await key(page, "Wait").waitFor();
    await page.route("**/line", async (route) => {
        await fetch(`${url}line`, { method: "POST", body: route.request().postData() });
        await route.continue();
    });
    await tap(key(page, "Wait"));
    await page.locator(".refusal").getByText("the game had already moved on").waitFor();
    await page.unrouteAll({ behavior: "wait" });

    await page.route("**/line", (route) => route.abort());
    await type(page, "move e");
    await page.locator(".refusal").getByText('"move e" has had no answer yet').waitFor();
    await stop();
    await page.locator(".refusal").getByText('"move e" was not played: karst has stop').waitFor();
    await page.unrouteAll({ behavior: "wait" });
    assert.ok(await key(page, "Wait").isDisabled());
    forgive(page, /ERR_|409/);
});

webTest(
    "the 1973 skin holds no move's result back, and does not dial after a reload",
    async (t) => {
        const options = { query: "?skin=1973", moving: true };
        const { page } = await open(t, ["play", "--seed", "1", "--set", "pits=0 bats=0"], options);
        await tap(key(page, "Move to room 10"));
        await played(page, 1);
        assert.ok(await page.locator("#dial").isHidden());
        await page.reload();
        await tap(key(page, "Shoot"));
        await key(page, "Back").waitFor();
        assert.ok(await page.locator("#dial").isHidden());
    },
);

webTest(
    "the viewer reveals hazards, and has figures, speeds and its turn in the URL",
    async (t) => {
        t.home.run(["play", "--seed", "6", "--set", "depth=2", "--bot", "sage", "-o", "a.karst"]);
        const { page } = await open(t, ["replay", "a.karst", "--reveal"], { query: "?at=2" });
        await page.locator(".who").getByText("0 kills").waitFor();
        assert.equal(await page.locator(".cave .found").count(), 5);
        await page.keyboard.press("ArrowRight");
        await page.waitForURL(/at=3$/);
        await page.reload();
        await tap(key(page, "Details"));
        await page.locator("#details").getByText("room 8\u21927").waitFor();

        await page.evaluate(() => {
            const { setInterval } = window;
            window.setInterval = (action, ms) => setInterval(action, (window.everyMs = ms));
        });
        await page.getByLabel("Turns a second").selectOption("20");
        await tap(key(page, "Play"));
        await page.locator(".who").getByText("2 kills").waitFor();
        assert.equal(await page.evaluate(() => window.everyMs), 50);
    },
);

webTest("the viewer keeps the fields of a game that may go on to itself", async (t) => {
    t.home.run(["play", "--seed", "6", "-o", "a.karst"]);
    const { page } = await open(t, ["replay", "a.karst"]);
    await tap(key(page, "Details"));
    await page.locator("#details").getByText("--reveal").waitFor();
});
