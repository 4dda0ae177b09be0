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
    bool has_left;
    uint32_t last_turn;
};

static bool is_seated(const struct stay *stay)
{
    return stay->seat >= 0 && !stay->has_left;
}

/* Somebody who never gave an input has no character yet. Only `own_seats` count, since anybody
 * elsewhere may have the same name. */
static void note_inputs(const struct playback *p, unsigned own_seats, struct stay *stay)
{
    FOR_EACH_SEAT (seat, is_seated(stay) ? 0 : p->run.present & own_seats) {
        const struct karst_player *player = &p->run.setup.players[seat];
        bool is_sought = stay->name[0] ? strcmp(player->name, stay->name) == 0
                                       : p->note.seat < 0 || seat == p->note.seat;
        if (p->step.inputs[seat].size > 0 && !player->bot[0] && is_sought) {
            memcpy(stay->name, player->name, sizeof stay->name);
            stay->seat = seat;
            stay->has_left = false;
            return;
        }
    }
}

/* A world that was shared has notes, and says which seats this karst took. */
static void find_stay(struct playback *p, struct stay *stay)
{
    bool is_shared = false;
    unsigned taken = 0;
    p->skips_rules = p->skips_digest = true;
    while (playback_next(p)) {
        is_shared |= p->record.type == RECORD_NET_NOTE;
        taken |= p->record.type == RECORD_SEAT ? seat_bit(p->seat) : 0;
        if (p->record.type == RECORD_STEP && p->step.kind == STEP_LEAVE) {
            taken &= ~seat_bit(p->step.seat);
            stay->has_left |= p->step.seat == stay->seat;
        } else if (p->record.type == RECORD_STEP && p->step.kind == STEP_TURN) {
            note_inputs(p, is_shared ? taken : KARST_EVERYONE, stay);
            stay->last_turn = is_seated(stay) ? p->run.turn : stay->last_turn;
        }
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
