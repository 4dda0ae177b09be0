/* blocks_take() sees every line of a log, so it looks at little more than a line's two ends. */
#include "replay/diff/logs/blocks.h"

#include <strings.h>

static bool contains(struct slice text, const char *word)
{
    size_t size = strlen(word);
    for (size_t at = 0; at + size <= text.size; at++)
        if ((text.at[at] | 0x20) == (word[0] | 0x20) && strncasecmp(text.at + at, word, size) == 0)
            return true;
    return false;
}

void blocks_begin(struct log_blocks *blocks, struct slice sample)
{
    *blocks = (struct log_blocks){.closes_tags = contains(sample, "[/")};
}

static bool is_tag(struct slice line)
{
    char first = line.at[0], last = line.at[line.size - 1];
    if (!(first == '[' && last == ']') && !(first == '<' && last == '>'))
        return false;
    return line.size > 2 && (is_letter(line.at[1]) || is_one_of(line.at[1], "/+")) &&
           line.at[line.size - 2] != '/' && !memchr(line.at, last, line.size - 1);
}

static bool is_heading(struct slice line)
{
    char first = line.at[0], last = line.at[line.size - 1];
    bool ruled = (last == '-' || last == '=') && line.size > 2 && line.at[line.size - 2] == last;
    return (ruled || first == '#') && (contains(line, "turn") || contains(line, "frame") ||
                                       contains(line, "tick") || contains(line, "step"));
}

static enum block_kind kind_of(struct log_blocks *blocks, struct slice line)
{
    if (line.at[line.size - 1] == '{')
        return BLOCK_BRACKETED;
    if (line.at[0] == '}')
        return BLOCK_CLOSING;
    if (!is_tag(line))
        return is_heading(line) ? BLOCK_HEADING : BLOCK_INDENT;
    blocks->closes_tags |= line.at[0] == '[' && line.at[1] == '/';
    if (line.at[1] == '/')
        return BLOCK_CLOSING;
    return line.at[0] == '<' || blocks->closes_tags ? BLOCK_BRACKETED : BLOCK_SECTION;
}

static size_t leading_digits(const char *text, size_t size)
{
    size_t count = 0;
    while (count < size && is_digit(text[count]))
        count++;
    return count;
}

/* Whether a line ends the block. Numbers that are aligned to the right are not indented. */
static bool ends(const struct log_block *block, enum block_kind kind, size_t indent,
                 struct slice line)
{
    if (kind == BLOCK_HEADING && indent <= block->indent)
        return true;
    if (block->kind == BLOCK_INDENT && indent > block->indent)
        return is_digit(line.at[0]) && block->indent + leading_digits(block->text, block->size) ==
                                           indent + leading_digits(line.at, line.size);
    if (block->kind == BLOCK_INDENT || block->kind == BLOCK_CLOSING)
        return true;
    return indent < block->indent || (block->kind == BLOCK_SECTION && kind == BLOCK_SECTION);
}

/* Marks the nearest bracket as closing with this line. Returns false if none is open. */
static bool close_bracket(struct log_blocks *blocks, size_t indent)
{
    for (int depth = blocks->depth; depth > 0; depth--) {
        struct log_block *block = &blocks->stack[depth - 1];
        if (block->kind == BLOCK_BRACKETED && (block->indent <= indent || depth == 1)) {
            block->kind = BLOCK_CLOSING;
            blocks->depth = depth;
            return true;
        }
    }
    return false;
}

void blocks_take(struct log_blocks *blocks, struct slice whole_line)
{
    size_t indent = 0;
    struct slice line = whole_line;
    for (; line.size > 0 && is_blank(*line.at); line.at++, line.size--)
        indent += *line.at == '\t' ? 8 - indent % 8 : 1;
    if (blocks->tabs_separate)
        indent = 0;
    line = slice_trim_end(line);
    if (line.size == 0)
        return;

    enum block_kind kind = kind_of(blocks, line);
    struct log_block *stack = blocks->stack;
    if (kind == BLOCK_BRACKETED && line.size == 1 && blocks->depth > 0 &&
        stack[blocks->depth - 1].kind == BLOCK_INDENT &&
        stack[blocks->depth - 1].indent == indent) {
        stack[blocks->depth - 1].kind = BLOCK_BRACKETED;
        return;
    }
    if (line.at[0] == '}' && kind == BLOCK_BRACKETED)
        close_bracket(blocks, indent);
    if (kind == BLOCK_CLOSING && close_bracket(blocks, indent))
        return;
    while (blocks->depth > BLOCK_DEPTH_MAX ||
           (blocks->depth > 0 && ends(&stack[blocks->depth - 1], kind, indent, line)))
        blocks->depth--;

    struct log_block *block = &stack[blocks->depth++];
    block->kind = kind == BLOCK_CLOSING ? BLOCK_INDENT : kind;
    block->indent = indent;
    block->size = line.size < BLOCK_NAME_MAX ? line.size : BLOCK_NAME_MAX;
    memmove(block->text, line.at, block->size);
}

static struct slice block_name(const struct log_block *block)
{
    return slice_strip((struct slice){block->text, block->size}, "#-=*+[]<>{}:,\" \t");
}

void blocks_say_path(const struct log_blocks *blocks, struct karst_text *text)
{
    for (int i = 0; i < blocks->depth - 1; i++) {
        struct slice name = block_name(&blocks->stack[i]);
        if (name.size > 0)
            karst_say(text, "%.*s/", SLICE_ARGS(name));
    }
}

static bool is_plain_words(struct slice name)
{
    for (size_t i = 0; i < name.size; i++) {
        bool begins_word = i == 0 || name.at[i - 1] == ' ';
        if (begins_word ? !is_letter(name.at[i])
                        : !is_alphanumeric(name.at[i]) && !is_one_of(name.at[i], " .-"))
            return false;
    }
    return name.size > 0;
}

void blocks_say_scope(const struct log_blocks *blocks, struct karst_text *text)
{
    for (int i = 0; i < blocks->depth; i++) {
        const struct log_block *block = &blocks->stack[i];
        if (i == blocks->depth - 1 && block->kind == BLOCK_INDENT)
            break;
        if (is_plain_words(block_name(block)))
            karst_say(text, "%.*s/", SLICE_ARGS(block_name(block)));
    }
}
