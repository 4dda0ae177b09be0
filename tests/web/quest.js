// Quest in a browser: its sizes and controls, a shared world, sound, and the viewer.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
    DESKTOP,
    MARKUP,
    PHONE,
    assertFitsFingers,
    key,
    open,
    pushGamepad,
    tap,
    tapAt,
    visit,
    webTest,
} from "./support.js";
import { label, meet } from "./worlds.js";

const ALONE = ["play", "quest", "--seed", "1", "--nick", "ana", "-o", "game.karst"];
const [A, B, X, Y, START, LEFT] = [0, 1, 2, 3, 9, 14];

async function until(isSo, what) {
    for (let tries = 0; !(await isSo()); tries++) {
        assert.ok(tries < 600, what);
        await sleep(100);
    }
}

/** Gives a function that does something, and waits for seat 0's next orders to be as expected. */
function watchOrders(home) {
    const orders = () => home.turnsOf("game.karst").flatMap((inputs) => inputs[0] ?? []);
    let seen = 0;
    return async (expected, act) => {
        await act();
        await until(() => expected.test(orders().slice(seen).join(", ")), `no ${expected} came`);
        seen = orders().length;
    };
}

function scaleAndTiles(page) {
    return page
        .locator(".viewport canvas")
        .evaluate(({ width, height, clientWidth }) => [
            clientWidth / width,
            Math.floor(width / 16),
            Math.floor(height / 16),
        ]);
}

/** A point that is so many tiles from the hero. */
async function beside(page, across) {
    const { x, y, width, height } = await page.locator(".viewport").boundingBox();
    const [scale] = await scaleAndTiles(page);
    return { x: x + width / 2 + across * 16 * scale, y: y + height / 2 - 8 * scale };
}

function playing(page, name = "ana") {
    return page.getByRole("img", { name: `${name} in Springhead` }).waitFor();
}

const SIZES = [
    [1100, 700, [3, 22, 13]],
    [900, 600, [2, 28, 17]],
    [320, 560, [2, 10, 16]],
    [200, 160, [1, 12, 10]],
];

for (const device of [DESKTOP, PHONE]) {
    webTest(
        `Quest is played at four sizes by ${device.hasTouch ? "taps" : "mouse"}, keys and a gamepad`,
        async (t) => {
            const { page } = await open(t, ALONE, { device });
            await playing(page);
            const expect = watchOrders(t.home);
            for (const [width, height, fit] of SIZES) {
                await page.setViewportSize({ width, height });
                await until(
                    async () => `${await scaleAndTiles(page)}` === `${fit}`,
                    `${width}x${height} is not shown as ${fit}`,
                );
                await expect(/^(go|target) /, async () => tapAt(page, await beside(page, 1)));
                await expect(/^walk w, stop$/, () => page.keyboard.press("ArrowLeft"));
                await expect(/^walk s, stop$/, () => pushGamepad(page, [], [0.1, 0.9]));
                await expect(/^walk n, stop, act$/, async () => {
                    if (!device.hasTouch) await tap(key(page, "On-screen pad"));
                    await tap(key(page, "North"));
                    await tap(key(page, "Act"));
                });
                await tap(key(page, "On-screen pad"));
                await key(page, "North").waitFor({ state: "detached" });
                if (device.hasTouch) await tap(key(page, "On-screen pad"));
                if (device.hasTouch && width === 320) await assertFitsFingers(page);
            }
            await page.setViewportSize({ width: 150, height: 110 });
            await page.getByText("This needs more room.").waitFor();
            await page.setViewportSize(device.viewport);
        },
    );
}

webTest(
    "a gamepad acts, cancels, chats, opens the achievements and turns the sound off",
    async (t) => {
        const { page } = await open(t, ALONE);
        await playing(page);
        const expect = watchOrders(t.home);
        await expect(/^walk w, stop, act, stop$/, async () => {
            for (const button of [LEFT, A, B]) await pushGamepad(page, [button]);
        });
        await pushGamepad(page, [Y]);
        await key(page, "Close the achievements").waitFor();
        await pushGamepad(page, [B]);
        await key(page, "Close the achievements").waitFor({ state: "detached" });
        await pushGamepad(page, [X]);
        await page.keyboard.type("wasd");
        await page.keyboard.press("Enter");
        await label(page, "wasd").waitFor();
        await tap(key(page, "Music"));
        await expect(/^act$/, () => page.keyboard.press(" "));
        await page.keyboard.press("p");
        await page.locator(".notices").getByText("Paused.").waitFor();
        for (let i = 0; i < 40; i++) await page.keyboard.press("ArrowUp");
        await expect(/^(stop, ){1,2}act$/, async () => {
            for (const name of ["p", " "]) await page.keyboard.press(name);
        });
        await pushGamepad(page, [START]);
        assert.equal(await key(page, "Sound effects").getAttribute("aria-pressed"), "false");
    },
);

async function moves(page, name, walker) {
    const { x } = await label(page, name).boundingBox();
    await walker.keyboard.press("ArrowLeft");
    await until(
        async () => (await label(page, name).boundingBox()).x < x - 10,
        `${name} stood still`,
    );
}

async function speaks(speaker, words, ...hearers) {
    await speaker.keyboard.press("Enter");
    await speaker.keyboard.insertText(words);
    await speaker.keyboard.press("Enter");
    for (const page of hearers) await label(page, words).waitFor();
}

