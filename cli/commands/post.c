#include "cli/board/upload.h"
#include "cli/commands/flags/config.h"

static enum karst_status post(struct args *args, struct karst_error *error)
{
    enum karst_status status = config_recall_flags(args, error);
    return status == KARST_OK
               ? upload_files(args_text(args, "board"), args->operands, args->operand_count, error)
               : status;
}

const struct command post_command = {
    .name = "post",
    .topic = TOPIC_PLAY,
    .summary = "send games to a shared score board",
    .usage = "[FILE | DIR]... [--board URL]",
    .about =
        "Sends a board the games that could not reach it when they were played, and the "
        "recordings that you name. Chat is left out. If the board asks for a pause, karst waits.\n\n"
        "The exit status is 1 if a game was refused, and 2 if one is still waiting.",
    .examples = "karst post  # whatever is waiting for the board that you have remembered\n"
                "karst post hunt.karst --board http://192.168.1.20:1973",
    .flags = {board_flags, remember_flags},
    .max_operands = ANY_NUMBER,
    .run = post,
};
