// The JSON that karst gives the page, and the few shapes that the page's files share.

// ---- scribe.c ------------------------------------------------------------------------------------

interface Game {
    name: string;
    title: string;
    rules: string | null;
    settings: Record<string, number | boolean | string>;
    players: string[];
    instructions: string;
    art: Art | null;
}

interface GameEvent {
    kind: string;
    seat: number | null;
    args: number[];
}

interface Line {
    kind: "story" | "input" | "chat" | "secret" | "notice" | "refusal";
    text: string;
}

type Entry = Line | { kind: "event"; event: GameEvent } | { kind: "begin" };

interface Standings {
    columns: string[];
    rows: { place: number; name: string; scores: number[]; note: string; latest?: boolean }[];
}

// ---- wumpus.c ------------------------------------------------------------------------------------

type Hazard = "wumpus" | "pit" | "bats";

interface ChartRoom {
    number: number;
    exits: number[];
    visited: boolean;
    suspects: Hazard[];
    known: Hazard[];
}

interface Chart {
    seat: number;
    cave: number;
    room: number;
    arrows: number;
    ending: string | null;
    felt: Hazard[];
    flight: number[];
    rooms: ChartRoom[];
}

interface HuntPicture {
    chart: Chart;
    revealed: Chart | null;
    kills: number;
}

// ---- delve.c -------------------------------------------------------------------------------------

type Sprite = [shape: number, colour: string];

interface Art {
    shapes: string[][];
    wall: Sprite;
    rubble: Sprite;
}

interface Item {
    name: string;
    sprite: Sprite;
    effect?: string;
    tier?: string;
}

interface Actor extends Point {
    species: string;
    present: boolean;
    hp: number;
    max_hp: number;
    coin: number;
    reach: number;
    pack: Item[];
    sprite: Sprite;
}

interface DelvePicture {
    room: number;
    depth: number;
    turns_left: number;
    choosing: boolean;
    ground: string[];
    things: (Item & Point)[];
    players: Actor[];
    monsters: Actor[];
}

// ---- screen.c and offer.c ------------------------------------------------------------------------

interface Scene {
    turn: number;
    due: number[];
    seat: number | null;
    question: string | null;
    outcome: string | null;
    picture: HuntPicture | DelvePicture | null;
}

interface Member {
    name: string;
    is_self: boolean;
    playing: boolean;
    awaited: boolean;
    silent_s: number | null;
    rssi_dbm: number | null;
}

interface Party {
    members: Member[];
    status: string;
    link: string;
    airtime_allowed_ms: number;
    airtime_left_ms: number;
}

interface Offer {
    game: Game;
    presets: { name: string; help: string | null }[];
    people: string[];
    min_people: number;
    max_people: number;
}

interface Ladder {
    game: string;
    preset: string | null;
    columns: string[];
    rows: { place: number; name: string; scores: Record<string, number>; latest: boolean }[];
}

interface State {
    serial: number;
    ticket: number;
    logged: number;
    log: Entry[];
    game: Game | null;
    scene: Scene | null;
    party: Party | null;
    standings: Standings | null;
    board: Ladder[] | null;
    offer: Offer | null;
    closed: boolean;
}

// ---- reel.c and viewer.c -------------------------------------------------------------------------

interface Frame {
    log: Entry[];
    picture: Scene["picture"];
    hash: string;
}

/** Its frames are those of the turns that end with `last`. */
interface Side {
    file: string | null;
    game: Game;
    frames: Frame[];
    last: number;
    turns: number;
    outcome: string | null;
    seed: string | null;
    standings: Standings | null;
    trouble: string | null;
}

interface Parting {
    turn: number;
    cause: string | null;
    fields: { path: string; a: number | string | null; b: number | string | null }[];
}

interface Reel {
    at: number;
    paged: boolean;
    parting: Parting | null;
    sides: Side[];
}

// ---- The page ------------------------------------------------------------------------------------

interface Point {
    x: number;
    y: number;
}

type Direction = "n" | "s" | "e" | "w";

/** The parts of a pane that a game fills in. A button there plays the line in its data-line. */
interface Slots {
    stage: HTMLElement;
    facts: HTMLElement;
    keys: HTMLElement;
}

interface Renderer {
    /** `events` are those that have only just happened. */
    draw(scene: Scene, game: Game, events: GameEvent[]): void;
    /** The line that an arrow key or a stick stands for, in a game that has directions. */
    steer?(direction: Direction, attack: boolean): string;
    /** Takes back whatever is half done. */
    cancel?(): void;
}
