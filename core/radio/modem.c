#include "core/radio/modem.h"

#include <string.h>

#include "core/radio/follow.h"
#include "core/radio/settle.h"
#include "core/text.h"

#define NEVER INT64_MAX
#define ANSWER_US (500 * MILLISECOND_US)
#define QUIET_US (100 * MILLISECOND_US)
#define NODE_US (1 * SECOND_US) /* for both of those, from a node, which has other work too */
#define CONFIRM_US (3 * SECOND_US)
#define OVER_DUTY_US (60 * SECOND_US)
#define BUSY_US (50 * MILLISECOND_US)
#define GAP_US (10 * MILLISECOND_US) /* between frames, since a Waveshare ends one by a silence */

enum { MAX_TRIES = 8, LAST_PASS = 4, MAX_RESTARTS = 4, MAX_PREAMBLE = 256, WARNING_S = 5 };

#define APPEND(array) (&(struct karst_text){array, sizeof(array), strlen(array)})

static struct buffer output(struct modem *modem)
{
    struct buffer out = BUFFER(modem->out);
    out.size = modem->out_size;
    return out;
}

static void queue_command(struct modem *modem, const struct module_command *command)
{
    struct buffer out = output(modem);
    put_bytes(&out, command->bytes, command->size);
    modem->out_size = out.size;
}

static void await(struct modem *modem, enum modem_state state, int64_t due_us)
{
    modem->state = state;
    modem->due_us = due_us;
}

/* A node remembers the ids of an earlier run, so they begin anywhere. */
void modem_start(struct modem *modem, const struct radio *radio, int64_t now_us)
{
    *modem = (struct modem){.radio = *radio,
                            .probe.expected = radio->module,
                            .due_us = now_us,
                            .quiet_us = NEVER,
                            .load = LOAD_OF_SENDER,
                            .last_id = (uint32_t)short_hash((uint64_t)now_us, "id", 2)};
}

/* A Waveshare that is left in command mode passes no data for any program. */
void modem_stop(struct modem *modem)
{
    if (modem->state == MODEM_FAILED)
        return;
    if (modem->state == MODEM_PROBING && !modem->driver && modem->probe.answered)
        queue_command(modem, &waveshare_driver.commit);
    if (modem->driver && modem->state < MODEM_COMMITTING)
        queue_command(modem, &modem->driver->commit);
    if (modem->driver)
        queue_command(modem, &modem->driver->shutdown);
    await(modem, MODEM_FAILED, NEVER);
}

#define give_up(modem, ...) (error_say(&(modem)->error, __VA_ARGS__), modem_stop(modem))

void modem_wrote(struct modem *modem, size_t size)
{
    modem->out_size -= size;
    memmove(modem->out, modem->out + size, modem->out_size);
}

static void restart(struct modem *modem, int64_t now_us)
{
    struct radio radio = modem->radio;
    int restarts = modem->restarts + 1;
    if (restarts > MAX_RESTARTS) {
        give_up(modem, "the %s keeps restarting; check its cable and its power supply",
                radio.module->title);
        return;
    }
    modem_start(modem, &radio, now_us);
    modem->restarts = restarts;
}

/* ---- Setting up ------------------------------------------------------------------------------ */

static void become_ready(struct modem *modem, int64_t now_us)
{
    modem->restarts = 0;
    modem->free_us = now_us + modem->driver->commit_ms * MILLISECOND_US;
    modem->tries = 0;
    modem->poll_us = modem->driver->poll_s ? now_us : NEVER;
    await(modem, MODEM_READY, modem->poll_us);
}

static void finish_script(struct modem *modem, int64_t now_us)
{
    if (modem->refused[0]) {
        give_up(modem, "the %s refused %s; %s", modem->radio.module->title, modem->refused,
                modem->advice ? modem->advice : "choose settings that this model has");
    } else if (modem->driver->commit.size > 0) {
        queue_command(modem, &modem->driver->commit);
        await(modem, MODEM_COMMITTING, now_us + CONFIRM_US);
    } else {
        become_ready(modem, now_us);
    }
}

