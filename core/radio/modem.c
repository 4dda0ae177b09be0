#include "core/radio/modem.h"

#include <string.h>

#include "core/text.h"

#define NEVER INT64_MAX
#define ANSWER_US (500 * MILLISECOND_US)
#define CONFIRM_US (3 * SECOND_US)
#define QUIET_US (100 * MILLISECOND_US)
#define BUSY_US (50 * MILLISECOND_US)
#define GAP_US (10 * MILLISECOND_US) /* between frames, since a Waveshare ends one by a silence */

enum { MAX_TRIES = 8, LAST_PASS = 4, MAX_RESTARTS = 4, MAX_PREAMBLE = 256 };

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

void modem_start(struct modem *modem, const struct radio *radio, int64_t now_us)
{
    *modem = (struct modem){
        .radio = *radio, .probe.expected = radio->module, .due_us = now_us, .quiet_us = NEVER};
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
    await(modem, MODEM_READY, NEVER);
}

static void finish_script(struct modem *modem, int64_t now_us)
{
    if (modem->refused[0]) {
        give_up(modem, "the %s refused %s; choose settings that this model has",
                modem->radio.module->title, modem->refused);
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
        struct karst_text list = {modem->refused, sizeof modem->refused, strlen(modem->refused)};
        karst_say(&list, "%s%s (it reports %s)", list.length ? " and " : "", setting->what,
                  reply->text);
    }
    next_setting(modem, now_us);
}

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
    if (radio_settle(&modem->radio, &modem->error) != KARST_OK) {
        modem_stop(modem);
        return;
    }
    modem->driver->write_script(&modem->radio, &modem->script);
    /* A short wait before the first setting lets the rest of the module's answer go by. */
    modem->at = -1;
    await(modem, MODEM_SETTING, now_us + BUSY_US);
}

static void probe_again(struct modem *modem, int64_t now_us)
{
    const struct module_command *command = probe_round(&modem->probe);
    if (command) {
        queue_command(modem, command);
        modem->due_us = now_us + PROBE_ROUND_MS * MILLISECOND_US;
    } else if (modem->probe.got_bytes) {
        give_up(modem, "something is talking there, but not as any module that karst knows; check "
                       "the port with `karst ports`, and that the module is set to 115200 baud");
    } else {
        give_up(modem,
                "no module answered in %d seconds; check the port with `karst ports`, the cable "
                "(on an RYLR, TX goes to RX), and that the module is set to 115200 baud",
                PROBE_SECONDS);
    }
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

void modem_send(struct modem *modem, int64_t now_us, const struct radio_frame *frame)
{
    struct buffer out = output(modem);
    modem->driver->put_frame(&out, frame->bytes, frame->size);
    modem->out_size = out.size;
    struct lora lora = radio_lora(&modem->radio);
    modem->free_us = now_us + module_serial_us(out.size) + modem_airtime_us(modem, frame->size) +
                     MODULE_FIXED_SLOTS * module_slot_us(modem->radio.module, &lora) + GAP_US;
    if (modem->driver->confirms_send) {
        modem->sent = *frame;
        modem->due_us = modem->free_us + CONFIRM_US;
    }
}

/* A frame that the module refuses outright is lost like any other. */
static void on_send_reply(struct modem *modem, int64_t now_us, enum reply_kind kind)
{
    if (kind != REPLY_OK && kind != REPLY_ERROR && kind != REPLY_BUSY)
        return;
    modem->offer_again = kind == REPLY_BUSY && ++modem->tries < MAX_TRIES;
    modem->due_us = modem->offer_again ? now_us + modem->tries * BUSY_US : NEVER;
    if (!modem->offer_again) {
        modem->sent.size = 0;
        modem->tries = 0;
    }
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void on_reply(struct modem *modem, int64_t now_us, const struct module_reply *reply)
{
    bool setting_up = modem->state < MODEM_COMMITTING && modem->at >= 0;
    bool its_value = setting_up && reply->kind == REPLY_VALUE &&
                     strcmp(reply->key, modem->script.settings[modem->at].key) == 0;
    bool verdict = reply->kind == REPLY_OK || reply->kind == REPLY_ERROR;
    if (reply->kind == REPLY_RESTARTED)
        restart(modem, now_us);
    else if (reply->kind == REPLY_PREAMBLE)
        modem->preamble = (int)min64(reply->number, MAX_PREAMBLE);
    else if (modem->state == MODEM_ASKING && its_value)
        compare(modem, now_us, reply);
    else if (modem->state == MODEM_SETTING && setting_up && (its_value || verdict))
        next_setting(modem, now_us);
    else if (modem->state == MODEM_COMMITTING && reply->kind == REPLY_OK)
        become_ready(modem, now_us);
    else if (modem->sent.size > 0)
        on_send_reply(modem, now_us, reply->kind);
}

bool modem_take(struct modem *modem, int64_t now_us, uint8_t byte, struct radio_frame *frame)
{
    struct module_reply reply;
    if (modem->state == MODEM_FAILED)
        return false;
    if (modem->state == MODEM_PROBING) {
        modem->driver = probe_take(&modem->probe, byte, &reply);
        if (modem->driver)
            identified(modem, now_us, reply.module);
        return false;
    }
    modem->quiet_us = now_us + QUIET_US;
    if (!modem->driver->parse(&modem->parser, byte, &reply))
        return false;
    if (reply.kind == REPLY_FRAME)
        *frame = reply.frame;
    else
        on_reply(modem, now_us, &reply);
    return reply.kind == REPLY_FRAME;
}

static void overdue(struct modem *modem, int64_t now_us)
{
    if (modem->state == MODEM_PROBING) {
        probe_again(modem, now_us);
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
