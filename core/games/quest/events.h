/* Quest's events and achievements. */
#ifndef CORE_GAMES_QUEST_EVENTS_H
#define CORE_GAMES_QUEST_EVENTS_H

#include "core/karst.h"

/* Each is about a seat, and has the arguments that are named here. */
enum quest_event {
    QUEST_ENTERED,    /* region */
    QUEST_STRUCK,     /* monster, damage */
    QUEST_WAS_STRUCK, /* monster, damage */
    QUEST_KILLED,     /* species, the item that it left */
    QUEST_KING_FELL,  /* species */
    QUEST_DIED,       /* species */
    QUEST_REVIVED,    /* checkpoint */
    QUEST_TOOK,       /* item, the health that it gave */
    QUEST_OPENED,     /* item */
    QUEST_UNCOVERED,  /* chest */
    QUEST_TALKED,     /* person, line */
    QUEST_PASSED,     /* 1 for a portal, 0 for a door */
    QUEST_LIT,        /* checkpoint */
    QUEST_EARNED,     /* feat */
    QUEST_EVENTS,
};

enum quest_feat {
    FEAT_TALK,
    FEAT_CHEST,
    FEAT_WEAPON,
    FEAT_ARMOUR,
    FEAT_POTION,
    FEAT_SHORE,
    FEAT_FOREST,
    FEAT_GRAVEYARD,
    FEAT_CAVES,
    FEAT_DESERT,
    FEAT_LAVA_FIELDS,
    FEAT_LAIR,
    FEAT_VOLES,
    FEAT_KILLS,
    FEAT_ESCAPE,
    FEAT_REVIVALS,
    FEAT_HIDDEN_CHEST,
    FEAT_PORTAL,
    FEAT_HERMIT,
    FEAT_KING,
    FEATS,
};

enum { VOLES_FOR_FEAT = 10, KILLS_FOR_FEAT = 50, REVIVALS_FOR_FEAT = 3 };

/* words.c */
extern const struct karst_event_kind quest_event_kinds[QUEST_EVENTS + 1];
extern const struct karst_feat quest_feats[FEATS + 1];
void quest_words(const struct karst_event *event, const char *const *names, int seats,
                 struct karst_text *text);
void quest_instructions(const struct karst_setup *setup, struct karst_text *text);
/* "a" or "an", as suits a noun. */
const char *quest_article(const char *noun);
int quest_feat_count(uint32_t feats);

#endif
