#include "cli/web/scribe.h"

#include <stdlib.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "core/setup.h"
#include "replay/scores/standings.h"
#include "replay/text/json.h"

void scribe_close(struct scribe *scribe)
{
    for (size_t i = 0; i < COUNT(scribe->entries); i++)
        json_decref(scribe->entries[i]);
}

static void enter(struct scribe *scribe, json_t *entry)
{
    if (!entry)
        return;
    json_t **slot = &scribe->entries[scribe->count++ % SCRIBE_MAX_ENTRIES];
    json_decref(*slot);
    *slot = entry;
}

void scribe_begin(struct scribe *scribe)
{
    enter(scribe, json_pack("{s:s}", "kind", "begin"));
}

void scribe_event(struct scribe *scribe, const struct karst_game *game,
                  const struct karst_event *event)
{
    enter(scribe, json_pack("{s:s, s:o}", "kind", "event", "event", json_of_event(game, event)));
}

void scribe_say(struct scribe *scribe, enum line_kind kind, const char *line)
{
    static const char *const kinds[] = {
        [SAID_STORY] = "story",   [SAID_INPUT] = "input",   [SAID_CHAT] = "chat",
        [SAID_SECRET] = "secret", [SAID_NOTICE] = "notice", [SAID_REFUSAL] = "refusal",
    };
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

enum { MAX_JSON = 65536 };

static json_t *json_of_written(const struct karst_text *text)
{
    json_t *value = json_loadb(text->data, text->length, JSON_DECODE_ANY, NULL);
    return value ? value : json_null();
}

json_t *scribe_picture(const struct picture *picture)
{
    char json[MAX_JSON];
    struct karst_text text = TEXT(json);
    if (picture_is_drawn(picture) && picture->ui->json)
        picture->ui->json(&picture->frame, &text);
    return json_of_written(&text);
}

static json_t *json_of_art(const struct karst_ui *ui)
{
    char json[MAX_JSON];
    struct karst_text text = TEXT(json);
    if (ui && ui->art)
        ui->art(&text);
    return json_of_written(&text);
}

json_t *scribe_game(const struct karst_setup *setup)
{
    const struct karst_game *game = setup->game;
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
                     json_of_art(catalog_ui(game)));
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
