#include "core/events.h"

void karst_emit(struct karst_events *events, int kind, int seat, unsigned audience,
                const int32_t *args, int count)
{
    if (!events)
        return;
    if (events->count == EVENTS_MAX || count < 0 || count > EVENTS_MAX_ARGS - events->args_used) {
        events->overflowed = true;
        return;
    }
    int32_t *kept = events->args + events->args_used;
    for (int i = 0; i < count; i++)
        kept[i] = args[i];
    events->args_used += count;
    events->list[events->count++] = (struct karst_event){kind, seat, audience, count, .args = kept};
}
