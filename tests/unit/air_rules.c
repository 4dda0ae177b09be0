/* Time on air, the bands, and the hour's budget. */
#include "core/dice.h"
#include "core/radio/duty.h"
#include "core/radio/settle.h"
#include "tests/support/shell.h"

/* Each row equals what Semtech's sx126x driver computes. */
TEST(airtime_equals_every_reference_vector)
{
    char *at = strchr(file_text(source_path("tests/data/airtime.csv")), '\n');
    int rows = 0;
    for (; at[1]; rows++) {
        int cell[8];
        for (size_t i = 0; i < COUNT(cell); i++)
            cell[i] = (int)strtol(at + 1, &at, 10);
        struct lora lora = {cell[0], cell[1], cell[2], cell[3], !cell[5], !cell[6], false};
        lora.low_rate = lora_wants_low_rate(&lora);
        assert_int_equal(lora_airtime_us(&lora, cell[4]), cell[7]);
    }
    assert_int_equal(rows, 67);
}

TEST(each_family_adds_its_own_header_and_preamble)
{
    static const struct {
        int sf, khz;
        double ms[3];
    } costs[] = {{7, 125, {56.6, 67.8, 65.8}},
                 {9, 125, {185.3, 205.8, 222.2}},
                 {7, 250, {28.3, 45.7, 32.9}},
                 {7, 500, {14.1, 34.9, 16.4}}};
    for (size_t row = 0; row < COUNT(costs); row++) {
        for (int id = 0; id < 3; id++) {
            struct radio radio = radio_on(&bands[0], &modules[id]);
            radio.sf = costs[row].sf;
            radio.bandwidth_hz = 1000 * costs[row].khz;
            int64_t airtime_us = radio_airtime_us(&radio, 16 - modules[id].framing_bytes);
            assert_near((double)airtime_us / 1000, costs[row].ms[id], 0.06);
        }
    }
    struct radio slow = {.module = &modules[MODULE_RNODE], .bandwidth_hz = 125000, .sf = 11};
    assert_false(radio_lora(&slow).low_rate);
    slow.module = &modules[MODULE_WAVESHARE];
    assert_true(radio_lora(&slow).low_rate);
}

static struct radio unsettled(const char *band_name, enum module_id module)
{
    const struct band *band;
    assert_ok(band_find(band_name, &band, &test_error));
    return radio_on(band, &modules[module]);
}

/* The settings as one line, or why they are refused. */
static const char *verdict(struct radio radio)
{
    if (radio_settle(&radio, &test_error) != KARST_OK)
        return test_error.message;
    char line[128];
    struct karst_text text = TEXT(line);
    radio_describe(&text, &radio);
    return test_format("%s", line);
}

TEST(defaults_suit_band_and_module)
{
    assert_string_equal(verdict(unsettled("eu868", MODULE_WAVESHARE)),
                        "waveshare, eu868, 867 MHz, SF7, 125 kHz, 10 dBm");
    assert_string_equal(verdict(unsettled("EU869", MODULE_RYLR998)),
                        "rylr998, eu869, 869.525 MHz, SF7, 125 kHz, 13 dBm");
    assert_contains(verdict(unsettled("us915", MODULE_RYLR998)), "22 dBm");
    assert_string_equal(verdict(unsettled("us915", MODULE_RNODE)),
                        "rnode, us915, 915 MHz, SF7, 500 kHz, 17 dBm");
    assert_contains(verdict(unsettled("as923", MODULE_WAVESHARE)), " 923 MHz");
    assert_contains(verdict(unsettled("eu433", MODULE_WAVESHARE)), "434 MHz, SF7, 125 kHz, 10 dBm");
    assert_contains(verdict(unsettled("eu869", MODULE_WAVESHARE)), "has no channel inside eu869");
    assert_contains(verdict(unsettled("eu433", MODULE_RYLR998)), "has no channel inside eu433");
}

