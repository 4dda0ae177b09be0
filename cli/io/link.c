#include "cli/io/link.h"

#include "core/radio/settle.h"

/* Warns of what could break the band's rules and only the user can check. */
static void warn_of_band_rules(const struct radio *radio, bool has_antenna,
                               const struct link_listener *listener)
{
    if (radio->module->id == MODULE_WAVESHARE)
        link_emit(listener, LINK_CAUTION, LINK_RADIO,
                  "%s needs the -%s model of this stick. Check its label: karst cannot tell.",
                  radio->band->name, radio->band->high_hz < 500000000 ? "LF" : "HF");
    int ce_dbm = radio->band->is_european ? radio->module->ce_dbm : 0;
    if (ce_dbm && radio->power_dbm > ce_dbm)
        link_emit(listener, LINK_CAUTION, LINK_RADIO,
                  "Its maker's guide wants this module under %d dBm for CE conformity.",
                  ce_dbm + 1);
    const struct mesh_region *region = mesh_region_in(radio->band);
    if (region && mesh_slot_count(region, mesh_presets[0].bandwidth_hz) == 1)
        link_emit(listener, LINK_CAUTION, LINK_RADIO,
                  "Every Meshtastic node of region %s shares this channel, so expect their "
                  "traffic, and spare them yours.",
                  region->band.name);
    struct radio as_sold = *radio;
    struct karst_error excess;
    as_sold.antenna_cdbi = radio->module->antenna_cdbi;
    if (!has_antenna && radio_settle(&as_sold, &excess) != KARST_OK)
        link_emit(listener, LINK_CAUTION, LINK_RADIO,
                  "This is too much power for the antenna that the module is sold with: %s. If "
                  "yours is another, give its --antenna-dbi.",
                  excess.message);
}

enum karst_status link_open(struct link *link, struct loop *loop,
                            const struct link_options *options, struct link_listener listener,
                            struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    if (options->listen || options->connect_count > 0) {
        link->paths |= LINK_TCP;
        tcp_open(&link->tcp, loop, listener);
    }
    if (options->listen)
        status = tcp_listen(&link->tcp, options->listen, error);
    for (int i = 0; i < options->connect_count && status == KARST_OK; i++)
        status = tcp_connect(&link->tcp, options->connect[i], error);
    if (status != KARST_OK || !options->port)
        return status;
    link->paths |= LINK_RADIO;
    status = radio_port_open(&link->port, loop, options->port, &options->radio, listener, error);
    if (status == KARST_OK && !link->port.radio.module->is_node)
        warn_of_band_rules(&link->port.radio, options->radio.antenna_cdbi != RADIO_UNSET,
                           &listener);
    return status;
}

void link_close(struct link *link)
{
    if (link->paths & LINK_TCP)
        tcp_close(&link->tcp);
    if (link->paths & LINK_RADIO)
        radio_port_close(&link->port);
    link->paths = 0;
}

bool link_send(struct link *link, enum link_path path, const uint8_t *frame, size_t size)
{
    return link_paths_up(link) & path &&
           (path == LINK_TCP ? tcp_send(&link->tcp, frame, size)
                             : radio_port_send(&link->port, frame, size));
}

unsigned link_paths_up(const struct link *link)
{
    return link->paths &
           ((link->port.up ? LINK_RADIO : 0) | (tcp_peers_up(&link->tcp) ? LINK_TCP : 0));
}

const struct radio *link_radio(const struct link *link)
{
    return link->paths & LINK_RADIO ? &link->port.radio : NULL;
}
