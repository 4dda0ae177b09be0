/* Members of a live party inside the test, over loopback, on one loop whose clock skips ahead. */
#ifndef TESTS_SUPPORT_LIVE_NODES_H
#define TESTS_SUPPORT_LIVE_NODES_H

#include "cli/party/member.h"
#include "tests/support/test.h"

struct live_node {
    struct screen screen;
    struct live_party live;
    char said[1 << 16]; /* every line that its screen was given */
    char address[64];   /* of its port or its listener, which it may name until it has closed */
};

extern struct loop nodes_loop;

/* A member that would invite to a hunt. Its plan may be changed until node_enter(). */
struct live_node *node_make(const char *nick);
/* Enters the lobby. It connects to `listener`, and waits to hear it. With NULL it uses the port in
 * its plan, or else listens. */
struct live_node *node_enter(struct live_node *node, struct live_node *listener);
/* The same, with no waiting. */
struct live_node *node_connect(struct live_node *node, const struct live_node *listener);
int node_port(const struct live_node *listener);

/* Gives its screen a line, and turns the loop once. */
void node_type(struct live_node *node, const char *line);
void nodes_pass_seconds(int seconds);
/* Turns the loop until it has said something, and returns the time. */
int64_t node_await(const struct live_node *node, const char *part);
/* The first invites to a hunt, the second joins, and it begins. */
void nodes_begin_hunt(struct live_node *first, struct live_node *second);

#endif