TEST(refusals_name_the_nearest_legal_choice)
{
    enum { U = RADIO_UNSET };
    static const struct {
        const char *band;
        enum module_id module;
        int hz, bandwidth_hz, sf, dbm, cdbi;
        const char *advice;
    } cases[] = {
        {"eu868", MODULE_WAVESHARE, 868000000, U, U, U, U, "--freq 867"},
        {"eu868", MODULE_WAVESHARE, 866400000, U, U, U, U, "whole MHz only; the nearest legal"},
        {"eu868", MODULE_RNODE, 867900000, 500000, U, U, U, "--freq 867.75"},
        {"au915", MODULE_RYLR998, 915000000, U, U, U, U, "--freq 915.0625"},
        {"us915", MODULE_RNODE, U, 125000, U, U, U, "--bw 500"},
        {"eu869", MODULE_RNODE, U, 500000, U, U, U, "--bw 250"},
        {"eu868", MODULE_RNODE, U, 200000, U, U, U, "--bw 250"},
        {"eu868", MODULE_RYLR998, U, U, 12, U, U, "--sf 9"},
        {"eu868", MODULE_RNODE, U, U, 6, U, U, "--sf 7"},
        {"as923", MODULE_WAVESHARE, U, U, 12, U, U, "400 ms a packet"},
        {"eu868", MODULE_RNODE, U, U, U, 15, U, "--power 14"},
        {"eu868", MODULE_RNODE, U, U, U, 14, 600, "--power 10"},
        {"eu868", MODULE_WAVESHARE, U, U, U, 8, U, "--power 10"},
        {"us915", MODULE_RYLR896, U, U, U, 20, U, "--power 15"},
        {"eu433", MODULE_WAVESHARE, U, U, U, U, 600, "an antenna of less gain"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct radio radio = unsettled(cases[i].band, cases[i].module);
        radio.frequency_hz = cases[i].hz;
        radio.bandwidth_hz = cases[i].bandwidth_hz;
        radio.sf = cases[i].sf;
        radio.power_dbm = cases[i].dbm;
        radio.antenna_cdbi = cases[i].cdbi;
        assert_contains(verdict(radio), cases[i].advice);
    }
}

TEST(a_dwell_limit_bounds_the_frame)
{
    struct radio radio = unsettled("as923", MODULE_WAVESHARE);
    radio.sf = 9;
    assert_ok(radio_settle(&radio, &test_error));
    assert_int_equal(radio_max_frame(&radio), 66 - 4 - 3);
}

/* A greedy sender that restarts now and then, on a new clock, is checked against an exact log. */
TEST(no_hour_holds_more_than_the_allowance_across_restarts)
{
    enum { FRAMES = 3000 };
    static int64_t start_us[FRAMES], length_us[FRAMES];
    struct karst_dice dice = karst_dice_open(1, 0);
    struct duty duty;
    duty_init(&duty, 36 * SECOND_US);
    int64_t now_us = 0, offset_us = 0, total_us = 0;
    for (int i = 0; i < FRAMES; i++) {
        if (karst_below(&dice, 200) == 0) {
            now_us += karst_below(&dice, 60 * SECOND_US);
            offset_us = karst_below(&dice, HOUR_US) - now_us;
            duty_init(&duty, 36 * SECOND_US);
            for (int j = 0; j < i; j++)
                duty_recall(&duty, now_us + offset_us, now_us - start_us[j], length_us[j]);
        }
        length_us[i] = 50000 + karst_below(&dice, 200000);
        now_us += duty_wait_us(&duty, now_us + offset_us, length_us[i]);
        require(duty_left_us(&duty, now_us + offset_us) >= length_us[i]);
        duty_spend(&duty, now_us + offset_us, length_us[i]);
        start_us[i] = now_us;
        now_us += length_us[i];
        total_us += length_us[i];

        int64_t hour_us = 0;
        for (int j = i; j >= 0 && start_us[j] + length_us[j] > start_us[i] - HOUR_US; j--)
            hour_us += length_us[j];
        require(hour_us <= 36 * SECOND_US);
    }
    require(total_us * 100 > now_us * 98 / 100); /* and little of it goes unused */
}

TEST(the_budget_has_its_edges)
{
    struct duty duty;
    duty_init(&duty, SECOND_US);
    assert_int_equal(duty_wait_us(&duty, 0, SECOND_US + 1), INT64_MAX);
    duty_spend(&duty, HOUR_US, SECOND_US);
    assert_int_equal(duty_left_us(&duty, 0), 0);
    assert_int_equal(duty_wait_us(&duty, HOUR_US, 1), HOUR_US + 20 * SECOND_US);
    assert_int_equal(duty_left_us(&duty, 1000 * HOUR_US), SECOND_US);
    duty_init(&duty, HOUR_US);
    duty_spend(&duty, 0, HOUR_US);
    assert_int_equal(duty_wait_us(&duty, 0, SECOND_US), 0);
}

TEST(a_paced_sender_never_waits_long)
{
    struct duty duty;
    duty_init(&duty, 36 * SECOND_US);
    int64_t now_us = 0, longest_us = 0, total_us = 0;
    for (; now_us < 3 * HOUR_US; now_us += 100000, total_us += 100000) {
        int64_t wait_us = duty_paced_wait_us(&duty, now_us, 100000, 18 * SECOND_US);
        now_us += wait_us;
        longest_us = max64(longest_us, wait_us);
        assert_int_equal(duty_wait_us(&duty, now_us, 100000), 0);
        duty_spend(&duty, now_us, 100000);
    }
    assert_in_range(longest_us, 19 * SECOND_US,
                    25 * SECOND_US); /* 100 ms at 18 s an hour is 20 s */
    require(total_us > 100 * SECOND_US);
}
