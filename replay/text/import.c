#include "replay/text/import.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "core/game.h"
#include "core/number.h"
#include "core/setup.h"
#include "core/spelling.h"
#include "replay/session/recording.h"
#include "replay/text/json.h"
#include "replay/text/json_stream.h"
#include "replay/text/setting_file.h"

/* The set-up may hold a file, and JSON may take six bytes for each of that one's. */
enum { MAX_FIRST_OBJECT = 7 * KARST_MAX_FILE };

struct import {
    struct karst_session session;
    struct recording recording;
    const struct run *run; /* the session's, once the first line has opened it */
    bool ended;            /* the end has been written */
    struct karst_error *error;
};

#define refuse(import, ...) fail((import)->error, KARST_REFUSED, __VA_ARGS__)

/* A string, number or boolean the way that it would be typed. */
static const char *typed(const json_t *value, char room[32])
{
    if (json_is_integer(value))
        snprintf(room, 32, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        snprintf(room, 32, "%.10f", json_real_value(value));
    else
        snprintf(room, 32, "%s", json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "");
    return json_is_string(value) ? json_string_value(value) : room;
}

#define TYPED(value) typed(value, (char[32]){0})

/* Gives each key its usual spelling. A mistyped one would otherwise be ignored, and silently give
 * another game. */
static enum karst_status check_keys(json_t *object, const char *const *keys,
                                    struct karst_error *error)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(object, next, key, value)
    {
        int index = 0;
        while (keys[index] && !spelling_same(key, keys[index]))
            index++;
        if (!keys[index])
            return guess_among(key, keys, "key", &index, error);
        if (strcmp(key, keys[index]) == 0)
            continue;
        if (json_object_get(object, keys[index]))
            return fail(error, KARST_REFUSED, "the key '%s' is given twice", keys[index]);
        if (json_object_set(object, keys[index], value) != 0)
            return fail_memory(error);
        json_object_del(object, key);
    }
    return KARST_OK;
}

static bool read_hex(const json_t *value, uint8_t *bytes, size_t size)
{
    size_t got;
    return json_is_string(value) &&
           sodium_hex2bin(bytes, size, json_string_value(value), json_string_length(value), NULL,
                          &got, NULL) == 0 &&
           got == size;
}

static enum karst_status read_player(json_t *given, struct karst_player *player,
                                     struct karst_error *error)
{
    static const char *const keys[] = {"name", "bot", "key", NULL};
    if (check_keys(given, keys, error) != KARST_OK)
        return KARST_REFUSED;
    json_t *name = json_is_object(given) ? json_object_get(given, "name") : given;
    json_t *key = json_object_get(given, "key");
    if (setup_any_player(player, TYPED(name), TYPED(json_object_get(given, "bot")), error))
        return KARST_REFUSED;
    player->has_key = key && !json_is_null(key);
    if (player->has_key && !read_hex(key, player->key, sizeof player->key))
        return fail(error, KARST_REFUSED, "a player's key is 64 hexadecimal digits");
    return KARST_OK;
}

static enum karst_status read_players(json_t *players, struct karst_setup *setup,
                                      struct karst_error *error)
{
    int64_t count = (int64_t)json_array_size(players);
    if (!json_is_array(players) && number_whole(TYPED(players), 1, KARST_MAX_SEATS, &count, NULL))
        return fail(error, KARST_REFUSED, "\"players\" is a count, or a list of names");
    enum karst_status status = setup_seats(setup, (int)count, error);
    for (size_t i = 0; i < json_array_size(players) && status == KARST_OK; i++)
        status = read_player(json_array_get(players, i), &setup->players[i], error);
    return status;
}

