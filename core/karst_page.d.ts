// All that a game's script may use of the page. docs/web.md explains it.

interface Game {
    name: string;
    title: string;
    rules_version: number;
    /** Turns a second, or 0 for a game that is played by turns. */
    tick_hz: number;
    rules: string | null;
    settings: Record<string, number | boolean | string>;
    players: string[];
    instructions: string;
    /** The rest come from the game's struct karst_ui. `art` is what its art() wrote, or null. */
    art: unknown;
    skins: { name: string; is_printed: boolean }[];
    script_skin: string;
    /** "script", "canvas" or, for a game with no screen, "transcript". */
    shown_by: string;
    has_keys: boolean;
    fills_screen: boolean;
    control_keys: string;
    help: string;
    sounds: string | null;
}

interface GameEvent {
    kind: string;
    seat: number | null;
    args: number[];
}

interface Scene {
    turn: number;
    due: number[];
    /** The seat that is being asked for its input. */
    seat: number | null;
    question: string | null;
    /** What the game's confirm() asks of an input that is held back. The page puts it. */
    confirmation?: string | null;
    outcome: string | null;
    /** What the game's json() wrote; or, if it has no script, a Drawing for each skin. */
    picture: unknown;
}

interface Point {
    x: number;
    y: number;
}

type Direction = "n" | "s" | "e" | "w";

/**
 * The parts of a pane that a game fills in. An element there plays the line in its data-line, or
 * presses the key in its data-key. One with a handler of its own should have a data-act, since the
 * page tells from data attributes and labels when a control has changed under a finger.
 */
interface Slots {
    stage: HTMLElement;
    facts: HTMLElement;
    keys: HTMLElement;
}

interface Renderer {
    /** `events` are those that have only just happened. */
    draw(scene: Scene, game: Game, events: GameEvent[]): void;
    /** The line that a full stop, or Y on a gamepad, stands for. */
    restLine?: string;
    /** Takes back whatever is half done, as Esc is pressed or a line is begun. */
    cancel?(): void;
    /** The skin may have changed. */
    redraw?(): void;
    /** What the empty line says, if it should not ask for a move just now. */
    prompt?(): string | undefined;
}

type Effect = (out: AudioNode, at: number) => void;

interface Sound {
    /** Seconds: when it begins on the context's clock, how long it lasts, and how long it swells. */
    at: number;
    length: number;
    attack?: number;
    level: number;
    /** A tone's pitch or the middle of a noise's band, and where that has slid to by the end. */
    hz: number;
    toHz?: number;
    /** It holds its level, rather than dying away. */
    steady?: boolean;
    wave?: OscillatorType;
}

/** play() schedules one step of it, and the steps are `stepS` seconds apart. */
interface Tune {
    stepS: number;
    play(out: AudioNode, step: number, at: number): void;
}

interface GamePage {
    /** `play` sends a line, and is null in a replay. */
    Renderer: new (slots: Slots, game: Game, play: ((line: string) => void) | null) => Renderer;
    /** For the set-up form: a picture, and the word for the players. */
    poster?(game: Game): Element;
    playersWord?: string;
    /** What a lobby's button proposes, in place of the title. */
    proposal?: string;
    help?: [term: string, meaning: string][];
    /** What the pictures mean. It replaces a list of letters in the game's instructions. */
    legend?(game: Game): Element;
    sound?(event: GameEvent): Effect | undefined;
    /** In place of the page's own music. It is asked again whenever the skin changes. */
    tune?(): Tune | undefined;
}

/** Those that are false or missing are left out. A string becomes a text node, never markup. */
type Attributes = Record<string, string | number | boolean | null | undefined>;
type Child = Node | string | false | null | undefined;

interface Karst {
    register(name: string, page: GamePage): void;
    /** Whether the chosen skin is a printed one, which hides the stage and the facts. */
    isPrinted(): boolean;
    openDialog(title: string, ...body: Node[]): void;
    /** Has a screen reader say something. */
    announce(text: string): void;

    html<Tag extends keyof HTMLElementTagNameMap>(
        tag: Tag,
        attributes?: Attributes,
        ...children: Child[]
    ): HTMLElementTagNameMap[Tag];
    svg<Tag extends keyof SVGElementTagNameMap>(
        tag: Tag,
        attributes?: Attributes,
        ...children: Child[]
    ): SVGElementTagNameMap[Tag];
    button(attributes: Attributes, ...children: Child[]): HTMLButtonElement;
    /** Makes an element's children like these. It keeps what is the same, and the keyboard's place. */
    refill(container: HTMLElement, ...children: Child[]): void;
    /** The value of data-NAME on what an event hit, or on something around that. */
    hit(event: Event, name: string): string | null;
    /** "1 arrow", "2 arrows" */
    counted(count: number, noun: string): string;
    /** Numbers from 0 to 1 that are the same each time, for irregular shapes. */
    jitter(seed: number): () => number;

    /** Notes are MIDI numbers, and times are in seconds. */
    jingle(notes: number[], gap: number): Effect;
    patter(hz: number, count: number, gap: number): Effect;
    slide(hz: number, toHz: number, length: number): Effect;
    tone(out: AudioNode, sound: Sound): void;
    noise(out: AudioNode, sound: Sound): void;
    pitchOf(note: number): number;
    /** Reads notes such as "A4 . C5 G#4", with 0 for the rest that a dot stands for. */
    score(text: string): number[];
}

declare const karst: Karst;
