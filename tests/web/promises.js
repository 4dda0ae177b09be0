// What the page promises besides playing: set-up, safety, access, sound and replays.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
    BUILD,
    MARKUP,
    PHONE,
    forgive,
    inputsOn,
    key,
    middleOf,
    open,
    played,
    pushGamepad,
    settled,
    tap,
    tapAt,
    type,
    visit,
    webTest,
} from "./support.js";

const HUNT = ["wumpus", "--seed", "6", "--set", "depth=1"];

webTest(
    "set-up takes hunters, a seed and a preset, and a ranked game reaches the board",
    async (t) => {
        const { home, page } = await open(t, ["play", "-o", "first.karst"], {
            query: "?seed=-1&rules=yob",
        });
        await page.getByRole("radio", { name: "2" }).check();
        await page.getByLabel("Name of Player 1").fill(MARKUP);
        await page.getByLabel("Name of Player 2").fill("李雷, bot:sage");
        await key(page, "Begin").click();
        await page.getByRole("alert").getByText("-1").waitFor();
        await page.getByLabel("Seed").fill("18446744073709551615");
        await page.keyboard.press("Enter");
        await key(page, "Climb").click();
        await key(page, "Yes").click();
        await key(page, "Play again").click();
        const { seed, settings, players } = JSON.parse(
            home.run(["inspect", "--json", "first.karst"]),
        );
        assert.deepEqual([seed, settings.startle], ["18446744073709551615", true]);
        assert.deepEqual(
            players,
            [MARKUP, "李雷, bot:sage"].map((name) => ({ name, bot: null })),
        );

        await key(page, "Begin").click();
        await key(page, "Climb").waitFor();
        await type(page, "climb");
        await key(page, "Standings").click();
        const board = page.getByRole("table", { name: "The board: yob rules" });
        assert.equal(await board.getByText(MARKUP, { exact: true }).count(), 1);
        assert.deepEqual(await inputsOn(page), Array(2).fill(`${MARKUP}> climb`));
        assert.equal(await page.locator("img").count(), 0);
    },
);

webTest("a double tap plays once, and so does a post whose answer is lost", async (t) => {
    const { page } = await open(t, ["play", "delve", "--seed", "1"], { device: PHONE });
    const wait = await middleOf(key(page, "Wait"));
    for (const gapMs of [2000, 150]) {
        await tapAt(page, wait, gapMs);
        await played(page, 1);
        await settled(page);
    }

    await page.route("**/state*", (route) => route.abort());
    await page.route("**/line", (route) => route.fetch().then(() => route.abort()));
    await type(page, "drop");
    await page.getByText("connection to karst is lost").waitFor();
    await page.unrouteAll({ behavior: "wait" });
    await page.locator("#banner").waitFor({ state: "hidden" });
    await type(page, "move e");
    await played(page, 3);
    assert.deepEqual(await inputsOn(page), ["> wait", "> drop", "> move e"]);
    forgive(page, /ERR_FAILED|409/);
});

webTest("a game with no screen has a fixed-width transcript and a line to type on", async (t) => {
    const { page } = await open(t, ["play", "pig", "--load", join(BUILD, "pig.so"), "--seed", "1"]);
    await page.getByLabel("Command").fill("roll");
    await key(page, "Enter").click();
    await played(page, 1);
    assert.match((await inputsOn(page))[0], /> roll$/);
    assert.ok(await page.locator(".stage").isHidden());
    const line = page.locator(".paper .story").first();
    assert.match(await line.evaluate((each) => getComputedStyle(each).fontFamily), /monospace$/);
});

webTest("a gamepad walks, attacks, waits and presses keys", async (t) => {
    const { page } = await open(t, ["play", "delve", "--seed", "1"]);
    await key(page, "Wait").waitFor();
    const hold = (held, axes) => pushGamepad(page, held, axes);
    const [A, X, Y, RB, UP] = [0, 2, 3, 5, 12];
    for (const [i, push] of [[[], [0.9, 0.1]], [[X, UP]], [[Y]]].entries()) {
        await hold(...push);
        await played(page, i + 1);
    }
    await hold([RB]);
    await hold([A]);
    await played(page, 4);
    assert.deepEqual(await inputsOn(page), ["> move e", "> attack n", "> wait", "> move w"]);
});

