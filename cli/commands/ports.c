#include <errno.h>
#include <libserialport.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "replay/text/json.h"
#include "sim/network/channel.h"

struct candidate {
    const char *path, *description, *hint;
    char usb[10]; /* "1a86:55d3", or empty */
    bool emulated;
};

/* A USB id names only the serial chip, which other devices use too. */
static const char *hint_for(int vendor, int product)
{
    if (vendor == 0x1a86 && product == 0x55d3)
        return "has the chip of a Waveshare USB-TO-LoRa";
    return "could be a Meshtastic or MeshCore node, an RNode, or an RYLR on an adapter";
}

static enum karst_status show(const struct args *args, const struct candidate *port,
                              struct karst_error *error)
{
    bool allowed = access(port->path, R_OK | W_OK) == 0;
    if (args_has(args, "json"))
        return print_json(stdout,
                          json_pack("{s:o, s:o, s:s?, s:b, s:b}", "port", json_of_text(port->path),
                                    "description", json_of_text(port->description), "usb",
                                    port->usb[0] ? port->usb : NULL, "emulated", port->emulated,
                                    "permitted", allowed),
                          error);
    printf("%-14s  %s", SAFE(port->path), SAFE(port->description ? port->description : ""));
    if (port->usb[0])
        printf(" (USB %s): %s", port->usb, port->hint);
    printf("%s\n", allowed ? "" : "; no permission (join the dialout group, then log in again)");
    return KARST_OK;
}

/* Those on USB, or the others. Returns how many, or -1. */
static int show_real(const struct args *args, struct sp_port **list, bool on_usb,
                     struct karst_error *error)
{
    int count = 0;
    for (; list && *list; list++) {
        if ((sp_get_port_transport(*list) == SP_TRANSPORT_USB) != on_usb)
            continue;
        struct candidate port = {.path = sp_get_port_name(*list),
                                 .description = sp_get_port_description(*list)};
        int vendor, product;
        if (on_usb && sp_get_port_usb_vid_pid(*list, &vendor, &product) == SP_OK) {
            snprintf(port.usb, sizeof port.usb, "%04x:%04x", vendor & 0xffff, product & 0xffff);
            port.hint = hint_for(vendor, product);
        }
        if (!on_usb)
            port.description = "a serial port that is not on USB";
        if (show(args, &port, error) != KARST_OK)
            return -1;
        count++;
    }
    return count;
}

static int show_emulated(const struct args *args, struct karst_error *error)
{
    int count = 0;
    for (int i = 0; i < CHANNEL_MAX_NODES; i++) {
        char name[16];
        struct path path;
        snprintf(name, sizeof name, "air/%d", i);
        if (store_path(HOME_STATE, name, &path, NULL) != KARST_OK || access(path.text, F_OK) != 0)
            continue;
        struct candidate port = {path.text, "an emulated module of `karst air`", .emulated = true};
        if (show(args, &port, error) != KARST_OK)
            return -1;
        count++;
    }
    return count;
}

static enum karst_status ports(struct args *args, struct karst_error *error)
{
    struct sp_port **list = NULL;
    if (sp_list_ports(&list) != SP_OK) {
        notify("karst: cannot list this machine's serial ports: %s", strerror(errno));
        list = NULL;
    }
    int on_usb = show_real(args, list, true, error);
    int emulated = on_usb < 0 ? -1 : show_emulated(args, error);
    int others = emulated < 0 ? -1 : show_real(args, list, false, error);
    if (list)
        sp_free_port_list(list);
    if (others < 0)
        return KARST_SYSTEM;
    if (on_usb + emulated == 0)
        notify("No USB serial port was found. Plug a module in, with a cable that carries data, or "
               "emulate some with `karst air`.");
    return KARST_OK;
}

const struct command ports_command = {
    .name = "ports",
    .topic = TOPIC_RADIO,
    .summary = "list the serial ports that could have a LoRa module",
    .usage = "[--json]",
    .about = "Lists ports on USB, then those of a running `karst air`, then the rest. No port is "
             "opened, so no device is disturbed; `karst party` finds out which module is on the "
             "port that you give it.",
    .examples = "karst ports\n"
                "karst ports --json",
    .flags = {json_flags},
    .run = ports,
};
