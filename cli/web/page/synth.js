// The two things that all of the page's sounds are made of: a tone, and a burst of noise.

const EDGE_S = 0.004;

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} last of the nodes that the source feeds
 * @param {AudioParam} pitch
 * @param {AudioNode} out
 * @param {Sound} sound
 */
function voice(source, last, pitch, out, { at, length, level, hz, toHz, attack = EDGE_S, steady }) {
    pitch.setValueAtTime(hz, at);
    if (toHz) pitch.exponentialRampToValueAtTime(toHz, at + length);
    const envelope = new GainNode(out.context, { gain: 0 });
    envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(level, at + attack);
    if (steady) envelope.gain.setValueAtTime(level, at + length - EDGE_S);
    envelope.gain.exponentialRampToValueAtTime(level / 200, at + length);
    last.connect(envelope).connect(out);
    source.onended = () => envelope.disconnect();
    source.start(at);
    source.stop(at + length);
}

/**
 * @param {AudioNode} out
 * @param {Sound} sound
 */
export function tone(out, sound) {
    const oscillator = new OscillatorNode(out.context, { type: sound.wave ?? "sine" });
    voice(oscillator, oscillator, oscillator.frequency, out, sound);
    return oscillator;
}

/** @type {Karst["noise"]} */
export function noise(out, sound) {
    const { context } = out;
    let buffer = noises.get(context);
    if (!buffer) {
        buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
        buffer.copyToChannel(
            Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
            0,
        );
        noises.set(context, buffer);
    }
    const source = new AudioBufferSourceNode(context, { buffer, loop: true });
    const band = new BiquadFilterNode(context, { type: "bandpass", Q: 1.5 });
    voice(source, source.connect(band), band.frequency, out, sound);
}

/** @param {number} note a MIDI number, in which 69 is the A of 440 Hz */
export function pitchOf(note) {
    return 440 * 2 ** ((note - 69) / 12);
}
