// What ui/json.c gives this page.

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
