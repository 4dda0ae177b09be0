// Measures Quest's page for tests/bench/quest_page.c, and writes the figures to page.json.
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, open, webTest } from "../support.js";
import { label, meet } from "../worlds.js";

const figures = {};

function report(name, samples, share = 0.5) {
    figures[name] = samples.sort((a, b) => a - b)[Math.floor(samples.length * share)];
    writeFileSync("page.json", `${JSON.stringify(figures)}\n`);
}

// The camera follows one's own figure, so when that moves, the name of another who stands does.
webTest("from a key to the frame in which a guest's own figure has moved", async (t) => {
    const { bo } = await meet(t, DESKTOP);
    await label(bo.page, "ana").evaluate((text) => {
        let pressedMs = null;
        window.waits = [];
        addEventListener("keydown", ({ timeStamp }) => (pressedMs = timeStamp), { capture: true });
        new MutationObserver(() => {
            if (pressedMs !== null) window.waits.push(performance.now() - pressedMs);
            pressedMs = null;
        }).observe(text.parentElement, { attributes: true });
    });
    for (let press = 0; press < 40; press++) {
        await sleep(400 + 50 * Math.random());
        await bo.page.keyboard.press(press % 2 ? "ArrowUp" : "ArrowDown", { delay: 60 });
    }
    report("key_ms", await bo.page.evaluate(() => window.waits));
});

// Eight bots fight and run about the shore. A frame is counted with all the script since the last.
webTest("the script that a busy frame takes", async (t) => {
    const { page } = await open(
        t,
        ["play", "quest", "--players", "8", "--bot", "hero", "--seed", "1"],
        { moving: true },
    );
    await page.addInitScript(() => {
        let [spentMs, hasPicture] = [0, false];
        const timed = (work, ...given) => {
            const beganMs = performance.now();
            work(...given);
            spentMs += performance.now() - beganMs;
        };
        const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
        Object.defineProperty(WebSocket.prototype, "onmessage", {
            set(take) {
                set.call(this, (event) => {
                    hasPicture = true;
                    timed(take, event);
                });
            },
        });
        const request = window.requestAnimationFrame;
        window.costs = [];
        window.requestAnimationFrame = (draw) =>
            request((now) => {
                timed(draw, now);
                if (hasPicture) window.costs.push(spentMs);
                [spentMs, hasPicture] = [0, false];
            });
    });
    await page.reload();
    await sleep(25_000);
    const costs = await page.evaluate(() => window.costs.slice(40));
    report("frame_ms", costs);
    report("slow_frame_ms", costs, 0.95);
});
