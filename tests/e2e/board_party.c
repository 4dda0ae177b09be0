/* Posting a party's games. */
#include <sys/socket.h>

#include "tests/support/board.h"
#include "tests/support/live_nodes.h"

TEST(a_silent_board_holds_up_neither_chat_nor_the_next_game)
{
    int port, silent = bind_loopback(&port);
    require(listen(silent, 1) == 0);
    struct live_node *ana = node_make("ana");
    ana->live.plan.board = test_format("127.0.0.1:%d", port);
    struct live_node *bo = node_enter(node_make("bo"), node_enter(ana, NULL));
    nodes_begin_hunt(ana, bo);
    node_type(ana, "climb");
    node_await(ana, "Back in the lobby");
    node_await(bo, "Back in the lobby");
    loop_once_until(&nodes_loop, 0);
    require(poll(&(struct pollfd){silent, POLLIN, 0}, 1, 60000) == 1);

    node_type(ana, "again?");
    node_await(bo, "<ana> again?");
    nodes_begin_hunt(ana, bo);
    assert_lacks(ana->said, "has not taken");
    uploader_close(ana->live.uploader);
    ana->live.uploader = NULL;
    assert_contains(ana->said, "has not taken 1 game yet: it has not answered");
}
