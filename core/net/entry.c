#include "core/net/entry.h"

static bool has_seat(enum entry_kind kind)
{
    return kind >= ENTRY_CLAIM && kind <= ENTRY_CHAT;
}

static bool has_number(enum entry_kind kind)
{
    return kind == ENTRY_CLAIM || kind == ENTRY_HASH;
}

static bool is_idle_turn(const struct step *step)
{
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        if (step->kind != STEP_TURN || step->inputs[seat].size > 0)
            return false;
    return true;
}

void entry_encode(const struct log_entry *entry, struct buffer *payload)
{
    if (entry->kind != ENTRY_STEP)
        put_u8(payload, entry->kind);
    else if (!is_idle_turn(&entry->step))
        step_encode(&entry->step, payload);
    if (has_seat(entry->kind))
        put_u8(payload, (unsigned)entry->seat);
    if (has_number(entry->kind))
        put_u64(payload, entry->number);
    if (entry->kind == ENTRY_CHAT)
        put_string(payload, entry->words);
}

bool entry_decode(struct log_entry *entry, const uint8_t *payload, size_t size)
{
    static const uint8_t idle_turn[] = {STEP_TURN, 0};
    struct cursor in = size ? cursor_over(payload, size) : cursor_over(idle_turn, sizeof idle_turn);
    if (in.at[0] <= STEP_LEAVE) {
        entry->kind = ENTRY_STEP;
        step_decode(&in, &entry->step);
        return cursor_done(&in) && is_idle_turn(&entry->step) == (size == 0);
    }
    entry->kind = (enum entry_kind)get_varint(&in, ENTRY_END);
    entry->seat = has_seat(entry->kind) ? (int)get_varint(&in, KARST_MAX_SEATS - 1) : 0;
    entry->number = has_number(entry->kind) ? get_u64(&in) : 0;
    if (entry->kind == ENTRY_CHAT)
        get_string(&in, entry->words, sizeof entry->words);
    return entry->kind >= ENTRY_CLAIM && cursor_done(&in);
}