/* A file comes as {"text": "..."}. A log is anybody's, so it never names a path to be read. */
static enum karst_status read_setting(const char *key, json_t *value, struct karst_setup *setup,
                                      struct buffer *file, struct karst_error *error)
{
    int index;
    if (setup_find(setup->game, key, &index, error) != KARST_OK)
        return KARST_REFUSED;
    if (index != game_file_setting(setup->game) || !(json_is_object(value) || *TYPED(value)))
        return setup_set(setup, key, TYPED(value), error);
    if (check_keys(value, (const char *const[]){"text", NULL}, error) != KARST_OK)
        return KARST_REFUSED;
    json_t *text = json_object_get(value, "text");
    if (!json_is_string(text))
        return fail(error, KARST_REFUSED, "%s is a file, so give its contents: {\"text\": \"...\"}",
                    setup->game->settings[index].key);
    file->size = 0;
    return setting_file_take(setup, json_string_value(text), json_string_length(text), file, error);
}

static enum karst_status read_setup(json_t *line, const struct karst_game *const *games,
                                    struct karst_setup *setup, struct buffer *file,
                                    struct karst_error *error)
{
    static const char *const keys[] = {"game",     "rules_version", "seed", "rules",
                                       "settings", "players",       "hash", NULL};
    enum karst_status spelled = check_keys(line, keys, error);
    json_t *name = json_object_get(line, "game"), *version = json_object_get(line, "rules_version");
    json_t *seed = json_object_get(line, "seed"), *preset = json_object_get(line, "rules");
    json_t *settings = json_object_get(line, "settings"),
           *players = json_object_get(line, "players");
    if (!name || !(json_is_string(seed) || json_is_integer(seed)))
        return fail(error, KARST_REFUSED,
                    "the first line names the game and seed: {\"game\": \"%s\", \"seed\": \"7\"}",
                    games[0]->name);
    if (settings && !json_is_object(settings))
        return fail(error, KARST_REFUSED, "\"settings\" is an object: {\"KEY\": VALUE, ...}");
    const struct karst_game *game;
    int64_t number;
    if (spelled != KARST_OK || game_named(games, TYPED(name), &game, error) ||
        (version && number_whole(TYPED(version), 1, UINT32_MAX, &number, error)))
        return KARST_REFUSED;
    if (version && game_versioned(games, game->name, (uint32_t)number, &game, error))
        return KARST_UNSUPPORTED;
    if (setup_begin(setup, game, SETUP_LIVE, error) ||
        number_seed(TYPED(seed), &setup->seed, error) ||
        (preset && setup_preset(setup, TYPED(preset), SETUP_LIVE, error)) ||
        (players && read_players(players, setup, error)))
        return KARST_REFUSED;
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at))
        if (read_setting(json_object_iter_key(at), json_object_iter_value(at), setup, file, error))
            return KARST_REFUSED;
    return setup_settle(setup, error);
}

/* Inputs come one for each seat, or just one for each seat that is due. */
static enum karst_status read_turn(struct import *import, json_t *inputs, struct step *step)
{
    size_t count = json_is_array(inputs) ? json_array_size(inputs) : 1, next = 0;
    unsigned due = run_due(import->run);
    if (count > KARST_MAX_SEATS || (count < (size_t)seats_count(due)))
        return refuse(import, "turn %" PRIu32 " takes %d input%s", import->run->turn + 1,
                      seats_count(due), text_plural(seats_count(due)));
    FOR_EACH_SEAT (seat, count == (size_t)seats_count(due) ? due : seats_below((int)count)) {
        json_t *given = json_is_array(inputs) ? json_array_get(inputs, next++) : inputs;
        if (!json_is_null(given) && input_parse(import->run->game, TYPED(given),
                                                &step->inputs[seat], import->error) != KARST_PARSED)
            return KARST_REFUSED;
    }
    return KARST_OK;
}

static enum karst_status read_seat(const json_t *given, int *seat, struct karst_error *error)
{
    int64_t number;
    if (number_whole(TYPED(given), 0, KARST_MAX_SEATS - 1, &number, error) != KARST_OK) {
        error_prefix(error, "the seat");
        return KARST_REFUSED;
    }
    *seat = (int)number;
    return KARST_OK;
}