webTest("Tab and Enter alone compose a shot, and a screen reader is told of it", async (t) => {
    const { page } = await open(t, ["play", ...HUNT]);
    const reach = async (name) => {
        const wanted = page.getByRole("button", { name }).and(page.locator(":focus"));
        for (let tabs = 0; tabs < 20 && !(await wanted.count()); tabs++)
            await page.keyboard.press("Tab");
        await page.keyboard.press("Enter");
    };
    await key(page, "Shoot").waitFor();
    assert.match(await page.locator(".cave").ariaSnapshot(), /You are in room \d+/);
    for (const name of ["Shoot", /^Aim through/, /^Loose/]) await reach(name);
    await page
        .locator("#announcer")
        .getByText("The arrow hums away")
        .waitFor({ state: "attached" });
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|textbox|img)$/m);
});

/** Notes each tone as it is started, and how far ahead of the audio clock that is; and the print head. */
function listen(page) {
    return page.context().addInitScript(() => {
        window.tones = [];
        const seeHead = () => (window.sawHead ||= document.querySelector(".head") !== null);
        new MutationObserver(seeHead).observe(document, { subtree: true, childList: true });
        const { setValueAtTime } = AudioParam.prototype;
        AudioParam.prototype.setValueAtTime = function (value, at) {
            (this.values ??= []).push(value);
            return setValueAtTime.call(this, value, at);
        };
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (at) {
            const ahead = at - this.context.currentTime;
            window.tones.push({ wave: this.type, hz: this.frequency.values, ahead });
            start.call(this, at);
        };
    });
}

webTest("sound waits for a gesture, dials in, and has two switches", async (t) => {
    await listen(await visit(t, "about:blank"));
    const { page } = await open(t, ["play", ...HUNT], {
        query: "?skin=1973",
        moving: true,
        music: true,
    });
    const heard = () => page.evaluate(() => window.tones.splice(0));
    await page.waitForFunction(() => window.sawHead);
    assert.deepEqual(await heard(), []);

    await page.locator("#title").click();
    const call = (await heard()).map(({ hz }) => [...new Set(hz)].join("/"));
    const digits = "770 1336 770 1336 770 1336 941 1336 697 1209 852 1209 697 1477";
    assert.equal(call.slice(0, 20).join(" "), `350 440 ${digits} 440 480 2225/2025 1270/1070`);
    await page.keyboard.press("Escape");
    assert.ok(await page.locator("#dial").isHidden());
    assert.ok((await heard()).some(({ wave, ahead }) => wave === "square" && ahead > 1.5));

    await key(page, "Sound effects").click();
    await key(page, "Remaster").click();
    const notes = (await heard()).filter(({ wave }) => wave === "sine").map(({ hz }) => hz[0]);
    assert.deepEqual(
        [...new Set(notes.filter((hz) => hz > 200).map(Math.round))].slice(0, 2),
        [587, 622],
    );
    await key(page, "Music").click();
    await heard();
    await type(page, "nonsense");
    await page.locator(".refusal").waitFor();
    assert.deepEqual(await heard(), []);
    await key(page, "Sound effects").click();
    await type(page, "nonsense");
    await page.locator(".refusal").nth(1).waitFor();
    assert.equal((await heard()).length, 1);
});

webTest("the telephone line passes speech and stops what lies outside it", async (t) => {
    const page = await visit(t, "about:blank");
    const source = readFileSync("cli/web/page/modem.js", "utf8").replace(
        /^(import .*|export )/gm,
        "",
    );
    await page.addScriptTag({ content: source });
    const gains = await page.evaluate(() => {
        const through = async (frequency) => {
            const context = new OfflineAudioContext(1, 9600, 48000);
            const tone = new OscillatorNode(context, { frequency });
            tone.connect(telephoneLine(context.destination));
            tone.start();
            return Math.max(...(await context.startRendering()).getChannelData(0).slice(4800));
        };
        return Promise.all([75, 1070, 13600].map(through));
    });
    assert.ok(gains[0] < 0.01 && gains[1] > 0.9 && gains[2] < 0.01, String(gains));
});

