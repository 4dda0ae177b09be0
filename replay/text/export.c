#include "replay/text/export.h"

#include <string.h>

#include "core/game.h"
#include "replay/text/json.h"

static void put_line(struct playback *p, json_t *line, FILE *out)
{
    if (!line)
        p->status = fail_memory(&p->error);
    json_dumpf(line, out, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    fputc('\n', out);
    json_decref(line);
}

static json_t *step_json(const struct run *run, const struct step *step)
{
    json_t *inputs;
    switch (step->kind) {
    case STEP_TURN:
        inputs = json_array();
        for (int seat = 0; run->seated >> seat; seat++)
            json_array_append_new(inputs, json_of_input(run->game, &step->inputs[seat]));
        return json_pack("{s:I, s:o}", "turn", (json_int_t)run->turn, "inputs", inputs);
    case STEP_JOIN:
        return json_pack("{s:i, s:o}", "join", step->seat, "player", json_of_player(&step->player));
    case STEP_LEAVE:
        return json_pack("{s:i}", "leave", step->seat);
    case STEP_EDIT:
        return json_pack("{s:s, s:I}", "edit", step->path, "value", (json_int_t)step->value);
    case STEP_SHOW:
        return json_pack("{s:b}", "show", true);
    default:
        return json_pack("{s:i}", "hint", step->seat);
    }
}

static json_t *with_hash(json_t *line, const struct playback *p)
{
    if (p->has_hash)
        json_object_set_new(line, "hash", json_of_hash(p->hash));
    return line;
}

static json_t *setup_json(const struct karst_setup *setup)
{
    json_t *line = json_of_setup(setup, 0);
    if (setup->file)
        json_object_set_new(json_object_get(line, "settings"),
                            setup->game->settings[game_file_setting(setup->game)].key,
                            json_pack("{s:s}", "text", setup->file));
    return line;
}

void export_jsonl(struct playback *p, FILE *out)
{
    put_line(p, with_hash(setup_json(&p->run.setup), p), out);
    while (playback_next(p)) {
        uint8_t digest[DIGEST_SIZE];
        if (p->record.type == RECORD_STEP) {
            put_line(p, with_hash(step_json(&p->run, &p->step), p), out);
        } else if (p->record.type == RECORD_CHAT) {
            put_line(p, json_pack("{s:s, s:i}", "chat", p->chat, "seat", p->seat), out);
        } else if (p->record.type == RECORD_SIGNATURE) {
            json_t *signature = json_of_hex(p->record.payload + 1, SIGNATURE_SIZE);
            put_line(p, json_pack("{s:o, s:i}", "signature", signature, "seat", p->seat), out);
        } else if (p->record.type == RECORD_END) {
            run_digest(&p->run, digest);
            put_line(p,
                     json_pack("{s:s, s:s?, s:o}", "end", ending_names[p->ending], "outcome",
                               run_outcome(&p->run), "digest", json_of_hex(digest, sizeof digest)),
                     out);
        }
    }
}

static void put_text(void *out, enum line_kind kind, const char *line)
{
    fprintf(out, kind == SAID_SECRET ? "[%s]\n" : "%s\n", line);
}

static bool set_perspective(struct playback *p, struct perspective perspective,
                            struct transcript *transcript)
{
    p->status = perspective_apply(perspective, &p->run.setup, p->note, transcript, &p->error);
    return p->status == KARST_OK;
}

void export_text(struct playback *p, struct perspective perspective, FILE *out)
{
    struct transcript transcript = {.say = put_text, .context = out};
    if (set_perspective(p, perspective, &transcript))
        transcript_playback(&transcript, p);
}

struct cast {
    struct playback *p;
    FILE *out;
    uint64_t at_ms;
    enum line_kind last;
};

/* A pause before each turn's inputs, and then time to read each line. */
static void put_frame(void *context, enum line_kind kind, const char *line)
{
    enum { TURN_MS = 700, LETTER_MS = 8 };
    struct cast *cast = context;
    cast->at_ms += kind == SAID_INPUT && cast->last != SAID_INPUT ? TURN_MS : 0;
    json_t *shown = json_sprintf(kind == SAID_INPUT    ? "\x1b[1m%s\x1b[0m\r\n"
                                 : kind == SAID_SECRET ? "[%s]\r\n"
                                                       : "%s\r\n",
                                 line);
    put_line(cast->p, json_pack("[f, s, o]", (double)cast->at_ms / 1000, "o", shown), cast->out);
    cast->at_ms += LETTER_MS * strlen(line);
    cast->last = kind;
}

void export_cast(struct playback *p, struct perspective perspective, FILE *out)
{
    struct cast cast = {.p = p, .out = out};
    struct transcript transcript = {.say = put_frame, .context = &cast};
    if (!set_perspective(p, perspective, &transcript))
        return;
    put_line(p,
             json_pack("{s:i, s:i, s:i, s:s}", "version", 2, "width", 80, "height", 24, "title",
                       p->run.game->title),
             out);
    transcript_playback(&transcript, p);
}