static void put_setting(struct modem *modem, enum modem_state state, int64_t now_us)
{
    const struct module_setting *setting = &modem->script.settings[modem->at];
    queue_command(modem, state == MODEM_ASKING ? &setting->ask : &setting->set);
    await(modem, state, now_us + ANSWER_US);
}

static void next_setting(struct modem *modem, int64_t now_us)
{
    const struct setup_script *script = &modem->script;
    modem->tries = 0;
    do {
        if (++modem->at < script->count)
            continue;
        if (!modem->changed) {
            finish_script(modem, now_us);
            return;
        }
        modem->pass++;
        modem->at = 0;
        modem->changed = false;
        modem->refused[0] = '\0';
        modem->advice = NULL;
    } while (modem->pass > 0 && script->settings[modem->at].ask.size == 0);
    put_setting(modem, script->settings[modem->at].ask.size ? MODEM_ASKING : MODEM_SETTING, now_us);
}

static void compare(struct modem *modem, int64_t now_us, const struct module_reply *reply)
{
    const struct module_setting *setting = &modem->script.settings[modem->at];
    bool right = reply->number >= setting->low && reply->number <= setting->high;
    if (!right && setting->set.size > 0 && modem->pass < LAST_PASS) {
        modem->changed = true;
        put_setting(modem, MODEM_SETTING, now_us);
        return;
    }
    if (!right) {
        const char *advice = reply->number < setting->low ? setting->if_lower : setting->if_higher;
        modem->advice = advice ? advice : modem->advice;
        karst_say(APPEND(modem->refused), "%s%s (it reports %s)", modem->refused[0] ? " and " : "",
                  setting->what, reply->text);
    }
    next_setting(modem, now_us);
}

/* ---- Following a node ------------------------------------------------------------------------ */

static void query(struct modem *modem, int64_t now_us)
{
    queue_command(modem, &modem->driver->query);
    await(modem, MODEM_QUERYING, now_us + NODE_US);
}

/* The warning is given once in a run, and not again when the node comes back. */
static void warn_and_query(struct modem *modem, int64_t now_us)
{
    if (!modem->driver->query_warning || radio_is_complete(&modem->radio)) {
        query(modem, now_us);
        return;
    }
    karst_say(APPEND(modem->notices), "%s To read them first, press Ctrl-C within %d s.\n",
              modem->driver->query_warning, WARNING_S);
    await(modem, MODEM_WARNING, now_us + WARNING_S * SECOND_US);
}

static void follow(struct modem *modem, int64_t now_us)
{
    struct radio node = radio_on(NULL, modem->radio.module);
    struct karst_text cautions = TEXT(modem->cautions);
    memcpy(node.channel, modem->radio.channel, sizeof node.channel);
    node.channel_index = modem->radio.channel_index;
    if (modem->driver->read_report(&modem->parser.report, &node, &cautions, &modem->error) ||
        follow_node(&modem->radio, node, &cautions, &modem->error))
        modem_stop(modem);
    else
        become_ready(modem, now_us);
}

/* ---- Finding the module ---------------------------------------------------------------------- */

static void identified(struct modem *modem, int64_t now_us, const struct module *found)
{
    const struct module *asked = modem->radio.module;
    if (!found && (!asked || driver_of(asked) != modem->driver)) {
        give_up(modem, "the module is a REYAX RYLR that does not name its model; "
                       "say --module rylr998 or --module rylr896");
        return;
    }
    if (found && asked && found != asked) {
        give_up(modem, "the module answers as %s, not as %s; say --module %s", found->name,
                asked->name, found->name);
        return;
    }
    modem->radio.module = found ? found : asked;
    if (modem->radio.module->is_node) {
        warn_and_query(modem, now_us);
        return;
    }
    if (radio_settle(&modem->radio, &modem->error) != KARST_OK) {
        modem_stop(modem);
        return;
    }
    modem->driver->write_script(&modem->radio, &modem->script);
    /* A short wait before the first setting lets the rest of the module's answer go by. */
    modem->at = -1;
    await(modem, MODEM_SETTING, now_us + BUSY_US);
}

static void give_up_looking(struct modem *modem)
{
    probe_explain(&modem->probe, &modem->error);
    modem_stop(modem);
}