static enum karst_status read_step(struct import *import, json_t *line, struct step *step)
{
    static const struct {
        const char *key;
        enum step_kind kind;
    } kinds[] = {{"inputs", STEP_TURN}, {"input", STEP_TURN}, {"join", STEP_JOIN},
                 {"leave", STEP_LEAVE}, {"edit", STEP_EDIT},  {"show", STEP_SHOW},
                 {"hint", STEP_HINT}};
    json_t *given = NULL;
    int found = 0;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (json_object_get(line, kinds[i].key) && found++ == 0) {
            given = json_object_get(line, kinds[i].key);
            step->kind = kinds[i].kind;
        }
    }
    if (found != 1)
        return refuse(import, "a line holds one step, such as {\"inputs\": [\"...\"]}");
    if (step->kind == STEP_TURN)
        return read_turn(import, given, step);
    if (step->kind == STEP_EDIT) {
        struct karst_text path = TEXT(step->path);
        karst_say(&path, "%s", TYPED(given));
        return number_whole(TYPED(json_object_get(line, "value")), -INT64_MAX, INT64_MAX,
                            &step->value, import->error);
    }
    if (step->kind != STEP_SHOW && read_seat(given, &step->seat, import->error) != KARST_OK)
        return KARST_REFUSED;
    return step->kind == STEP_JOIN
               ? read_player(json_object_get(line, "player"), &step->player, import->error)
               : KARST_OK;
}

static enum karst_status take_setup(struct import *import, json_t *line,
                                    const struct karst_game *const *games)
{
    struct karst_setup setup;
    struct buffer file = {0};
    enum karst_status status = read_setup(line, games, &setup, &file, import->error);
    if (status == KARST_OK)
        status = session_open(&import->session, &setup, import->error);
    buffer_free(&file);
    if (status != KARST_OK)
        return status;
    import->run = import->session.run;
    recording_attach(&import->recording, &import->session);
    return session_start(&import->session, import->error);
}

static enum karst_status take_step(struct import *import, json_t *line)
{
    struct step step = {0};
    if (import->ended || run_over(import->run))
        return refuse(import, "the game was over after turn %" PRIu32, import->run->turn);
    if (read_step(import, line, &step) != KARST_OK)
        return KARST_REFUSED;
    enum karst_status status = session_step(&import->session, &step, import->error);
    if (status != KARST_OK)
        return status;
    json_t *turn = json_object_get(line, "turn");
    if (turn &&
        number_whole(TYPED(turn), import->run->turn, import->run->turn, &(int64_t){0}, NULL))
        return refuse(import, "this is turn %" PRIu32 ", not turn %.20s", import->run->turn,
                      TYPED(turn));
    return KARST_OK;
}

/* A party can diverge or be abandoned on the very turn that ends its game. */
static enum karst_status take_end(struct import *import, const char *name)
{
    int ending;
    if (guess_among(name, ending_names, "ending", &ending, import->error) != KARST_OK)
        return KARST_REFUSED;
    if (import->ended)
        return refuse(import, "the log has had its end already");
    if (ending == END_FINISHED && !run_over(import->run))
        return fail(import->error, KARST_DIVERGED, "the game is not over here");
    writer_end(&import->recording.writer, import->run, (enum ending)ending);
    import->ended = true;
    return KARST_OK;
}