webTest("two karsts and a phone share a world, which outlives its host", async (t) => {
    const { ana, bo } = await meet(t);
    await moves(bo.page, "ana", ana.page);
    await moves(ana.page, "bo", bo.page);
    await speaks(ana.page, MARKUP, bo.page);
    await speaks(bo.page, "well met", ana.page);

    const phone = await visit(t, bo.url, { device: PHONE });
    await phone.getByLabel("Your name").fill("<i>cy");
    await tap(key(phone, "Begin"));
    await label(ana.page, "<i>cy").waitFor();

    t.pages.delete(ana.page);
    ana.child.kill("SIGKILL");
    await ana.page.getByText("The connection to karst is lost.").waitFor();
    await ana.page.goto("about:blank");
    await bo.page.locator(".notices").getByText("You are the host now").waitFor();
    await label(bo.page, "ana").waitFor({ state: "detached" });
    await moves(bo.page, "<i>cy", phone);

    await tap(key(bo.page, "Players"));
    await bo.page.getByRole("dialog").getByText("<i>cy").waitFor();
    await tap(key(bo.page, "Go to world 2"));
    await phone.locator(".notices").getByText("you have world 2").waitFor();
    await label(phone, "bo").waitFor();
});

webTest(
    "the first screen offers the last character, and a reload, a dead link or a hidden tab loses nothing",
    async (t) => {
        t.home.run(["play", "quest", "--nick", MARKUP.slice(0, 9)], ["bring 3 2 2 0"]);
        const { page, child } = await open(t, ["play", "quest", "-o", "game.karst"]);
        await page.locator("#welcome").getByText("bearded axe, leather jerkin").waitFor();
        await page.getByLabel("Your name").fill(" ");
        await tap(key(page, "Begin"));
        await page.getByRole("alert").getByText(/name/).waitFor();
        await page.getByLabel("Your name").fill(MARKUP.slice(0, 9));
        await tap(key(page, "Go on"));
        await page.getByRole("img", { name: "health 110 of 110" }).waitFor();
        await page.reload();
        await page
            .locator(".notices")
            .getByText(`You are back, as ${MARKUP.slice(0, 9)}`)
            .waitFor();

        child.kill("SIGSTOP");
        await page.getByText("The connection to karst is lost.").waitFor();
        child.kill("SIGCONT");
        await page.locator(".notices").getByText("The connection is back.").waitFor();

        const turns = () => t.home.run(["export", "game.karst", "--format", "jsonl"]).length;
        const hide = (hidden) =>
            page.evaluate((hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }, hidden);
        await hide(true);
        await until(
            async () => turns() === (await sleep(400, null).then(turns)),
            "it never paused",
        );
        assert.match(await page.title(), /^\(away\)/);
        const paused = turns();
        await hide(false);
        await page.locator(".notices").getByText("this tab was hidden").waitFor();
        await until(() => turns() > paused, "it never went on");
    },
);

webTest(
    "a region's tune plays after the first gesture, and at most four copies of an effect",
    async (t) => {
        const { page } = await open(t, ALONE, { music: true });
        await playing(page);
        await page.evaluate(() => {
            const [{ start }, { connect, disconnect }] = [
                OscillatorNode.prototype,
                AudioNode.prototype,
            ];
            Object.assign(window, { notes: 0, sounding: new Set(), most: 0, begun: 0 });
            OscillatorNode.prototype.start = function (at) {
                window.notes++;
                start.call(this, at);
            };
            AudioNode.prototype.connect = function (to) {
                if (to === this.context.destination)
                    window.most = Math.max(window.most, window.sounding.add(this).size);
                window.begun += to === this.context.destination;
                return connect.call(this, to);
            };
            AudioNode.prototype.disconnect = function () {
                window.sounding.delete(this);
                disconnect.call(this);
            };
        });
        await sleep(300);
        assert.equal(await page.evaluate(() => window.notes), 0);
        await page.keyboard.press("ArrowUp");
        await page.waitForFunction(() => window.notes > 4);
        // From here no effect ends by itself, so only the limit can take one away.
        await page.keyboard.press("ArrowRight");
        await page.keyboard.press("ArrowRight");
        await page.evaluate(() => (window.setTimeout = () => 0));
        await until(async () => {
            await page.keyboard.press(" ");
            return page.evaluate(() => window.begun >= 12);
        }, "the reeve said too little");
        assert.ok(
            (await page.evaluate(() => window.most)) <= 4 + 2,
            "the tune and an achievement are the other two",
        );
    },
);

webTest(
    "the viewer plays Quest at its own pace and faster, follows anybody and skips to events",
    async (t) => {
        t.home.run([
            "play",
            "quest",
            "--players",
            "2",
            "--bot",
            "hero",
            "--seed",
            "1",
            "--set",
            "seconds=20",
            "-o",
            "two.karst",
        ]);
        const { page } = await open(t, ["replay", "two.karst"]);
        await playing(page, "hero");
        assert.equal(await page.getByLabel("Speed").inputValue(), "1");
        await page.getByLabel("Whom to follow").selectOption({ label: "hero 2" });
        await playing(page, "hero 2");
        await tap(key(page, "Next event"));
        await page
            .locator(".label")
            .getByText("Achievement")
            .or(page.locator(".paper").getByText("earns"))
            .first()
            .waitFor({ state: "attached" });
        await tap(key(page, "Play"));
        await page.getByText(/0:(0[2-9]|1\d) of 0:20/).waitFor();
        await page.getByLabel("Speed").selectOption("16");
        await page.getByText("0:20 of 0:20").waitFor();
        await page.getByRole("img", { name: "hero 2 in" }).waitFor();

        t.home.run(["export", "two.karst", "-o", "two.html", "--at", "390"]);
        await visit(t, `file://${t.home.folder}/two.html`);
        await label(page, "hero").waitFor();
    },
);