static void probe_again(struct modem *modem, int64_t now_us)
{
    const struct module_command *command = probe_round(&modem->probe);
    const struct module *assumed = probe_assumption(&modem->probe);
    if (command) {
        queue_command(modem, command);
        modem->due_us = now_us + PROBE_ROUND_MS * MILLISECOND_US;
        return;
    }
    if (!assumed) {
        give_up_looking(modem);
        return;
    }
    if (!modem->radio.module) {
        karst_say(APPEND(modem->notices), "Nothing has answered, so trying it as an older %s.\n",
                  assumed->title);
        modem->tries = MAX_TRIES / 2;
    }
    modem->driver = driver_of(assumed);
    identified(modem, now_us, assumed);
}

/* ---- Sending --------------------------------------------------------------------------------- */

int64_t modem_airtime_us(const struct modem *modem, size_t size)
{
    struct lora lora = radio_lora(&modem->radio);
    int64_t extra_symbols = max64(modem->preamble - lora.preamble, 0);
    return radio_airtime_us(&modem->radio, size) + extra_symbols * lora_symbol_us(&lora);
}

int64_t modem_free_us(const struct modem *modem)
{
    bool idle = modem->state == MODEM_READY && modem->out_size == 0 && modem->sent.size == 0;
    return idle ? modem->free_us : NEVER;
}

/* A module does not say when a frame has left. The next is held until this one can have, and until
 * the one before it must have, so that the module never has more than two. */
void modem_send(struct modem *modem, int64_t now_us, const struct radio_frame *frame)
{
    struct radio_frame sent = *frame;
    sent.channel = modem->radio.channel_index;
    sent.id = modem->last_id = modem->last_id % UINT32_MAX + 1;
    struct buffer out = output(modem);
    modem->driver->put_frame(&out, &sent);
    modem->out_size = out.size;

    int64_t airtime_us = modem_airtime_us(modem, sent.size);
    int64_t busy_us =
        module_serial_us(out.size) + airtime_us + radio_rest_us(&modem->radio, airtime_us) + GAP_US;
    struct backoff backoff = radio_backoff(
        &modem->radio, (struct contention){.own_percent = load_percent(&modem->load, now_us)});
    load_add(&modem->load, now_us, airtime_us);
    modem->free_us = max64(now_us + busy_us + backoff.least * backoff.slot_us, modem->drained_us);
    modem->drained_us = max64(now_us, modem->drained_us) + busy_us + backoff.most * backoff.slot_us;
    if (modem->driver->confirms_send) {
        modem->sent = sent;
        modem->due_us = modem->free_us + CONFIRM_US;
    }
}

/* A frame that the module refuses outright is lost like any other. */
static void on_send_reply(struct modem *modem, int64_t now_us, const struct module_reply *reply)
{
    bool is_verdict = reply->kind <= REPLY_OVER_DUTY;
    if (!is_verdict || (reply->frame.id && reply->frame.id != modem->sent.id))
        return;
    if (reply->trouble && reply->trouble != modem->trouble)
        karst_say(APPEND(modem->notices), "%s\n", reply->trouble);
    modem->trouble = reply->trouble;
    if (reply->kind == REPLY_BUSY)
        modem->drained_us = now_us;
    if (reply->kind == REPLY_OVER_DUTY)
        modem->free_us = now_us + OVER_DUTY_US;
    modem->offer_again = reply->kind == REPLY_BUSY && ++modem->tries < MAX_TRIES;
    modem->due_us = modem->offer_again ? now_us + modem->tries * BUSY_US : modem->poll_us;
    if (!modem->offer_again) {
        modem->sent.size = 0;
        modem->tries = 0;
    }
}

