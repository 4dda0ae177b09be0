// What ui/json.c gives this page.

type Sprite = [shape: number, colour: string];

interface Art {
    shapes: string[][];
    square_key: number;
    legend: Item[];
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
    /** Whose view it is. */
    seat: number;
    room: number;
    depth: number;
    turns_left: number;
    choosing: boolean;
    ground: string[];
    things: (Item & Point)[];
    players: Actor[];
    monsters: Actor[];
    /** The effects of the legend's first entries, the monsters, under this game's settings. */
    figures: string[];
}
