#include "cli/commands/flags/args.h"

#include <string.h>

#include "core/number.h"

/* `word` is "--name", "--name=value", "-l" or "-lvalue"; `*value` gets what is attached. */
static const struct flag *find_flag(const struct command *command, const char *word,
                                    const char **value, struct karst_error *error)
{
    bool is_long = word[1] == '-';
    const char *start = word + 1 + is_long;
    char name[KARST_MAX_PATH + 1];
    struct karst_text text = TEXT(name);
    karst_say(&text, "%.*s", (int)strcspn(start, "="), start);

    struct guess guess = {.typed = name};
    const struct flag *flag, *by_letter = NULL;
    for (int i = 0; (flag = command_flag(command, i)); i++) {
        if (guess_offer(&guess, flag->name)) {
            *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
            return flag;
        }
        if (!is_long && flag->letter == word[1] && (flag->value || !word[2]))
            by_letter = flag;
    }
    *value = word[2] ? word + 2 : NULL;
    if (!by_letter && guess.nearest)
        error_say(error, "there is no flag '%.*s'; did you mean '--%s'?", (int)strcspn(word, "="),
                  word, guess.nearest);
    else if (!by_letter)
        error_say(error, "there is no flag '%.64s'; see karst %s --help", word, command->name);
    return by_letter;
}

static enum karst_status count_operands(const struct args *args, struct karst_error *error)
{
    const struct command *command = args->command;
    int form = (int)strcspn(command->usage, "\n");
    if (args_has(args, "help"))
        return KARST_OK;
    if (args->operand_count > command->max_operands)
        return fail(error, KARST_REFUSED, "'%.64s' is one word too many; usage: karst %s %.*s",
                    args->operands[command->max_operands], command->name, form, command->usage);
    if (args->operand_count < command->min_operands)
        return fail(error, KARST_REFUSED, "something is missing; usage: karst %s %.*s",
                    command->name, form, command->usage);
    return KARST_OK;
}

enum karst_status args_parse(struct args *args, const struct command *command, int count,
                             char **words, struct karst_error *error)
{
    *args = (struct args){.command = command, .operands = words};
    bool only_operands = false;
    for (int i = 0; i < count; i++) {
        if (only_operands || words[i][0] != '-' || !words[i][1]) {
            words[args->operand_count++] = words[i];
            continue;
        }
        if ((only_operands = strcmp(words[i], "--") == 0))
            continue;
        const char *value;
        const struct flag *flag = find_flag(command, words[i], &value, error);
        if (!flag)
            return KARST_REFUSED;
        if (value && !flag->value)
            return fail(error, KARST_REFUSED, "--%s takes no value", flag->name);
        if (!value && flag->value && flag->value[0] != '[') {
            if (++i == count || strncmp(words[i], "--", 2) == 0)
                return fail(error, KARST_REFUSED, "--%s needs a value: --%s %s", flag->name,
                            flag->name, flag->value);
            value = words[i];
        }
        if (args->count == ARGS_MAX_FLAGS)
            return fail(error, KARST_REFUSED, "a command takes at most %d flags", ARGS_MAX_FLAGS);
        args->given[args->count].flag = flag;
        args->given[args->count++].value = value ? value : "";
    }
    return count_operands(args, error);
}

void args_suggest(struct args *args, const char *name, const char *value)
{
    const struct flag *flag;
    for (int i = 0; (flag = command_flag(args->command, i)); i++) {
        if (strcmp(flag->name, name) == 0 && !args_has(args, name) &&
            args->count < ARGS_MAX_FLAGS) {
            args->given[args->count].flag = flag;
            args->given[args->count++].value = value;
        }
    }
}

const char *args_each(const struct args *args, const char *name, int *place)
{
    for (; *place < args->count; ++*place)
        if (strcmp(args->given[*place].flag->name, name) == 0)
            return args->given[(*place)++].value;
    return NULL;
}

const char *args_text(const struct args *args, const char *name)
{
    const char *last = NULL;
    int place = 0;
    for (const char *value; (value = args_each(args, name, &place));)
        last = value;
    return last;
}

bool args_has(const struct args *args, const char *name)
{
    return args_text(args, name) != NULL;
}

const char *args_operand(const struct args *args, int index)
{
    return index < args->operand_count ? args->operands[index] : NULL;
}

enum karst_status refuse_flag(const char *flag, struct karst_error *error)
{
    error_prefix(error, "--%s", flag);
    return KARST_REFUSED;
}

enum karst_status args_whole(const struct args *args, const char *name, int64_t min, int64_t max,
                             int64_t *value, struct karst_error *error)
{
    const char *typed = args_text(args, name);
    if (!typed || number_whole(typed, min, max, value, error) == KARST_OK)
        return KARST_OK;
    return refuse_flag(name, error);
}

enum karst_status args_decimal(const struct args *args, const char *name, int places, int64_t min,
                               int64_t max, int64_t *value, struct karst_error *error)
{
    const char *typed = args_text(args, name);
    if (!typed || number_decimal(typed, places, min, max, value, error) == KARST_OK)
        return KARST_OK;
    return refuse_flag(name, error);
}

enum karst_status args_choice(const struct args *args, const char *name, const char *const *choices,
                              int *index, struct karst_error *error)
{
    const char *typed = args_text(args, name);
    return typed ? guess_among(typed, choices, name, index, error) : KARST_OK;
}
