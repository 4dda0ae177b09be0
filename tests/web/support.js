// Runs the real karst, and a real Chromium against it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const KARST = resolve(process.env.KARST_BUILD ?? "build", "karst");
export const DESKTOP = { viewport: { width: 1100, height: 700 } };
export const PHONE = { viewport: { width: 320, height: 560 }, hasTouch: true, isMobile: true };

export function launch() {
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

/** An empty home in which to run karst, until the test `t` ends. */
export class Home {
    constructor(t) {
        this.t = t;
        this.folder = mkdtempSync(join(tmpdir(), "karst-web-"));
        this.options = { cwd: this.folder, env: { HOME: this.folder, PATH: process.env.PATH } };
        this.children = [];
        t.after(() => {
            for (const child of this.children) child.kill("SIGKILL");
            rmSync(this.folder, { recursive: true, force: true });
        });
    }

    run(args, lines = []) {
        const input = lines.map((line) => `${line}\n`).join("");
        return execFileSync(KARST, args, { ...this.options, input, stdio: "pipe" }).toString();
    }

    verify(file) {
        return JSON.parse(this.run(["verify", "--json", file]));
    }

    /** Starts a command with --web, and gives its URL. */
    async serve(args) {
        const child = spawn(KARST, [...args, "--web"], this.options);
        this.children.push(child);
        let complaints = "";
        child.stderr.on("data", (bytes) => (complaints += bytes));
        const closed = once(child, "close");
        const stop = async () => {
            child.kill("SIGINT");
            assert.equal((await closed)[0], 0, complaints);
        };
        for await (const url of createInterface(child.stdout)) return { url, stop };
        await closed;
        assert.fail(complaints);
    }
}

/** Opens a page. The test fails if it logs an error or asks for anything outside its own URL. */
export async function visit(t, browser, url, options = DESKTOP, prepare = () => {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.stack));
    page.on("console", (message) => {
        if (["error", "warning"].includes(message.type())) page.errors.push(message.text());
    });
    page.on("request", (request) => {
        if (!request.url().startsWith(url.split("?")[0])) page.errors.push(request.url());
    });
    t.after(async () => {
        const errors = [...page.errors];
        await context.close();
        assert.deepEqual(errors, []);
    });
    await prepare(page);
    await page.goto(url);
    return page;
}

export function key(page, name) {
    return page.getByRole("button", { name, exact: true });
}

/** Waits until the transcript has echoed so many inputs. */
export function played(page, count) {
    return page.waitForFunction(
        (n) => document.querySelectorAll(".paper .input").length >= n,
        count,
    );
}

export async function type(page, line) {
    await page.keyboard.type(line);
    await page.keyboard.press("Enter");
}
