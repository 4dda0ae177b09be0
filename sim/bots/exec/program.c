#include "sim/bots/exec/program.h"

#include <stdlib.h>
#include <string.h>

enum { QUEUE_MAX_BYTES = 32768 };

/* Agents may be opened and closed by other threads than those that play them. The lock covers the
 * list and each `users`; the rest of a program belongs to its thread, and then to its last user. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct bot_program *programs;

static bool is_ours(const struct bot_program *program)
{
    return pthread_equal(program->thread, pthread_self());
}

static struct bot_program *add_program(const char *command, int64_t limit_ms)
{
    size_t size = strlen(command) + 1;
    struct bot_program *program = calloc(1, sizeof *program + size);
    if (!program)
        return NULL;
    memcpy(program->command, command, size);
    program->child.limit_ms = limit_ms;
    program->thread = pthread_self();
    program->next = programs;
    programs = program;
    return program;
}

struct bot_program *program_acquire(struct bot_program *held, const char *command, int64_t limit_ms)
{
    if (held && is_ours(held))
        return held;
    program_release(held);
    pthread_mutex_lock(&lock);
    struct bot_program *program = programs;
    while (program && !(is_ours(program) && strcmp(program->command, command) == 0))
        program = program->next;
    if (!program)
        program = add_program(command, limit_ms);
    if (program)
        program->users++;
    pthread_mutex_unlock(&lock);
    return program;
}

void program_fail(struct bot_program *program, enum karst_status status)
{
    child_kill(&program->child);
    buffer_free(&program->queue);
    program->playing = 0;
    program->status = status;
}

void program_clear_failure(struct bot_program *program)
{
    program->status = KARST_OK;
}

static void flush(struct bot_program *program)
{
    struct child_process *child = &program->child;
    enum karst_status status = KARST_OK;
    if (!child->pid)
        status = child_start(child, program->command, &program->fault);
    if (status == KARST_OK)
        status = child_write(child, program->queue.data, program->queue.size, &program->fault);
    program->queue.size = 0;
    if (status != KARST_OK)
        program_fail(program, status);
}

void program_release(struct bot_program *program)
{
    if (!program)
        return;
    pthread_mutex_lock(&lock);
    bool last = --program->users == 0;
    struct bot_program **link = &programs;
    while (*link != program)
        link = &(*link)->next;
    if (last)
        *link = program->next;
    pthread_mutex_unlock(&lock);
    if (!last)
        return;
    if (program->child.pid)
        flush(program);
    child_stop(&program->child);
    buffer_free(&program->queue);
    free(program);
}

static int enqueue(const char *bytes, size_t size, void *queue)
{
    put_bytes(queue, bytes, size);
    return 0;
}

void program_send(struct bot_program *program, json_t *message)
{
    if (program->status == KARST_OK) {
        bool dumped = message && !json_dump_callback(message, enqueue, &program->queue, 0);
        put_u8(&program->queue, '\n');
        if (!dumped || program->queue.failed)
            program_fail(program, fail_memory(&program->fault));
        else if (program->queue.size > QUEUE_MAX_BYTES)
            flush(program);
    }
    json_decref(message);
}

char *program_receive(struct bot_program *program)
{
    char *line = NULL;
    if (program->status == KARST_OK)
        flush(program);
    if (program->status != KARST_OK)
        return NULL;
    enum karst_status status = child_read(&program->child, &line, &program->fault);
    if (status == KARST_OK)
        return line;
    program_fail(program, status);
    return NULL;
}
