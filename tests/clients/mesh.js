// The makers' own clients against the emulated mesh nodes. Each completes its handshake, and then
// stands in for karst's driver: it carries the frames of a karst on TCP to and from its node, so
// that this karst meets another that drives a second node itself.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Readable, Writable } from "node:stream";
import { describe, test } from "node:test";
import { Constants, TCPConnection } from "@liamcottle/meshcore.js";
import { MeshDevice, Protobuf, Types, Utils } from "@meshtastic/core";

const KARST = join(resolve(process.env.KARST_BUILD ?? "build"), "karst");
const GREETING = "karst link 1\n";

// Meshtastic's client waits a minute for each packet's acknowledgement, and none is asked for.
const startTimer = setTimeout;
globalThis.setTimeout = (...args) => startTimer(...args).unref();

/** Runs karst until the test ends. `says` waits for it to print a match, and gives that. */
function karst(context, ...args) {
    const home = mkdtempSync(join(tmpdir(), "karst-clients-"));
    const child = spawn(KARST, args, { cwd: home, env: { HOME: home, KARST_PASSPHRASE: "p" } });
    let printed = "";
    for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
            printed += text;
            child.emit("printed");
        });
    }
    context.after(async () => {
        if (child.kill("SIGKILL")) await once(child, "exit");
        rmSync(home, { recursive: true, force: true });
    });
    return {
        type: (line) => child.stdin.write(`${line}\n`),
        async says(pattern) {
            while (!pattern.test(printed)) await once(child, "printed");
            return printed.match(pattern);
        },
    };
}

function dial(context, port) {
    const socket = connect(Number(port), "127.0.0.1");
    context.after(() => socket.destroy());
    return socket;
}

/** Two nodes on TCP: the port of the first, and the flags that join the second. */
async function startAir(context, ...flags) {
    const air = karst(context, "air", "--tcp", "--nodes", "2", "--band", "us915", ...flags);
    const [, port, joining] = await air.says(/:(\d+) .*\n.* party (.*) --nick/);
    return { port, joining: joining.split(" ") };
}

/** Bo drives the second node. Ana's frames go through `send`, and come from `onFrame`. */
async function assertTheyTalk(context, joining, send, onFrame) {
    const bo = karst(context, "party", ...joining, "--nick", "bo");
    await bo.says(/You are bo/);
    const ana = karst(context, "party", "--listen", "127.0.0.1:0", "--nick", "ana");
    const link = dial(context, (await ana.says(/Listening on 127.0.0.1:(\d+)/))[1]);
    link.on("error", () => link.destroy());
    link.write(GREETING);
    let bytes = Buffer.alloc(0);
    let at = GREETING.length;
    link.on("data", (more) => {
        bytes = Buffer.concat([bytes, more]);
        for (; at + bytes[at] < bytes.length; at += 1 + bytes[at])
            if (bytes[at] > 0) send(bytes.subarray(at + 1, at + 1 + bytes[at]));
    });
    onFrame((frame) => link.write(Buffer.from([frame.length, ...frame])));

    await Promise.all([ana.says(/bo is here/), bo.says(/ana is here/)]);
    ana.type("from the client");
    bo.type("from the driver");
    await Promise.all([bo.says(/<ana> from the client/), ana.says(/<bo> from the driver/)]);
}

async function meshtastic(context) {
    const flags = ["--module", "meshtastic", "--preset", "ShortTurbo", "--firmware", "2.8"];
    const { port, joining } = await startAir(context, ...flags, "--quirk", "node-list=40");
    const socket = dial(context, port);
    const toNode = Utils.toDeviceStream();
    const ignore = () => {};
    toNode.readable.pipeTo(Writable.toWeb(socket)).catch(ignore);
    const fromNode = Utils.fromDeviceStream();
    Readable.toWeb(socket).pipeTo(fromNode.writable, { preventAbort: true }).catch(ignore);
    const device = new MeshDevice({ toDevice: toNode.writable, fromDevice: fromNode.readable });
    device.log.settings.type = "hidden";

    const seen = (event) => {
        const values = [];
        device.events[event].subscribe((value) => values.push(value));
        return values;
    };
    const [configs, channels, nodes, packets] = [
        "onConfigPacket",
        "onChannelPacket",
        "onNodeInfoPacket",
        "onMeshPacket",
    ].map(seen);
    device.configure().catch(ignore);
    await new Promise((done) =>
        device.events.onDeviceStatus.subscribe(
            (status) => status === Types.DeviceStatusEnum.DeviceConfigured && done(),
        ),
    );
    const config = (kind) => configs.find((c) => c.payloadVariant.case === kind).payloadVariant;
    const { region, modemPreset, txEnabled } = config("lora").value;
    assert.equal(Protobuf.Config.Config_LoRaConfig_RegionCode[region], "US");
    assert.equal(Protobuf.Config.Config_LoRaConfig_ModemPreset[modemPreset], "SHORT_TURBO");
    assert.ok(txEnabled);
    assert.equal(config("network").value.wifiPsk, "secret-wifi-password");
    assert.equal(channels[1].settings.name, "karst");
    assert.equal(nodes.length, 41);

    const PRIVATE = Protobuf.Portnums.PortNum.PRIVATE_APP;
    await assertTheyTalk(
        context,
        joining,
        (frame) => device.sendPacket(frame, PRIVATE, "broadcast", 1, false, false).catch(ignore),
        (take) => device.events.onPrivatePacket.subscribe(({ data }) => take(data)),
    );
    assert.ok(packets.length > 0);
    for (const { to, channel, hopLimit, payloadVariant } of packets)
        assert.deepEqual(
            [to, channel, hopLimit, payloadVariant.value.portnum],
            [0xffffffff, 1, 0, PRIVATE],
        );
}

async function meshcore(context) {
    const { port, joining } = await startAir(context, "--module", "meshcore", "--bw", "500");
    const client = new TCPConnection("127.0.0.1", Number(port));
    const connected = new Promise((done) => client.once("connected", done));
    await client.connect();
    context.after(() => client.close());
    await connected;
    const { radioFreq, radioBw, radioSf, radioCr, txPower } = await client.getSelfInfo();
    assert.deepEqual([radioFreq, radioBw, radioSf, radioCr, txPower], [910525, 500000, 7, 5, 20]);
    assert.equal((await client.deviceQuery(3)).firmwareVer, 13);

    await assertTheyTalk(
        context,
        joining,
        (frame) => client.sendCommandSendRawData([], frame),
        (take) => client.on(Constants.PushCodes.RawData, ({ payload }) => take(payload)),
    );
}

describe("the makers' clients", { concurrency: true, timeout: 120_000 }, () => {
    test("Meshtastic's shakes hands with the emulator and carries a party", meshtastic);
    test("MeshCore's shakes hands with the emulator and carries a party", meshcore);
});