static enum karst_status take_chat_or_signature(struct import *import, json_t *line)
{
    const char *chat = json_string_value(json_object_get(line, "chat"));
    int seat;
    if (read_seat(json_object_get(line, "seat"), &seat, import->error) != KARST_OK)
        return KARST_REFUSED;
    if (!seats_have(import->run->seated, seat))
        return refuse(import, "nobody has seat %d", seat);
    if (json_object_get(line, "chat")) {
        if (!chat || strlen(chat) > TEXT_MAX_CHAT)
            return refuse(import, "a line of chat is a string of up to %d bytes", TEXT_MAX_CHAT);
        writer_chat(&import->recording.writer, seat, chat);
        return KARST_OK;
    }
    const struct karst_player *signer = &import->run->setup.players[seat];
    uint8_t signature[SIGNATURE_SIZE], digest[DIGEST_SIZE];
    run_digest(import->run, digest);
    if (!read_hex(json_object_get(line, "signature"), signature, sizeof signature) ||
        !signer->has_key ||
        crypto_sign_verify_detached(signature, digest, sizeof digest, signer->key) != 0)
        return refuse(import, "that is not seat %d's signature of this game", seat);
    writer_signature(&import->recording.writer, seat, signature);
    return KARST_OK;
}

static enum karst_status check_claim(struct import *import, json_t *line, const char *key,
                                     json_t *ours)
{
    const char *claimed = TYPED(json_object_get(line, key)), *found = TYPED(ours);
    enum karst_status status = KARST_OK;
    if (*claimed && strcasecmp(claimed, found) != 0)
        status =
            fail(import->error, KARST_DIVERGED, "the %s after turn %" PRIu32 " is %s, not %.64s",
                 key, import->run->turn, *found ? found : "still open", claimed);
    json_decref(ours);
    return status;
}

static enum karst_status take_line(struct import *import, json_t *line,
                                   const struct karst_game *const *games)
{
    static const char *const keys[] = {
        "turn", "inputs", "input", "hash",      "join", "player", "leave",   "edit",   "value",
        "show", "hint",   "chat",  "signature", "seat", "end",    "outcome", "digest", NULL};
    enum karst_status status;
    if (!import->run) {
        status = take_setup(import, line, games);
    } else if (check_keys(line, keys, import->error) != KARST_OK) {
        return KARST_REFUSED;
    } else if (json_object_get(line, "end")) {
        status = take_end(import, TYPED(json_object_get(line, "end")));
    } else {
        bool has_seat = json_object_get(line, "chat") || json_object_get(line, "signature");
        status = has_seat ? take_chat_or_signature(import, line) : take_step(import, line);
    }
    const struct run *run = import->run;
    if (status == KARST_OK && json_object_get(line, "hash"))
        status = check_claim(import, line, "hash", json_of_hash(run_hash(run)));
    if (status == KARST_OK && json_object_get(line, "outcome"))
        status = check_claim(import, line, "outcome", json_of_text(run_outcome(run)));
    if (status == KARST_OK && json_object_get(line, "digest")) {
        uint8_t digest[DIGEST_SIZE];
        run_digest(run, digest);
        status = check_claim(import, line, "digest", json_of_hex(digest, sizeof digest));
    }
    return status == KARST_OK ? writer_spill(&import->recording.writer, import->error) : status;
}

enum karst_status import_jsonl(struct lines *lines, const struct karst_game *const *games,
                               struct writer *writer, struct karst_error *error)
{
    struct karst_error ignored;
    struct import import = {
        .recording = {*writer, {NOTE_IMPORTED, -1}, KARST_SYNC_BUFFERED, .owner_ends = true},
        .error = error ? error : &ignored};
    enum karst_status status = KARST_OK;
    struct json_stream stream = json_stream_over(lines);
    stream.max_object = MAX_FIRST_OBJECT;
    for (json_t *line; status == KARST_OK &&
                       (status = json_stream_next(&stream, &line, import.error)) == KARST_OK &&
                       line;) {
        status = take_line(&import, line, games);
        json_decref(line);
        stream.max_object = JSON_STREAM_MAX_OBJECT;
    }
    if (status == KARST_OK && !import.run)
        status = refuse(&import, "there is no game in it");
    else if (status == KARST_OK && !import.ended && run_over(import.run))
        writer_end(&import.recording.writer, import.run, END_FINISHED);
    lines->number = stream.line;
    session_close(&import.session);
    *writer = import.recording.writer;
    return status == KARST_OK ? writer_commit(writer, error) : status;
}
