#include "cli/web/scribe.h"

#include <stdlib.h>

#include "cli/base/output.h"
#include "core/setup.h"
#include "replay/scores/standings.h"
#include "replay/text/json.h"

static const struct painter *painter_for(const struct karst_game *game)
{
    static const struct painter *const painters[] = {&wumpus_painter, &delve_painter};
    for (size_t i = 0; i < COUNT(painters); i++)
        if (painters[i]->game == game)
            return painters[i];
    return NULL;
}

void scribe_close(struct scribe *scribe)
{
    for (size_t i = 0; i < COUNT(scribe->entries); i++)
        json_decref(scribe->entries[i]);
    free(scribe->memory);
}

static void enter(struct scribe *scribe, json_t *entry)
{
    if (!entry)
        return;
    json_t **slot = &scribe->entries[scribe->count++ % SCRIBE_MAX_ENTRIES];
    json_decref(*slot);
    *slot = entry;
}

void scribe_begin(struct scribe *scribe, const struct karst_setup *setup)
{
    const struct painter *painter = painter_for(setup->game);
    free(scribe->memory);
    scribe->memory = painter && painter->begin ? calloc(1, painter->memory_size) : NULL;
    if (scribe->memory)
        painter->begin(scribe->memory, setup);
    scribe->game = setup->game;
    scribe->painter = painter && (scribe->memory || !painter->begin) ? painter : NULL;
    scribe->muted = false;
    enter(scribe, json_pack("{s:s}", "kind", "begin"));
}

void scribe_hear(struct scribe *scribe, const struct karst_event *event)
{
    const struct painter *painter = scribe->painter;
    if (painter && painter->hear)
        painter->hear(scribe->memory, event);
    scribe->muted = painter && painter->pictured >> event->kind & 1;
    if (!scribe->muted)
        enter(scribe, json_pack("{s:s, s:o}", "kind", "event", "event",
                                json_of_event(scribe->game, event)));
}

void scribe_say(struct scribe *scribe, enum line_kind kind, const char *line)
{
    static const char *const kinds[] = {
        [SAID_STORY] = "story",   [SAID_INPUT] = "input",   [SAID_CHAT] = "chat",
        [SAID_SECRET] = "secret", [SAID_NOTICE] = "notice", [SAID_REFUSAL] = "refusal",
    };
    /* What a picture stands in for is a drawing, whose every line is indented. */
    scribe->muted &= kind == SAID_STORY && line[0] == ' ';
    if (!scribe->muted)
        enter(scribe, json_pack("{s:s, s:o}", "kind", kinds[kind], "text", json_of_text(line)));
}

json_t *scribe_entries(const struct scribe *scribe, uint64_t first)
{
    json_t *entries = json_array();
    int64_t oldest = (int64_t)scribe->count - SCRIBE_MAX_ENTRIES;
    for (uint64_t i = most((int64_t)first, oldest); i < scribe->count; i++)
        json_array_append(entries, scribe->entries[i % SCRIBE_MAX_ENTRIES]);
    return entries;
}

json_t *scribe_picture(const struct scribe *scribe, const void *view)
{
    return scribe->painter && view ? scribe->painter->paint(scribe->memory, view) : json_null();
}

json_t *scribe_game(const struct karst_setup *setup)
{
    const struct karst_game *game = setup->game;
    const struct painter *painter = painter_for(game);
    char instructions[8192];
    struct karst_text text = TEXT(instructions);
    if (game->instructions)
        game->instructions(setup, &text);
    json_t *names = json_array();
    for (int seat = 0; seat < KARST_MAX_SEATS && setup->players[seat].name[0]; seat++)
        json_array_append_new(names, json_string(SAFE(setup->players[seat].name)));
    return json_pack("{s:s, s:o, s:s?, s:o, s:o, s:o, s:o}", "name", game->name, "title",
                     json_of_text(game->title ? game->title : game->name), "rules",
                     setup_preset_name(setup), "settings", json_of_settings(setup), "players",
                     names, "instructions", json_of_text(instructions), "art",
                     painter && painter->art ? painter->art() : json_null());
}

json_t *scribe_standings(const struct run *run)
{
    const struct karst_game *game = run->game;
    struct standing standings[KARST_MAX_SEATS];
    int count = standings_of(run, standings);
    json_t *columns = json_array(), *rows = json_array();
    for (int column = 0; column < names_count(game->scores); column++)
        json_array_append_new(columns, json_of_text(scores_column(game, column)));
    for (const struct standing *row = standings; row < standings + count; row++) {
        json_t *scores = json_array();
        for (int column = 0; game->scores[column]; column++)
            json_array_append_new(scores, json_integer(row->scores[column]));
        char haul[1024];
        struct karst_text text = TEXT(haul);
        if (game->haul)
            game->haul(run->state, row->seat, &text);
        json_array_append_new(rows, json_pack("{s:i, s:s, s:o, s:o}", "place", row->place, "name",
                                              SAFE(run->setup.players[row->seat].name), "scores",
                                              scores, "note", json_of_text(haul)));
    }
    return json_pack("{s:o, s:o}", "columns", columns, "rows", rows);
}
