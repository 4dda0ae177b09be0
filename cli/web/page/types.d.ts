// The JSON of screen.c and setup_form.c. The rest is in replay/view/page_model.d.ts.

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
    games: { name: string; title: string }[];
    status: string;
    link: string;
    airtime_allowed_ms: number;
    airtime_left_ms: number;
}

interface SetupForm {
    game: Game;
    presets: { name: string; help: string | null }[];
    people: string[];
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
    party: Party | null;
    standings: Standings | null;
    board: Leaderboard[] | null;
    offer: SetupForm | null;
    closed: boolean;
}
