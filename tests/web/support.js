// Runs the real karst, and a real Chromium against it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const BUILD = resolve(process.env.KARST_BUILD ?? "build");
const KARST = join(BUILD, "karst");
export const MARKUP = `<img src=x>"&lt;</script><b>`;
export const DESKTOP = { viewport: { width: 1100, height: 700 } };
export const PHONE = { viewport: { width: 320, height: 560 }, hasTouch: true, isMobile: true };

function launch() {
    const onPath = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? onPath(),
        args: [
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ],
    });
}

/** An empty home in which to run karst. */
class Home {
    constructor() {
        this.folder = mkdtempSync(join(tmpdir(), "karst-web-"));
        this.options = {
            cwd: this.folder,
            env: {
                HOME: this.folder,
                PATH: process.env.PATH,
                KARST_PASSPHRASE: "limestone and lantern oil",
            },
        };
        this.children = [];
    }

    close() {
        for (const child of this.children) child.kill("SIGKILL");
        rmSync(this.folder, { recursive: true, force: true });
    }

    run(args, lines = []) {
        const input = lines.map((line) => `${line}\n`).join("");
        return execFileSync(KARST, args, { ...this.options, input, stdio: "pipe" }).toString();
    }

    /** What a bot plays in a game of one seat. */
    botInputs(setup, bot) {
        const lines = this.run(["play", ...setup, "--bot", bot, "-o", "bot.karst"]).split("\n");
        return lines.filter((line) => line.startsWith("> ")).map((line) => line.slice(2));
    }

    /** Records a hunter who paces between two rooms of a harmless cave. */
    longHunt(file, turns) {
        this.run(["play", "--seed", "1", "--set", "pits=0 bats=0", "-o", "start.karst"]);
        const [header] = this.run(["export", "start.karst", "--format", "jsonl"]).split("\n");
        const pace = (_, i) => JSON.stringify({ turn: i + 1, inputs: [`move ${10 + (i % 2)}`] });
        this.run(["import", "-", "-o", file], [header, ...Array.from({ length: turns }, pace)]);
    }

    /** A recording's inputs: a list by seat for each turn. `flags` may load its game. */
    turnsOf(file, flags = []) {
        const exported = this.run([...flags, "export", file, "--format", "jsonl"]);
        const lines = exported.trim().split("\n");
        return lines.map((line) => JSON.parse(line).inputs).filter(Boolean);
    }

    verify(file) {
        return JSON.parse(this.run(["verify", "--json", file]));
    }

    start(args) {
        const child = spawn(KARST, args, this.options);
        this.children.push(child);
        return child;
    }

    /** Starts a command with --web, and gives its URL. */
    async serve(args) {
        const child = this.start([...args, "--web"]);
        let complaints = "";
        child.stderr.on("data", (bytes) => (complaints += bytes));
        const closed = once(child, "close");
        const stop = async () => {
            child.kill("SIGINT");
            assert.equal((await closed)[0], 0, complaints);
        };
        for await (const url of createInterface(child.stdout)) return { url, stop, child };
        await closed;
        assert.fail(complaints);
    }
}

let browser;
after(() => browser?.close());

/** Opening a window costs more than most tests do, so each device has one that is used again. */
const windows = new Map();

async function windowFor(device) {
    if (windows.has(device)) return windows.get(device);
    browser ??= await launch();
    const page = await browser.newPage(device);
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => page.errors.push(error.stack));
    page.on("console", (message) => {
        if (["error", "warning"].includes(message.type())) page.errors.push(message.text());
    });
    page.on("request", (request) => {
        if (!request.url().startsWith(page.home)) page.errors.push(request.url());
    });
    windows.set(device, page);
    return page;
}

/** Opens a page. The test fails if it logs an error or asks for anything outside its own URL. */
export async function visit(t, url, { device = DESKTOP, moving = false, music = false } = {}) {
    const page = await windowFor(device);
    Object.assign(page, {
        errors: [],
        isTouched: device.hasTouch,
        tappedMs: 0,
        home: url.split("?")[0],
    });
    const prefs = { name: "karst", value: `remaster.${Number(music)}.1`, url: "http://127.0.0.1" };
    await page.context().addCookies([prefs]);
    await page.emulateMedia({ reducedMotion: moving ? "no-preference" : "reduce" });
    t.pages.add(page);
    await page.goto(url);
    return page;
}

