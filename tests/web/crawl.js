// Crawl, whose picture fills the screen: one game by keys in tmux, by the same keys here, and by taps.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
    BUILD,
    PHONE,
    assertFitsFingers,
    key,
    open,
    settled,
    tap,
    tapAt,
    type,
    visit,
    webTest,
} from "./support.js";

// Reading the scroll has so many caged monsters to tell of that it needs a --More--.
const LEVEL = `no wanderers
map lit
    <ABC..>
    =======
    MMMMMMM
end
item 500 gold at A
item scroll of dread at A
item cudgel at B
item hatchet at B
item felt hat for sale at C
shuffle caged = cave rat, cave cricket, olm, badger, knocker
repeat 5: monster pick caged at M
`;
const GAME = ["play", "crawl", "--seed", "1", "--set", "level=shop.level"];
// The l after the scroll is read, and the one that answers the question, must not be moves.
const KEYS = "2 l l , b l , l , y i Escape r Enter l Space Space Space Space l l l".split(" ");
const PLAYED = /^become poacher,move e,move e,pickup 2,move e,pickup 1,read .(,move e){3}$/;

function writeLevel({ folder }) {
    writeFileSync(join(folder, "shop.level"), LEVEL);
}

function picture(page, words) {
    return page.getByRole("img", { name: words });
}

async function playInTmux(home, file) {
    const options = { ...home.options, env: { ...home.options.env, LC_ALL: "C.UTF-8" } };
    const tmux = (...args) =>
        execFileSync(
            "tmux",
            ["-u", "-f", "/dev/null", "-S", "socket", ...args],
            options,
        ).toString();
    const shows = async (words) => {
        for (let tries = 0; !tmux("capture-pane", "-p").includes(words); tries++) {
            assert.ok(tries < 2000, `tmux never showed ${words}`);
            await pause(20);
        }
    };
    tmux("new-session", "-d", "-x", "80", "-y", "24", join(BUILD, "karst"), ...GAME, "-o", file);
    try {
        await shows("Who goes down?");
        for (const name of KEYS) {
            tmux("send-keys", name);
            if (name === "Escape") await shows("? help");
            if (name === "i") await shows("Your pack");
            if (name === "Enter") await shows("--More--");
        }
        await shows("You found the way");
    } finally {
        tmux("kill-server");
    }
}

async function playByKeys(t, file) {
    const { page, stop } = await open(t, [...GAME, "-o", file]);
    await picture(page, /Who goes down/).waitFor();
    for (const name of KEYS) {
        await page.keyboard.press(name);
        if (name === "Enter") await picture(page, /--More--/).waitFor();
    }
    await key(page, "Play again").waitFor();
    await stop();
}

async function playByTaps(t, file) {
    const { page, stop } = await open(t, [...GAME, "-o", file], { device: PHONE });
    const press = async (name) => {
        await tap(page.getByRole("button", { name }).first());
        await settled(page);
    };
    const tapEast = async () => {
        const hero = await page.locator(".stage text[font-size]", { hasText: "@" }).boundingBox();
        await tapAt(page, { x: hero.x + hero.width / 2 + 23, y: hero.y + hero.height / 2 });
        await settled(page);
    };
    await page.waitForFunction(() => document.querySelector(".stage .canvas")?.offsetHeight > 400);
    await press("The poacher");
    await assertFitsFingers(page);
    await tapEast();
    await tapEast();
    await press("Take");
    await assertFitsFingers(page);
    await tap(page.locator('.canvas [data-key="98"]'));
    await settled(page);
    for (const name of [/^east/, "Take", /^Yes/, "Pack"]) await press(name);
    while (!(await page.getByRole("button", { name: "scroll" }).count())) await press("Page on");
    for (const name of ["scroll", /^Read$/]) await press(name);
    assert.equal(await picture(page, /--More--/).count(), 1);
    while (await key(page, "Read on").count()) await press("Read on");
    for (const name of [/^east/, /^east/, /^east/]) await press(name);
    await key(page, "Play again").waitFor();
    await stop();
}

webTest("Crawl is the same game by keys in tmux, by the same keys here, and by taps", async (t) => {
    const { home } = t;
    writeLevel(home);
    await playInTmux(home, "tmux.karst");
    assert.match(home.turnsOf("tmux.karst").join(), PLAYED);
    await playByKeys(t, "keys.karst");
    await playByTaps(t, "taps.karst");
    const { digest } = home.verify("tmux.karst");
    assert.equal(home.verify("keys.karst").digest, digest);
    assert.equal(home.verify("taps.karst").digest, digest);
});

webTest(
    "a picture that fills the page fits it, and has karst's line, notices and help",
    async (t) => {
        writeLevel(t.home);
        const { page } = await open(t, [...GAME, "--set", "role=warden"]);
        await picture(page, /Health/).waitFor();
        await page.setViewportSize({ width: 1500, height: 700 });
        await picture(page, /In sight/).waitFor();
        await page.setViewportSize({ width: 1100, height: 700 });
        await picture(page, /In sight/).waitFor({ state: "hidden" });

        await type(page, "/frob");
        await page.locator(".notices").getByText("There is no command").waitFor();
        await page.keyboard.press("Numpad6");
        await picture(page, /Gold 500/).waitFor();
        assert.ok(await page.locator(".notices").isHidden());
        await page.keyboard.press("Control+d");
        await picture(page, /Kick which way/).waitFor();
        await page.keyboard.press("?");
        await page.getByRole("dialog").getByText("save and leave").waitFor();
        await key(page, "Close").click();
        for (const name of ["Escape", "S", "y"]) await page.keyboard.press(name);
        await page.getByText("The game is saved in").waitFor();
    },
);

webTest("each frame of an exported Crawl is whole, on a desktop and a phone", async (t) => {
    const { home } = t;
    writeLevel(home);
    home.run([...GAME, "-o", "game.karst"], ["move e", "move e", "move e"]);
    home.run(["export", "game.karst", "-o", "game.html"]);
    const url = `${pathToFileURL(join(home.folder, "game.html")).href}?at=3`;
    let page = await visit(t, url);
    await picture(page, /For sale.*┌ ?─+ ?┐.*@.*Gold 500.*Depth 1/).waitFor();
    page = await visit(t, url, { device: PHONE });
    await picture(page, /For sale.*@.*\$ ?500.*Depth 1/).waitFor();
});
