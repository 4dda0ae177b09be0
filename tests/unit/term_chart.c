/* The hunter's map: it is never wrong, and tells nothing that the transcript has not. */
#include <wchar.h>

#include "core/games/wumpus/state.h"
#include "core/games/wumpus/ui/map.h"
#include "replay/text/transcript.h"
#include "tests/support/games.h"

static void follow(struct chart *chart, const struct run *run)
{
    for (int i = 0; i < run->events->count; i++)
        if (run->events->list[i].audience)
            chart_on_event(chart, &run->events->list[i]);
}

/* Returns how many rooms are suspects. */
static int check_chart(const struct chart *chart, const struct wumpus *truth)
{
    int suspects = 0;
    for (int room = 1; room <= truth->rules.rooms; room++) {
        unsigned holds = truth->hazard[room] | (room == truth->wumpus ? SENSE_WUMPUS : 0);
        const struct chart_room *at = &chart->rooms[room];
        if (chart->ending != KARST_PLAYING) {
            assert_int_equal(at->known, holds);
            continue;
        }
        assert_int_equal(at->cleared & holds, 0);
        assert_int_equal(at->known & ~holds, 0);
        if (room_leads_to(&truth->cave.rooms[truth->room], room))
            assert_int_equal(holds & ~(chart_suspects(chart, room) | at->known), 0);
        suspects += chart_suspects(chart, room) != 0;
    }
    return suspects;
}

TEST(the_chart_never_clears_a_room_of_what_it_holds)
{
    static const char *const settings[] = {
        "depth=0",
        "startle=yes wumpus_moves=3/4 pits=0 bats=5 arrows=30 depth=0",
        "smell=2 pits=0 arrows=30 depth=0",
        "cave=random smell=2 pits=1 arrows=30 depth=0",
        "rooms=30 smell=3 pits=0 bats=6 arrows=30 startle=yes depth=0",
        "rooms=11 tunnels=3 pits=0 bats=8 startle=yes wumpus_moves=1",
    };
    static struct chart chart;
    for (size_t i = 0; i < COUNT(settings); i++) {
        struct run *run = test_run(&wumpus_game, settings[i], 1 + i % 2, 0);
        int suspects = 0;
        for (uint64_t seed = 0; seed < 400; seed++) {
            test_restart(run, seed);
            chart_begin(&chart, &run->setup);
            for (follow(&chart, run); !run_over(run); follow(&chart, run)) {
                suspects += check_chart(&chart, run->state);
                struct step step = test_random_turn(run);
                assert_ok(run_apply(run, &step, &test_error));
            }
            check_chart(&chart, run->state);
        }
        require(suspects > 400);
    }
}

TEST(a_quiet_room_clears_its_neighbours)
{
    static struct chart chart;
    struct karst_setup setup = test_setup(&wumpus_game, "", 1, 0);
    const int32_t in_1[] = {1, 5, SENSE_PIT, 2, 5, 8}, in_3[] = {3, 5, 0, 2, 4, 12};
    chart_begin(&chart, &setup);
    chart_on_event(&chart, &(struct karst_event){WUMPUS_STANDS, 0, 1, COUNT(in_1), .args = in_1});
    assert_int_equal(chart_suspects(&chart, 2), SENSE_PIT);
    assert_int_equal(chart_suspects(&chart, 3), 0);
    chart_on_event(&chart, &(struct karst_event){WUMPUS_STANDS, 0, 1, COUNT(in_3), .args = in_3});
    assert_int_equal(chart_suspects(&chart, 2), 0);
    assert_int_equal(chart_suspects(&chart, 5), SENSE_PIT);
}

/* ---- The same transcript, the same picture --------------------------------------------------- */

struct twin {
    struct run *run;
    struct picture *picture;
    struct karst_canvas canvas;
    char told[TEXT_MAX_LINE]; /* in the latest turn */
};

static void keep_line(void *context, enum line_kind kind, const char *line)
{
    struct twin *twin = context;
    struct karst_text text = {twin->told, sizeof twin->told, strlen(twin->told)};
    karst_say(&text, "%s\n", line);
    (void)kind;
}

static void tell_and_draw(struct twin *twin, const struct step *step)
{
    struct run *run = twin->run;
    twin->told[0] = '\0';
    struct transcript transcript = {
        .say = keep_line, .context = twin, .audience = KARST_EVERYONE, .picture = twin->picture};
    transcript_step(&transcript, run, step);
    picture_look(twin->picture, run, 0);
    twin->picture->ui->draw(&twin->picture->frame, canvas_clear(&twin->canvas, 44, 21));
}

static bool look_alike(const struct karst_canvas *a, const struct karst_canvas *b)
{
    for (int i = 0; i < a->width * a->height; i++)
        if (strcmp(a->cells[i].glyph, b->cells[i].glyph) != 0 ||
            memcmp(&a->cells[i].ink, &b->cells[i].ink, sizeof(struct karst_ink)) != 0)
            return false;
    return true;
}

