#include "cli/commands/flags/screen.h"

#include "cli/base/catalog.h"

const struct flag screen_flags[] = {
    {"skin", "NAME", "how the game looks: plain, or a skin that karst games GAME lists", 0},
    {"web", "[=lan|ADDR:PORT]", "use a browser; lan lets a phone on your network in", 0},
    {0},
};

/* A skin belongs to one game, and another game takes no notice of it. */
enum karst_status read_screen_flags(const struct args *args, struct screen_choice *choice,
                                    struct karst_error *error)
{
    int skin = -1;
    enum karst_status status = args_choice(args, "skin", catalog_skins(), &skin, error);
    *choice =
        (struct screen_choice){skin < 0 ? NULL : catalog_skins()[skin], args_text(args, "web")};
    return status;
}