webTest("an exported game works offline, and scrubs", async (t) => {
    const { home } = t;
    const inputs = home.botInputs(HUNT, "sage");
    home.run(["play", ...HUNT, "--nick", MARKUP, "-o", "a.karst"], inputs);
    home.run(["export", "a.karst", "--format", "html", "-o", "a.html"]);
    const url = pathToFileURL(join(home.folder, "a.html")).href;
    const page = await visit(t, url, { device: PHONE });
    assert.equal(await page.locator(".who b").textContent(), MARKUP);
    await page.getByRole("slider").fill("3");
    const { hash } = JSON.parse(home.run(["inspect", "--json", "a.karst", "--turn", "3"]));
    await page.getByText(`hash ${hash}`).waitFor();
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(
        await inputsOn(page),
        inputs.slice(0, 2).map((input) => `> ${input}`),
    );
    await tap(key(page, "Play"));
    await played(page, 3);
    await tap(key(page, "Last turn"));
    await page.getByText("The wumpus is slain").waitFor();
});

webTest(
    "a very long game is cut to size in a file, and fetched as needed when served",
    async (t) => {
        const { home } = t;
        home.longHunt("long.karst", 20_000);
        home.run(["export", "long.karst", "--at", "9000", "-o", "long.html"]);
        assert.ok(statSync(join(home.folder, "long.html")).size < 7 << 20);
        const file = await visit(t, pathToFileURL(join(home.folder, "long.html")).href);
        await file.getByText("holds turns 8800 to 10799 of 20000").waitFor();

        await file.getByRole("slider").fill("10798");
        await key(file, "Play").click();
        await file
            .getByText("This file ends at turn 10799, but the game goes on to 20000")
            .waitFor();

        const { url, stop } = await home.serve(["replay", "long.karst"]);
        const page = await visit(t, `${url}?at=7000`);
        await page.getByText("Turn 7000 of 20000").waitFor();
        await key(page, "Last turn").click();
        await page.getByText("Turn 20000 of 20000").waitFor();
        await page.getByRole("slider").fill("12345");
        const { hash } = JSON.parse(
            home.run(["inspect", "--json", "long.karst", "--turn", "12345"]),
        );
        await page.getByText(`hash ${hash}`).waitFor();

        await stop();
        await key(page, "First turn").click();
        await page.getByText("Turn 0 cannot be fetched").waitFor();
        forgive(page, /ERR_CONNECTION/);
    },
);

webTest("Play goes on through every clip of a long game to its end", async (t) => {
    const load = ["--load", join(BUILD, "pig.so")];
    t.home.run(
        [...load, "play", "pig", "--set", "goal=1000", "-o", "long.karst"],
        Array(2100).fill("roll"),
    );
    const page = await visit(t, (await t.home.serve([...load, "replay", "long.karst"])).url);
    const seen = await page.evaluate(async () => {
        let tick;
        document.querySelector("#panes").hidden = true; // laying out every turn takes a minute
        window.setInterval = (action) => ((tick = action), 1);
        const [play, position] = ["#run", "#position"].map((id) => document.querySelector(id));
        const positions = new Set();
        for (play.click(); play.textContent === "Pause"; positions.add(position.textContent)) {
            const before = position.textContent;
            tick();
            while (position.textContent === before) await new Promise((go) => setTimeout(go));
        }
        return [positions.size, position.textContent];
    });
    assert.deepEqual(seen, [2100, "Turn 2100 of 2100"]);
});

webTest("two recordings open side by side where they part", async (t) => {
    const { home } = t;
    const inputs = home.botInputs(HUNT, "sage");
    home.run(["play", ...HUNT, "-o", "a.karst"], inputs);
    home.run(["play", ...HUNT, "-o", "b.karst"], [...inputs.slice(0, 2), "climb"]);
    const page = await visit(t, (await home.serve(["replay", "a.karst", "b.karst"])).url);
    await page.locator("#findings summary").getByText("Turn 3: the inputs differ").waitFor();
    const hashes = () =>
        page
            .locator(".caption")
            .getByText(/^hash /)
            .allTextContents();
    assert.equal(new Set(await hashes()).size, 2);
    await key(page, "Turn back").click();
    assert.equal(new Set(await hashes()).size, 1);
    await key(page, "Last turn").click();
    await page.getByText("stops after 3 turns").waitFor();
});
