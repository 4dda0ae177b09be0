// The JSON that this folder makes for the web page. What a game's script sees of it is in
// core/karst_page.d.ts.

// ---- page_model.c --------------------------------------------------------------------------------

interface Line {
    kind: "story" | "input" | "chat" | "secret" | "notice" | "refusal";
    text: string;
}

type Entry = Line | { kind: "event"; event: GameEvent } | { kind: "begin" };

interface Standings {
    columns: string[];
    rows: { place: number; name: string; scores: number[]; note: string; latest?: boolean }[];
}

// ---- canvas_json.c -------------------------------------------------------------------------------

type Box = [x: number, y: number, width: number, height: number];

/** A colour is an ink's: 0 for none, a named one from 1 to 6, or 1 << 24 and then 0xRRGGBB. */
interface Canvas {
    width: number;
    height: number;
    runs: [box: Box, text: string, colour: number, style: number, paper: number][];
    sprites: [box: Box, bitmap: number, id: number][];
    buttons: [box: Box, key: number, label: string, grid?: Grid][];
}

type Grid = [stride: number, across: number, down: number];

interface Drawing {
    main: Canvas;
    panel: Canvas;
    viewport: Viewport | null;
    music: string | null;
    sounds: [name: string, id: number][];
    caption: string;
    hints: string;
}

// ---- viewport_json.c -----------------------------------------------------------------------------

/** A list of these is sent as signed varints, in this order, in base64. */
interface Figure {
    bitmap: number;
    layer: number;
    x: number;
    y: number;
    left: number;
    top: number;
    width: number;
    height: number;
    id: number;
}

type Label = [
    kind: number,
    isFixed: boolean,
    x: number,
    y: number,
    top: number,
    colour: number,
    id: number,
    text: string,
];

interface Viewport {
    scale: number;
    shown: Box;
    taps: [key: number, ...Grid];
    /** The scenery, as a list of figures for each patch of it. */
    patches: string[];
    /** Those that have an id. */
    figures: string;
    labels: Label[];
    buttons: [box: Box, key: number, label: string][];
}

// ---- bitmap_table.c ------------------------------------------------------------------------------

interface Bitmap {
    number: number;
    width: number;
    frames: number;
    /** Each is 0xRRGGBB, with 1 << 25 if it is translucent; or -1 if it is clear. */
    colours: number[];
    /** In base64, a byte for each: its index in `colours`. */
    pixels: string;
}

// ---- replay_frames.c -----------------------------------------------------------------------------

interface Frame {
    log: Entry[];
    picture: unknown;
    /** Of a picture that fills the screen. Both are then abridged: see canvas_json.h. */
    narrow_picture?: unknown;
    /** "hidden" in a game with secrets that are not revealed. */
    hash: string;
    /** It is left out whenever the seed is, unless all is revealed. The counts are of the whole. */
    details?: { changed: string[]; changes: number; dice: string[]; draws: number };
}

/** A frame for every `stride` turns, from turn `first` on. */
interface Clip {
    first: number;
    stride: number;
    frames: Frame[];
    bitmaps: Bitmap[];
}

interface Recording {
    file: string | null;
    game: Game;
    has_secrets: boolean;
    turns: number;
    outcome: string | null;
    seed: string | null;
    trouble: string | null;
}

interface Difference {
    turn: number;
    cause: string | null;
    fields: { path: string; a: number | string | null; b: number | string | null }[];
}

interface Replay {
    at: number;
    is_served: boolean;
    difference: Difference | null;
    findings?: Findings;
    recordings: Recording[];
    clips: Clip[];
}

// ---- findings.c ----------------------------------------------------------------------------------

/** A paragraph, and a table under it unless there are no rows. */
interface FindingsSection {
    text: string;
    columns: string[];
    rows: { name: string; values: string[]; marked: boolean }[];
}

interface ComparedFile {
    /** Its seat and player, if it is from a party. */
    name: string | null;
    at_fault: boolean;
    facts: string[];
}

interface Findings {
    verdict: string;
    /** False if any difference is with a machine whose recording is not on the page. */
    files_differ: boolean;
    files: ComparedFile[];
    sections: FindingsSection[];
}
