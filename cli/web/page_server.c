#include "cli/web/page_server.h"

#include <arpa/inet.h>
#include <qrencode.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/web/listener.h"

enum {
    MAX_CONNECTIONS = 64,
    MAX_BODY = 32768, /* room for the longest line, with every byte escaped */
    TIMEOUT_S = 30,
    HOLD_US = 10000000,
    FLUSH_US = 500000,
};

void page_server_refuse(struct http_request *request, unsigned status, const char *line)
{
    http_reply_bytes(request, status, "text/plain; charset=utf-8", line, strlen(line));
    put_u8(&request->reply.bytes, '\n');
}

/* ---- Guards ---------------------------------------------------------------------------------- */

static bool has_token(const struct page_server *server, const char *url)
{
    size_t length = strlen(server->token);
    return strlen(url) > length + 1 && sodium_memcmp(url + 1, server->token, length) == 0 &&
           url[length + 1] == '/';
}

/* This stops DNS rebinding: an attacker can point a name at this machine, but not a number. */
static bool is_own_host(const char *host)
{
    char name[INET6_ADDRSTRLEN + 1];
    bool bracketed = host[0] == '[';
    struct karst_text text = TEXT(name);
    karst_say(&text, "%.*s", (int)strcspn(host + bracketed, bracketed ? "]" : ":"),
              host + bracketed);
    struct in6_addr number;
    return strcasecmp(name, "localhost") == 0 ||
           inet_pton(bracketed ? AF_INET6 : AF_INET, name, &number) == 1;
}

/* Following a link to the page is allowed from anywhere, since that tells the linker nothing. */
static bool is_own_origin(const struct http_request *request)
{
    const char *host = http_request_header(request, "Host"),
               *origin = http_request_header(request, "Origin");
    const char *site = http_request_header(request, "Sec-Fetch-Site");
    const char *use = http_request_header(request, "Sec-Fetch-Dest");
    if (!host || !is_own_host(host))
        return false;
    if (origin)
        return strncmp(origin, "http://", strlen("http://")) == 0 &&
               strcmp(origin + strlen("http://"), host) == 0;
    return !site || strcmp(site, "same-origin") == 0 || (use && strcmp(use, "document") == 0);
}

static void on_head(void *server, struct http_request *request)
{
    if (!has_token(server, request->path) || !is_own_origin(request))
        page_server_refuse(request, MHD_HTTP_FORBIDDEN,
                           "This game is private. Open the whole address that karst printed.");
    else if (!http_request_reads(request) && strcmp(request->method, "POST") != 0)
        page_server_refuse(request, MHD_HTTP_NOT_IMPLEMENTED, "Use GET or POST.");
}

static void on_body(void *server, struct http_request *request)
{
    (void)server;
    if (request->body.size > MAX_BODY || request->body.failed)
        page_server_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE, "A request has at most 32 KiB.");
}

/* ---- Requests -------------------------------------------------------------------------------- */

static void on_request(void *context, struct http_request *request)
{
    struct page_server *server = context;
    bool posts = !http_request_reads(request);
    json_t *posted =
        posts ? json_loadb((const char *)request->body.data, request->body.size, 0, NULL) : NULL;
    if (posts && !json_is_object(posted))
        page_server_refuse(request, MHD_HTTP_BAD_REQUEST, "Post one JSON object.");
    else
        server->answer(server->context, request, request->path + strlen(server->token) + 2, posted);
    json_decref(posted);
    if (!request->reply.status && server->held != request)
        page_server_refuse(request, MHD_HTTP_NOT_FOUND, "There is no such page.");
}

/* A held connection is not watched, so one whose page has gone lasts until it is released. */
void page_server_hold(struct page_server *server, struct http_request *request)
{
    if (!server->held)
        loop_start_ticker(server->http.loop, &server->hold_timer, HOLD_US);
    request->next = server->held;
    server->held = request;
    http_suspend(request);
}

void page_server_release(struct page_server *server)
{
    loop_stop_ticker(server->http.loop, &server->hold_timer);
    for (; server->held; server->held = server->held->next)
        http_resume(&server->http, server->held);
}

static void end_hold(void *server, int64_t ticks)
{
    (void)ticks;
    page_server_release(server);
}

/* ---- Opening and closing --------------------------------------------------------------------- */

static bool is_light(const QRcode *code, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < code->width && y < code->width;
    return !inside || !(code->data[y * code->width + x] & 1);
}

/* Two modules a character, with the light ones inked, as suits a dark terminal. Where there is
 * colour it is white on black, whatever the terminal's own. */
static void print_qr_code(FILE *out, const char *url)
{
    enum { MARGIN = 4 };
    static const char *const blocks[] = {" ", "\u2580", "\u2584", "\u2588"};
    QRcode *code = QRcode_encodeString8bit(url, 0, QR_ECLEVEL_L);
    if (!code)
        return;
    const char *plain = style(out, STYLE_PLAIN);
    for (int y = -MARGIN; y < code->width + MARGIN; y += 2) {
        fputs(*plain ? "\033[97;40m" : "", out);
        for (int x = -MARGIN; x < code->width + MARGIN; x++)
            fputs(blocks[is_light(code, x, y) + 2 * is_light(code, x, y + 1)], out);
        fprintf(out, "%s\n", plain);
    }
    QRcode_free(code);
}

static void announce(const struct page_server *server, const struct listener *listener,
                     const char *skin)
{
    char url[sizeof listener->url + sizeof server->token + 64];
    struct karst_text text = TEXT(url);
    karst_say(&text, "%s/%s/", listener->url, server->token);
    if (skin)
        karst_say(&text, "?skin=%s", skin);
    if (!listener->is_local)
        print_qr_code(stderr, url);
    notify(listener->is_local ? "Open this in a browser, and press Ctrl-C here to stop:"
                              : "Scan the code or open this address, which lets in anybody on your "
                                "network who has it. Ctrl-C stops.");
    printf("%s\n", url);
    fflush(stdout);
}

enum karst_status page_server_open(struct page_server *server, const char *address,
                                   const char *skin, struct loop *loop, struct karst_error *error)
{
    uint8_t secret[PAGE_TOKEN_BYTES];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(server->token, sizeof server->token, secret, sizeof secret);
    server->hold_timer = (struct loop_ticker){.tick = end_hold, .context = server};
    server->http = (struct http_server){.on_head = on_head,
                                        .on_body = on_body,
                                        .on_request = on_request,
                                        .context = server,
                                        .max_connections = MAX_CONNECTIONS,
                                        .max_from_one_address = MAX_CONNECTIONS / 2,
                                        .timeout_s = TIMEOUT_S};
    struct listener listener;
    enum karst_status status = listener_open(&listener, address, 0, error);
    if (status == KARST_OK)
        status = http_server_open(&server->http, listener.fd, loop, error);
    if (status != KARST_OK)
        return status;
    interrupt_catch();
    announce(server, &listener, skin);
    return KARST_OK;
}

void page_server_close(struct page_server *server)
{
    struct loop *loop = server->http.loop;
    if (!loop)
        return;
    int64_t until_us = loop_now_us(loop) + FLUSH_US;
    page_server_release(server);
    while (http_server_is_busy(&server->http) && loop_now_us(loop) < until_us) {
        loop_once_until(loop, until_us);
        page_server_release(server);
    }
    http_server_close(&server->http);
}
