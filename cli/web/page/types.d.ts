// The JSON of web_screen.c, party_json.c and setup_form.c. The rest is in
// replay/view/page_model.d.ts.

interface Member {
    name: string;
    is_self: boolean;
    playing: boolean;
    awaited: boolean;
    doing: string;
    is_missing: boolean;
    may_be_dropped: boolean;
    silent_s: number | null;
    rssi_dbm: number | null;
}

interface Party {
    members: Member[];
    may: Record<"call" | "call_off" | "join" | "stay" | "begin" | "leave", boolean>;
    games: { name: string; title: string }[];
    status: string;
    link: string;
    airtime_allowed_ms: number;
    airtime_left_ms: number;
    is_world: boolean;
    /** Its number, if this page may go to another; or 0. */
    world: number;
}

interface SetupForm {
    game: Game;
    poster: { canvas: Canvas; bitmaps: Bitmap[] } | null;
    presets: { name: string; help: string | null; instructions: string }[];
    people: string[];
    bots: string[];
    min_people: number;
    max_people: number;
}

interface Leaderboard {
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
    bitmaps: Bitmap[];
    erasures: number;
    hand_over: string | null;
    game: Game | null;
    scene: Scene | null;
    /** In a lobby: how the last game ended. */
    last: { game: Game; scene: Scene } | null;
    party: Party | null;
    welcome: { name: string; haul: string } | null;
    commands: string | null;
    standings: Standings | null;
    board: Leaderboard[] | null;
    /** Why the game just played is not on the board. */
    unranked: string | null;
    offer: SetupForm | null;
    closed: boolean;
    failure: string | null;
}

/** How the page stands with karst. The last two are only in real time. */
type Link = "up" | "lost" | "closed" | "full" | "elsewhere";
