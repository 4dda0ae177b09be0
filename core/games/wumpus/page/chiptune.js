// The tune of the 1973 skin.
const { noise, pitchOf, score, tone } = karst;

/** In A minor, eight steps to the bar. */
const CHIP_LEAD = score(`A4 . C5 E5 . D5 C5 B4 | A4 . E4 . A4 B4 C5 . | F4 . A4 C5 . B4 A4 F4 |
    E4 . G#4 . B4 . . . | D5 . F5 D5 . C5 B4 A4 | C5 . E5 C5 . B4 A4 E4 | F4 A4 D5 C5 B4 . G#4 B4 |
    A4 . . E4 A3 . . .`);
const CHIP_BASS = score("A2 A2 F2 E2 D2 A2 E2 A2");

/** @type {Tune} */
export const CHIPTUNE = {
    stepS: 0.24,
    play(out, step, at) {
        const lead = CHIP_LEAD[step % CHIP_LEAD.length];
        const bass = CHIP_BASS[Math.floor(step / 8) % CHIP_BASS.length] + 12 * (step % 2);
        if (lead) tone(out, { at, hz: pitchOf(lead), length: 0.6, level: 0.05, wave: "square" });
        tone(out, {
            at,
            hz: pitchOf(bass),
            length: 0.2,
            level: 0.07,
            wave: "triangle",
            steady: true,
        });
        if (step % 4 === 2) noise(out, { at, hz: 7000, length: 0.05, level: 0.06 });
    },
};
