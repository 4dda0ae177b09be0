#include "core/party/evidence.h"

#include <limits.h>
#include <string.h>

#include "core/run.h"

void heard_encode(const struct heard *heard, struct buffer *out)
{
    put_varint(out, heard->turn);
    put_u8(out, (unsigned)heard->seat);
    put_u8(out, heard->present);
    put_u8(out, heard->refused);
    put_u64(out, heard->hash);
}

void heard_decode(struct cursor *in, struct heard *heard)
{
    *heard = (struct heard){.turn = (uint32_t)get_varint(in, RUN_MAX_TURNS)};
    heard->seat = (int)get_varint(in, KARST_MAX_SEATS - 1);
    heard->present = get_u8(in);
    heard->refused = get_varint(in, 1);
    heard->hash = get_u64(in);
}

static void put_sized(struct buffer *out, const void *bytes, size_t size)
{
    put_varint(out, size);
    put_bytes(out, bytes, size);
}

static struct cursor get_sized(struct cursor *in)
{
    size_t size = get_varint(in, in->left);
    const uint8_t *bytes = get_span(in, size);
    return cursor_over(bytes, bytes ? size : 0);
}

void evidence_encode(const struct evidence *evidence, struct buffer *out)
{
    put_u8(out, (unsigned)evidence->seat);
    put_varint(out, evidence->turn);
    put_u8(out, evidence->has_step);
    if (evidence->has_step)
        step_encode(&evidence->step, out);
    put_sized(out, evidence->before.at, evidence->before.left);
    put_sized(out, evidence->after.at, evidence->after.left);
    put_bytes(out, evidence->draws.at, evidence->draws.left);
}

bool evidence_decode(const void *bytes, size_t size, struct evidence *evidence)
{
    struct cursor in = cursor_over(bytes, size);
    *evidence = (struct evidence){.seat = (int)get_varint(&in, KARST_MAX_SEATS - 1)};
    evidence->turn = (uint32_t)get_varint(&in, RUN_MAX_TURNS);
    evidence->has_step = get_varint(&in, 1);
    if (evidence->has_step)
        step_decode(&in, &evidence->step);
    evidence->before = get_sized(&in);
    evidence->after = get_sized(&in);
    evidence->draws = in;

    struct evidence_draw draw;
    while (evidence_next_draw(&in, &draw))
        continue;
    return cursor_done(&in);
}

/* A name that is too long keeps its end, which is the most specific part. */
static void put_site(struct buffer *out, const char *name)
{
    size_t length = strlen(name);
    const char *kept = name + (length > EVIDENCE_MAX_SITE ? length - EVIDENCE_MAX_SITE : 0);
    while ((*kept & 0xc0) == 0x80)
        kept++;
    put_string(out, kept);
}

void evidence_put_draw(const struct draw *draw, struct buffer *out)
{
    put_varint(out, draw->bound);
    put_varint(out, draw->result);
    put_site(out, draw->function);
    put_site(out, draw->file);
    put_varint(out, (uint64_t)max64(draw->line, 0));
}

bool evidence_next_draw(struct cursor *draws, struct evidence_draw *next)
{
    if (draws->failed || draws->left == 0)
        return false;
    next->draw = (struct draw){.function = next->function, .file = next->file};
    next->draw.bound = (uint32_t)get_varint(draws, UINT32_MAX);
    next->draw.result = (uint32_t)get_varint(draws, UINT32_MAX);
    get_string(draws, next->function, sizeof next->function);
    get_string(draws, next->file, sizeof next->file);
    next->draw.line = (int)get_varint(draws, INT_MAX);
    return !draws->failed;
}
