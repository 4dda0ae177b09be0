// A Bell 103 modem dials in, as heard down a telephone line.
import { tone } from "./synth.js";

const DIAL_TONE_HZ = [350, 440];
const RINGBACK_HZ = [440, 480];
const KEYPAD = {
    keys: "123456789*0#",
    rowsHz: [697, 770, 852, 941],
    columnsHz: [1209, 1336, 1477],
};
const NUMBER = "5550173";
const BAUD = 300;
const CALLER = { space: 1070, mark: 1270 };
const ANSWERER = { space: 2025, mark: 2225 };

/**
 * Only 300 to 3400 Hz gets through.
 * @param {AudioNode} out
 */
function telephoneLine(out) {
    const [input, ...rest] = [300, 300, 3400, 3400].map((frequency) => {
        const type = frequency < 1000 ? "highpass" : "lowpass";
        return new BiquadFilterNode(out.context, { type, frequency, Q: -3 });
    });
    [...rest, out].reduce((from, to) => from.connect(to), input);
    return input;
}

/**
 * Each character is a start bit, eight bits from the lowest, and a stop bit. The line idles at mark.
 * @param {OscillatorNode} carrier
 * @param {typeof CALLER} modem
 * @param {string} says
 * @param {number} at
 */
function transmit(carrier, { space, mark }, says, at) {
    const bits = [...says].flatMap((character) => {
        const data = Array.from({ length: 8 }, (_, i) => (character.charCodeAt(0) >> i) & 1);
        return [0, ...data, 1];
    });
    bits.forEach((bit, i) => carrier.frequency.setValueAtTime(bit ? mark : space, at + i / BAUD));
}

/**
 * Schedules the whole call.
 * @param {AudioNode} out
 * @param {number} start
 * @param {string} game the name that the caller asks for
 * @returns {[number, string][]} when each part begins, in seconds from the start; "" is the end
 */
export function dialIn(out, start, game) {
    const line = telephoneLine(out);
    /** @type {(hz: number, at: number, length: number) => OscillatorNode} */
    const hold = (hz, at, length) =>
        tone(line, { hz, at: start + at, length, level: 0.1, steady: true });

    for (const hz of DIAL_TONE_HZ) hold(hz, 0, 1);
    [...NUMBER].forEach((digit, i) => {
        const key = KEYPAD.keys.indexOf(digit);
        hold(KEYPAD.rowsHz[Math.floor(key / 3)], 1 + 0.16 * i, 0.1);
        hold(KEYPAD.columnsHz[key % 3], 1 + 0.16 * i, 0.1);
    });
    for (const hz of RINGBACK_HZ) hold(hz, 2.4, 1.5);
    transmit(
        hold(ANSWERER.mark, 4.2, 2.4),
        ANSWERER,
        "karst time-sharing\r\nready\r\n",
        start + 5.6,
    );
    transmit(hold(CALLER.mark, 5.1, 1.5), CALLER, `hello\rget ${game}\rrun\r`, start + 5.6);
    return [
        [0, "Dialling 555-0173"],
        [2.4, "Ringing"],
        [4.2, "Carrier"],
        [5.6, "Connected at 300 baud"],
        [6.6, ""],
    ];
}
