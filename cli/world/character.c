#include "cli/world/character.h"

#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "core/session.h"
#include "replay/playback/playback.h"

/* A person's last stay in a world. */
struct stay {
    char name[KARST_MAX_NAME + 1];
    int seat;
    uint32_t last_turn;
};

static bool is_seated(const struct run *run, const struct stay *stay)
{
    return seats_include(run->present, stay->seat) &&
           strcmp(run->setup.players[stay->seat].name, stay->name) == 0;
}

/* Somebody who never gave an input has no character yet. A recording that is not shared does not
 * say whose it is, and is taken to be the first person's who does. */
static void note_inputs(const struct playback *p, bool is_shared, struct stay *stay)
{
    FOR_EACH_SEAT (seat, p->run.present) {
        const struct karst_player *player = &p->run.setup.players[seat];
        bool is_sought = stay->name[0] ? strcmp(player->name, stay->name) == 0
                                       : !is_shared || seat == p->note.seat;
        if (p->step.inputs[seat].size > 0 && !player->bot[0] && is_sought) {
            memcpy(stay->name, player->name, sizeof stay->name);
            stay->seat = seat;
        }
    }
}

static void find_stay(struct playback *p, struct stay *stay)
{
    bool is_shared = false;
    p->skips_rules = p->skips_digest = true;
    while (playback_next(p)) {
        is_shared |= p->record.type == RECORD_NET_NOTE;
        if (p->record.type != RECORD_STEP || p->step.kind != STEP_TURN)
            continue;
        note_inputs(p, is_shared, stay);
        if (is_seated(&p->run, stay))
            stay->last_turn = p->run.turn;
    }
}

static bool take_character(const char *path, const struct stay *stay, struct past_character *found)
{
    struct karst_session *replay;
    bool stepped = karst_replay(path, catalog_games(), 0, &replay, NULL) == KARST_OK &&
                   karst_seek(replay, stay->last_turn - 1, NULL) == KARST_OK;
    while (stepped && karst_turn(replay) < stay->last_turn)
        stepped &= karst_next(replay, &stepped, NULL) == KARST_OK;
    *found = (struct past_character){.name = ""};
    if (stepped) {
        const struct karst_game *game = replay->run->game;
        memcpy(found->name, stay->name, sizeof found->name);
        if (game->character)
            game->character(replay->run->state, stay->seat, &found->input);
        if (game->character && game->haul)
            game->haul(replay->run->state, stay->seat, (struct karst_text[]){TEXT(found->haul)});
    }
    karst_close(replay);
    return stepped;
}

static bool look_in(const char *path, struct character_search *search, struct past_character *found)
{
    struct playback p;
    struct stay stay = {.seat = -1};
    karst_say((struct karst_text[]){TEXT(stay.name)}, "%s", search->name ? search->name : "");
    if (playback_open(&p, path, catalog_games(), RUN_QUIET) && !p.is_batch &&
        strcmp(p.run.game->name, search->game->name) == 0 && playback_game(&p, 0)) {
        search->most_games--;
        find_stay(&p, &stay);
    }
    playback_close(&p, NULL);
    return stay.seat >= 0 && take_character(path, &stay, found);
}

bool character_find(struct character_search search, struct past_character *found)
{
    struct listing listing;
    if (search.first && look_in(search.first, &search, found))
        return true;
    bool is_found = false;
    if (listing_open(&listing, NULL, 0, NULL) == KARST_OK) {
        listing_oldest_first(&listing);
        for (size_t left = listing.count; left > 0 && search.most_games > 0 && !is_found; left--)
            is_found = look_in(listing.files[left - 1].path, &search, found);
    }
    listing_free(&listing);
    return is_found;
}