/* The second cave is the first with its wumpus and a pit moved. Returns the turns compared. */
static int compare_twins(struct twin twins[2], uint64_t seed)
{
    for (int i = 0; i < 2; i++) {
        test_restart(twins[i].run, seed);
        picture_restart(twins[i].picture);
    }
    struct run *moved = twins[1].run;
    int64_t room = test_get(moved, "room"), wumpus = test_get(moved, "wumpus") % 20 + 1;
    const struct wumpus *cave = moved->state;
    int64_t pit = test_get(moved, "pits[0]") % 20 + 1;
    if (wumpus == room || pit == room || cave->hazard[pit])
        return 0;
    test_set(moved, "wumpus", wumpus);
    test_set(moved, "pits[0]", pit);
    if (memcmp(run_observe(twins[0].run, 0), run_observe(moved, 0), wumpus_game.view_size) != 0)
        return 0;
    int turns = 0;
    for (struct step step;; turns++) {
        for (int i = 0; i < 2; i++)
            tell_and_draw(&twins[i], turns > 0 ? &step : NULL);
        if (strcmp(twins[0].told, twins[1].told) != 0)
            break;
        require(look_alike(&twins[0].canvas, &twins[1].canvas));
        step = test_random_turn(moved);
        for (int i = 0; i < 2; i++)
            assert_ok(run_apply(twins[i].run, &step, &test_error));
    }
    return turns;
}

TEST(two_caves_that_give_the_same_transcript_have_the_same_map)
{
    static struct twin twins[2];
    static const char *const settings[] = {"", "cave=random smell=2"};
    for (size_t which = 0; which < COUNT(settings); which++) {
        for (int i = 0; i < 2; i++) {
            twins[i].run = test_run(&wumpus_game, settings[which], 1, 0);
            twins[i].picture = test_picture(&twins[i].run->setup);
        }
        int turns = 0;
        for (uint64_t seed = 0; seed < 1500; seed++)
            turns += compare_twins(twins, seed);
        require(turns > 500);
    }
    for (int i = 0; i < 2; i++)
        canvas_free(&twins[i].canvas);
}

/* ---- The three rings ------------------------------------------------------------------------- */

static wchar_t glyph_at(const struct karst_canvas *canvas, int x, int y)
{
    bool inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    uint32_t point = 0;
    if (inside)
        text_decode(canvas->cells[y * canvas->width + x].glyph, &point);
    return (wchar_t)point;
}

static bool is_digit(wchar_t glyph)
{
    return glyph >= L'0' && glyph <= L'9';
}

/* The room whose number has a digit here. */
static int number_at(const struct karst_canvas *canvas, int x, int y)
{
    int number = 0;
    while (is_digit(glyph_at(canvas, x - 1, y)))
        x--;
    for (; is_digit(glyph_at(canvas, x, y)); x++)
        number = 10 * number + (int)(glyph_at(canvas, x, y) - L'0');
    return number;
}

/* Follows a line as an eye would, and gives the room at its end, or 0. Where two lines crossed, one
 * would have to break: there is no glyph for a crossing. */
static int follow_line(const struct karst_canvas *canvas, int x, int y, int dx, int dy)
{
    int drawn = 0;
    for (int gap = 0; gap < 3;) {
        x += dx;
        y += dy;
        wchar_t glyph = glyph_at(canvas, x, y);
        int old_dx = dx,
            turn = glyph == L'╭' || glyph == L'╯' ? -1 : glyph == L'╮' || glyph == L'╰';
        if (is_digit(glyph) && drawn > 0)
            return number_at(canvas, x, y);
        if (turn != 0) {
            dx = turn * dy;
            dy = turn * old_dx;
        } else if (glyph == (dx ? L'─' : L'│')) {
            drawn++;
            gap = 0;
        } else if (dx && (glyph == L' ' || is_digit(glyph))) {
            gap++;
        } else {
            return 0;
        }
    }
    return 0;
}

TEST(every_drawn_tunnel_can_be_followed_and_none_crosses_another)
{
    static const int ways[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static struct chart chart;
    struct karst_setup setup = test_setup(&wumpus_game, "", 1, 0);
    struct karst_canvas canvas = {.unicode = true};
    chart_begin(&chart, &setup);
    for (int width = RINGS_LEAST_WIDTH; width <= 72; width++) {
        for (int height = RINGS_LEAST_HEIGHT; height <= 36; height += 3) {
            rings_draw(&(struct map){.chart = &chart}, canvas_clear(&canvas, width, height));
            int ends = 0;
            for (int at = 0; at < width * height; at++) {
                int x = at % width, y = at / width;
                if (!is_digit(glyph_at(&canvas, x, y)) || is_digit(glyph_at(&canvas, x + 1, y)))
                    continue;
                for (int way = 0; way < 4; way++) {
                    int to = follow_line(&canvas, x, y, ways[way][0], ways[way][1]);
                    require(!to || room_leads_to(&chart.cave.rooms[number_at(&canvas, x, y)], to));
                    ends += to != 0;
                }
            }
            assert_int_equal(ends, DODECAHEDRON_ROOMS * DODECAHEDRON_TUNNELS);
        }
    }
    canvas_free(&canvas);
}
