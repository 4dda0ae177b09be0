// The board behind nginx with https, and --web=lan from another machine's network.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DESKTOP, forgive, key, visit, webTest } from "../support.js";
import { startBoard } from "./board.js";

const PROXY = "https://127.0.0.1:8443/caves/";

function sh(home, command) {
    return execFileSync("sh", ["-ec", command], { ...home.options, stdio: "pipe" }).toString();
}

function startBeside(home, program, args) {
    const child = spawn(program, args, home.options);
    home.children.push(child);
    return child;
}

/** The location is the one that docs/board.md gives. */
function startNginx(home, board) {
    sh(
        home,
        `openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=karst-test \
        -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem`,
    );
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    writeFileSync(
        join(home.folder, "nginx.conf"),
        `daemon off; master_process off; pid nginx.pid; events {}
        http {
            access_log off;
            ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
            server {
                listen 127.0.0.1:8443 ssl;
                ssl_certificate cert.pem;
                ssl_certificate_key key.pem;
                location /caves/ {
                    proxy_pass ${board};
                    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
                }
            }
        }`,
    );
    startBeside(home, "nginx", ["-p", home.folder, "-c", "nginx.conf", "-e", "stderr"]);
    sh(home, `curl -fsS --cacert cert.pem --retry 20 --retry-connrefused --retry-delay 1 ${PROXY}`);
}

webTest("a board works behind nginx, with https and under a path", async (t) => {
    const { home } = t;
    startNginx(home, await startBoard(home, ["--proxied", "--rate", "10"]));
    home.run(["play", "--nick", "ana", "-o", "a.karst"], ["climb"]);
    assert.throws(() => home.run(["post", "a.karst", "--board", PROXY]), /certificate/);

    home.options.env.CURL_CA_BUNDLE = "cert.pem";
    const posted = home.run(["post", "--board", PROXY]);
    assert.match(posted, /ana is number 1/);
    const [, replay] = /Its replay: (\S+)/.exec(posted);
    assert.equal(replay, `${PROXY}games/${home.verify("a.karst").digest}`);

    const page = await visit(t, PROXY, { device: { ...DESKTOP, ignoreHTTPSErrors: true } });
    await page.getByRole("link", { name: /ana/ }).click();
    await key(page, "Last turn").click();
    await page.locator(".paper").getByText("into the daylight").waitFor();
    await page.goto(`${PROXY}games/none`);
    await page.getByRole("link", { name: "Back to the scores" }).click();
    await page.waitForURL(PROXY);
    forgive(page, /404/);

    const statusFrom = (address) =>
        sh(
            home,
            `curl -s -o /dev/null -w '%{http_code}' --cacert cert.pem --interface ${address} ${replay}`,
        );
    assert.equal(Array.from({ length: 12 }, () => statusFrom("127.0.0.2")).at(-1), "429");
    assert.equal(statusFrom("127.0.0.3"), "200");
});

webTest("--web=lan is played from a second network namespace, and --web is not", async (t) => {
    const { home } = t;
    const phone = startBeside(home, "unshare", ["--net", "sh", "-c", "echo; exec sleep 600"]);
    await once(phone.stdout, "data");
    const there = (command) => sh(home, `nsenter --net --target ${phone.pid} ${command}`);
    sh(
        home,
        `ip link add name house type veth peer name phone netns ${phone.pid}
        ip address add 192.168.73.1/24 dev house
        ip link set house up`,
    );
    there("ip address add 192.168.73.2/24 dev phone");
    there("ip link set phone up");
    sh(home, "until ip link show house | grep -q 'state UP'; do sleep 0.1; done");

    const game = home.start(["play", "--seed", "3", "--web=lan", "-o", "a.karst"]);
    const [url] = await once(createInterface(game.stdout), "line");
    assert.equal(new URL(url).hostname, "192.168.73.1");
    assert.match(there(`curl -fsS ${url}`), /<title>karst/);
    const { ticket } = JSON.parse(there(`curl -fsS ${url}state`));
    const move = JSON.stringify({ ticket, line: "20" });
    const headers = `-H 'Content-Type: application/json' -H 'Origin: ${new URL(url).origin}'`;
    there(`curl -fsS ${headers} -d '${move}' ${url}line`);
    assert.match(there(`curl -fsS ${url}state`), /Room 20\./);
    assert.equal(home.verify("a.karst").turns, 1);

    const local = new URL((await home.serve(["play"])).url);
    local.hostname = "192.168.73.1";
    assert.throws(() => there(`curl -fsS ${local}`), /connect/);
});