/* Replies have no tag, so a frame waits until the poll's has had time to come. */
static void poll_node(struct modem *modem, int64_t now_us)
{
    queue_command(modem, &modem->driver->poll);
    modem->free_us = max64(modem->free_us, now_us + BUSY_US);
    modem->due_us = modem->poll_us = now_us + modem->driver->poll_s * SECOND_US;
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void on_reply(struct modem *modem, int64_t now_us, const struct module_reply *reply)
{
    bool setting_up =
        (modem->state == MODEM_ASKING || modem->state == MODEM_SETTING) && modem->at >= 0;
    const struct module_setting *setting = setting_up ? &modem->script.settings[modem->at] : NULL;
    bool its_value = setting && reply->kind == REPLY_VALUE && strcmp(reply->key, setting->key) == 0;
    bool verdict = setting && (reply->kind == REPLY_OK || reply->kind == REPLY_ERROR);
    if (reply->kind == REPLY_RESTARTED)
        restart(modem, now_us);
    else if (reply->kind == REPLY_PREAMBLE)
        modem->preamble = (int)min64(reply->number, MAX_PREAMBLE);
    else if (modem->state == MODEM_QUERYING && reply->kind == REPLY_PROGRESS)
        modem->due_us = now_us + NODE_US; /* to ask again would start the report again */
    else if (modem->state == MODEM_QUERYING && reply->kind == REPLY_REPORT)
        follow(modem, now_us);
    else if (modem->state == MODEM_ASKING && its_value)
        compare(modem, now_us, reply);
    else if ((its_value || verdict) && (modem->state == MODEM_SETTING || setting->is_optional))
        next_setting(modem, now_us);
    else if (modem->state == MODEM_COMMITTING && reply->kind == REPLY_OK)
        become_ready(modem, now_us);
    else if (modem->sent.size > 0)
        on_send_reply(modem, now_us, reply);
}

bool modem_take(struct modem *modem, int64_t now_us, uint8_t byte, struct radio_frame *frame)
{
    struct module_reply reply;
    if (modem->state == MODEM_FAILED)
        return false;
    modem->probe.got_bytes = true;
    if (modem->state == MODEM_PROBING) {
        modem->driver = probe_take(&modem->probe, byte, &reply, &modem->parser);
        if (modem->driver)
            identified(modem, now_us, reply.module);
        return false;
    }
    modem->quiet_us = now_us + (modem->radio.module->is_node ? NODE_US : QUIET_US);
    if (!modem->driver->parse(&modem->parser, byte, &reply))
        return false;
    if (reply.kind == REPLY_FRAME)
        *frame = reply.frame;
    else
        on_reply(modem, now_us, &reply);
    return reply.kind == REPLY_FRAME && frame->channel == modem->radio.channel_index;
}

static void overdue(struct modem *modem, int64_t now_us)
{
    if (modem->state == MODEM_PROBING) {
        probe_again(modem, now_us);
    } else if (modem->state == MODEM_WARNING ||
               (modem->state == MODEM_QUERYING && ++modem->tries < MAX_TRIES)) {
        query(modem, now_us);
    } else if (modem->state == MODEM_QUERYING) {
        give_up_looking(modem);
    } else if (modem->state == MODEM_SETTING) {
        next_setting(modem, now_us); /* the next pass shows whether it was taken */
    } else if (modem->state == MODEM_ASKING && ++modem->tries < MAX_TRIES) {
        put_setting(modem, MODEM_ASKING, now_us);
    } else if (modem->state == MODEM_ASKING) {
        give_up(modem, "the %s does not answer when asked about %s; unplug it and put it back",
                modem->radio.module->title, modem->script.settings[modem->at].what);
    } else if (modem->offer_again) {
        struct radio_frame frame = modem->sent;
        modem->offer_again = false;
        modem_send(modem, now_us, &frame);
    } else if (modem->state == MODEM_READY && modem->sent.size == 0) {
        poll_node(modem, now_us);
    } else {
        restart(modem, now_us); /* a commit is never repeated: it might go on the air */
    }
}

bool modem_tick(struct modem *modem, int64_t now_us, struct radio_frame *frame)
{
    if (now_us >= modem->due_us)
        overdue(modem, now_us);
    if (now_us < modem->quiet_us)
        return false;
    modem->quiet_us = NEVER;
    struct module_reply reply;
    if (!parser_flush(&modem->parser, &reply))
        return false;
    *frame = reply.frame;
    return true;
}

int64_t modem_wake_us(const struct modem *modem)
{
    return min64(modem->due_us, modem->quiet_us);
}
