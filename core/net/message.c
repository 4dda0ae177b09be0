#include "core/net/message.h"

void status_encode(const struct net_status *status, struct buffer *out)
{
    put_u8(out, status->role);
    put_u8(out, status->flags);
    put_u64(out, status->id);
    put_varint(out, status->world);
    put_varint(out, status->epoch);
    put_varint(out, status->end);
    put_u8(out, (unsigned)status->room);
    put_u8(out, status->roster);
    put_string(out, status->game);
    put_varint(out, status->rules_version);
}

void status_decode(struct cursor *in, struct net_status *status)
{
    status->role = (enum net_role)get_varint(in, NET_GONE);
    status->flags = get_u8(in);
    status->id = get_u64(in);
    status->world = (uint32_t)get_varint(in, UINT32_MAX);
    status->epoch = get_varint(in, INT64_MAX);
    status->end = get_varint(in, INT64_MAX);
    status->room = get_u8(in);
    status->roster = get_u8(in);
    get_string(in, status->game, sizeof status->game);
    status->rules_version = (uint32_t)get_varint(in, UINT32_MAX);
}

void mention_encode(const struct net_mention *mention, struct buffer *out)
{
    if (out->size + 2 + sizeof mention->name + mention->address.size > MESSAGE_MAX)
        return;
    put_u8(out, mention->is_member);
    put_u64(out, mention->name);
    put_u8(out, mention->address.size);
    put_bytes(out, mention->address.bytes, mention->address.size);
}

bool mention_decode(struct cursor *in, struct net_mention *mention)
{
    *mention = (struct net_mention){.is_member = get_varint(in, 1)};
    mention->name = get_u64(in);
    mention->address.size = (uint8_t)get_varint(in, KARST_MAX_ADDRESS);
    get_bytes(in, mention->address.bytes, mention->address.size);
    return !in->failed;
}
