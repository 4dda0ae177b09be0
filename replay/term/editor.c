#include "replay/term/editor.h"

#include <string.h>

#include "replay/term/codes.h"

void editor_set(struct editor *editor, const char *text)
{
    struct karst_text line = TEXT(editor->text);
    karst_say(&line, "%s", text);
    editor->cursor = line.length;
}

static size_t before(const char *text, size_t at)
{
    while (at > 0 && (text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static size_t after(const char *text, size_t at)
{
    uint32_t point;
    return at + text_decode(text + at, &point);
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ')
        at--;
    while (at > 0 && text[at - 1] != ' ')
        at--;
    return at;
}

static void cut(struct editor *editor, size_t from, size_t to)
{
    memmove(editor->text + from, editor->text + to, strlen(editor->text + to) + 1);
    editor->cursor = from;
}

static void insert(struct editor *editor, int point)
{
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = 1 + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    if (strlen(editor->text) + length >= sizeof editor->text)
        return;
    char *at = editor->text + editor->cursor;
    memmove(at + length, at, strlen(at) + 1);
    for (size_t i = length - 1; i > 0; i--, point >>= 6)
        at[i] = (char)(0x80 | (point & 0x3f));
    at[0] = (char)(leads[length] | point);
    editor->cursor += length;
}

void editor_press(struct editor *editor, int key)
{
    const char *text = editor->text;
    size_t at = editor->cursor;
    if (key == KARST_KEY_LEFT)
        editor->cursor = before(text, at);
    else if (key == KARST_KEY_RIGHT)
        editor->cursor = after(text, at);
    else if (key == KARST_KEY_HOME || key == TTY_CONTROL('A'))
        editor->cursor = 0;
    else if (key == KARST_KEY_END || key == TTY_CONTROL('E'))
        editor->cursor = strlen(text);
    else if (key == KARST_KEY_BACKSPACE)
        cut(editor, before(text, at), at);
    else if (key == KARST_KEY_DELETE || key == TTY_CONTROL('D'))
        cut(editor, at, after(text, at));
    else if (key == TTY_CONTROL('W'))
        cut(editor, word_before(text, at), at);
    else if (key == TTY_CONTROL('U'))
        cut(editor, 0, at);
    else if (key == TTY_CONTROL('K'))
        cut(editor, at, strlen(text));
    else if (key >= ' ')
        insert(editor, key);
}

void editor_draw(const struct editor *editor, struct karst_pen *pen, struct karst_ink ink)
{
    char head[TEXT_MAX_LINE] = "", safe[TEXT_ESCAPED(TEXT_MAX_LINE)];
    memcpy(head, editor->text, editor->cursor);
    safe_text(safe, sizeof safe, head);

    struct karst_pen line = {pen->box, 0, pen->y};
    karst_cut_left(&line.box, pen->x);
    line.x =
        (int)min64(0, line.box.width - 1 - canvas_columns(pen->box.canvas, safe, strlen(safe)));
    canvas_write(&line, ink, safe, strlen(safe));
    canvas_show_cursor(&line);
    karst_write(&line, ink, "%s", SAFE(editor->text + editor->cursor));
    pen->x += line.x;
}