/** A test whose `t` has a home for karst, and whose pages must end with no errors. */
export function webTest(name, body) {
    test(name, { timeout: 180_000 }, async (context) => {
        const t = { home: new Home(), pages: new Set() };
        context.after(async () => {
            for (const page of t.pages) await page.goto("about:blank");
            t.home.close();
        });
        await body(t);
        for (const page of t.pages) assert.deepEqual(page.errors, []);
    });
}

/** Forgets the errors that a test has caused on purpose. */
export function forgive(page, pattern) {
    page.errors = page.errors.filter((error) => !pattern.test(error));
}

/** Serves a command, and opens its page. */
export async function open(t, args, { query = "", ...options } = {}) {
    const served = await t.home.serve(args);
    return { ...served, home: t.home, page: await visit(t, served.url + query, options) };
}

export function inputsOn(page) {
    return page.locator(".paper .input").allTextContents();
}

/** Waits until the page has shown what came of all that it has sent. */
export function settled(page) {
    return page.waitForFunction(() => !document.body.matches(".sending"), null, { polling: 5 });
}

export function key(page, name) {
    return page.getByRole("button", { name, exact: true });
}

/** Waits until the transcript has echoed so many inputs. */
export function played(page, count) {
    return page.waitForFunction(
        (n) => document.querySelectorAll(".paper .input").length >= n,
        count,
        { polling: 10 },
    );
}

/**
 * A tap, or on a desktop a click, that the page takes to come so long after the last. It is stamped
 * with that time, so that no test has to wait for it.
 */
export async function tapAt(page, { x, y }, gapMs = 2000) {
    page.input ??= await page.context().newCDPSession(page);
    page.tappedMs =
        gapMs < 2000 ? page.tappedMs + gapMs : Math.max(page.tappedMs, Date.now()) + gapMs;
    const timestamp = page.tappedMs / 1000;
    if (page.isTouched) {
        for (const [type, touchPoints] of [
            ["touchStart", [{ x, y }]],
            ["touchEnd", []],
        ])
            await page.input.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
        return;
    }
    for (const type of ["mousePressed", "mouseReleased"]) {
        const click = { type, x, y, button: "left", clickCount: 1, timestamp };
        await page.input.send("Input.dispatchMouseEvent", click);
    }
}

export async function middleOf(target) {
    await target.and(target.page().locator(":not(:disabled)")).scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
}

export async function tap(target) {
    await tapAt(target.page(), await middleOf(target));
}

export async function type(page, line) {
    await page.keyboard.type(line[0]);
    await page.keyboard.insertText(line.slice(1));
    await page.keyboard.press("Enter");
}

/** Fails if a control is under 44 px either way or off the side, or any text is under 12 px. */
export async function assertFitsFingers(page) {
    const faults = await page.locator("body :visible:not(svg *, .unseen *)").evaluateAll((all) =>
        all.flatMap((each) => {
            const { width, height, right } = each.getBoundingClientRect();
            const hasText = [...each.childNodes].some((node) => node.data?.trim());
            const isSmall = each.matches("button, input, select")
                ? Math.min(width, height) < 43.9 || right > innerWidth
                : hasText && parseFloat(getComputedStyle(each).fontSize) < 12;
            return isSmall ? each.outerHTML : [];
        }),
    );
    assert.deepEqual(faults, []);
}

/** Holds some buttons of a faked gamepad, and its stick, for a few frames and then lets go. */
export function pushGamepad(page, held, axes = [0, 0]) {
    return page.evaluate(
        async ([held, axes]) => {
            const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: held.includes(i) }));
            for (const pads of [[{ buttons, axes }], []]) {
                navigator.getGamepads = () => pads;
                dispatchEvent(new Event("gamepadconnected"));
                for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
            }
        },
        [held, axes],
    );
}
