/* Where the meshes are: Meshtastic's regions, presets and slots, and MeshCore's usual channels. */
#ifndef CORE_RADIO_MESH_PLAN_H
#define CORE_RADIO_MESH_PLAN_H

#include "core/radio/band.h"

/* Versions of firmware, as 100 x major + minor. */
enum {
    MESHTASTIC_RELEASED = 207,
    MESHTASTIC_SIGNS = 208, /* from here on, every broadcast that has room */
    MESHCORE_RELEASED = 117,
    MESHCORE_LAST_TO_REST = 114, /* until here, it is silent after a packet for as long again */
    MESHCORE_LONG_PREAMBLE = 116,
};

enum { MESH_PRESET_COUNT = 16, MESH_CHANNELS = 8, MESH_NAME_SIZE = 12 };

/* What stands for a preset's name when there is no preset. */
#define MESH_CUSTOM "Custom"

struct mesh_preset {
    const char *name;
    int number; /* in the node's settings */
    int sf;
    int32_t bandwidth_hz;
    int coding;
    bool is_new; /* it came with 2.8 */
};

/* LongFast, the default, is the first. */
extern const struct mesh_preset mesh_presets[MESH_PRESET_COUNT];

enum karst_status mesh_preset_find(const char *typed, const struct mesh_preset **preset,
                                   struct karst_error *error);
/* A node takes a number that its firmware does not know for LongFast. */
const struct mesh_preset *mesh_preset_numbered(int64_t number, int firmware);

struct mesh_region {
    int number;
    struct band band;    /* the name, the range and the limits that the node keeps to */
    const char *akin_to; /* the band of karst's table that has the same rules in view, or NULL */
    int32_t gap_hz, margin_hz; /* between two slots, and at each edge of one */
    int usual_slot;            /* from 1; or 0, if the primary channel's name decides */
};

/* A region that karst does not know has no range, and a cautious limit. */
const struct mesh_region *mesh_region_numbered(int64_t number);
/* The region in which most nodes of a band are, or NULL. */
const struct mesh_region *mesh_region_in(const struct band *band);

int mesh_slot_count(const struct mesh_region *region, int32_t bandwidth_hz);
/* The centre of a slot, counted from 1. For slot 0 the primary channel's name chooses one. It is 0
 * if the region has no slot so wide. */
int32_t mesh_slot_hz(const struct mesh_region *region, int32_t bandwidth_hz, int64_t slot,
                     const char *name);
/* The slot that a preset has unless its owner chooses another, or 0. */
int32_t mesh_usual_hz(const struct mesh_region *region, const struct mesh_preset *preset);

struct meshcore_default {
    const char *band;
    int32_t frequency_hz;
    int sf;
};

/* The build's default in Europe, the makers' advice in North America, and NULL elsewhere. */
const struct meshcore_default *meshcore_default_in(const struct band *band);

#endif
