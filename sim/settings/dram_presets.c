/*
 * Each preset is one channel that never sleeps, as in DRAMsim3. That gives LPDDR4 nearly its
 * standby current when asleep, so `lpddr4` has those of `lpddr4-3200` instead, both supplies in
 * one.
 *
 * ddr4, ddr4-bgi, lpddr4, gddr5   DRAMsim3's DDR4_8Gb_x8_3200, LPDDR4_8Gb_x16_2400 and
 * GDDR5_8Gb_x32 (University of Maryland), the last two at half the bus width so that a burst is 64
 * bytes. The model is calibrated on these. sdr           Typical timings and currents of a 16-bit
 * part at 90 MHz, all assumed. ddr3, gddr6   DRAMsim3's DDR3_8Gb_x8_1600 and GDDR6_8Gb_x16, the
 * second as 32 bits at 12 Gbit/s. ddr5          gem5's DDR5_4400_4x8, a 32-bit sub-channel, with
 * the usual 1 KiB page for each chip. lpddr4-3200   DRAMSys's figures for a 16-bit channel of a
 * Micron part, two bursts at a time. lpddr5        gem5's LPDDR5_5500_1x16_8B_BL32. Its currents
 * are assumed to be LPDDR4's.
 */
#include "sim/settings/dram_presets.h"

#include <strings.h>

#include "sim/util/text.h"

#define BANK "row-bank-column"
#define GROUPS "groups-interleaved"

enum {
    CALIBRATED_PRESETS = 4 /* they come first */
};

static const char *const names[] = {"ddr4", "ddr4-bgi", "lpddr4",      "gddr5",  "sdr",
                                    "ddr3", "ddr5",     "lpddr4-3200", "lpddr5", "gddr6"};

/* clang-format off */
static const struct {
    const char *setting;
    const char *values[COUNT_OF(names)];
} rows[] = {
    /*                        ddr4     ddr4-bgi lpddr4   gddr5    sdr       ddr3     ddr5     -3200    lpddr5   gddr6 */
    {"dram.channels",        {"1",     "1",     "1",     "1",     "1",      "1",     "1",     "1",     "1",     "1"}},
    {"dram.ranks",           {"2",     "2",     "2",     "1",     "1",      "2",     "1",     "1",     "1",     "1"}},
    {"dram.bank_groups",     {"4",     "4",     "2",     "1",     "1",      "1",     "8",     "1",     "1",     "1"}},
    {"dram.banks_per_group", {"4",     "4",     "4",     "16",    "4",      "8",     "4",     "8",     "8",     "16"}},
    {"dram.rows",            {"65536", "65536", "65536", "16384", "4096",   "65536", "65536", "32768", "32768", "16384"}},
    {"dram.row_bytes",       {"8192",  "8192",  "4096",  "8192",  "512",    "16384", "4096",  "2048",  "4096",  "4096"}},
    {"dram.mapping",         {BANK,    GROUPS,  BANK,    BANK,    BANK,     BANK,    GROUPS,  BANK,    BANK,    BANK}},
    {"dram.tck_ns",          {"0.63",  "0.63",  "0.83",  "0.667", "11.111", "1.25",  "0.4545","0.625", "1.4545","0.66"}},
    {"dram.burst_bytes",     {"64",    "64",    "64",    "64",    "16",     "64",    "64",    "64",    "64",    "64"}},
    {"dram.burst_cycles",    {"4",     "4",     "8",     "2",     "8",      "4",     "8",     "16",    "4",     "2"}},
    {"dram.cl",              {"22",    "22",    "17",    "24",    "3",      "11",    "32",    "28",    "16",    "24"}},
    {"dram.cwl",             {"16",    "16",    "14",    "7",     "1",      "8",     "30",    "14",    "9",     "16"}},
    {"dram.trcd_read",       {"22",    "22",    "15",    "24",    "2",      "11",    "32",    "29",    "13",    "24"}},
    {"dram.trcd_write",      {"22",    "22",    "15",    "20",    "2",      "11",    "32",    "29",    "13",    "20"}},
    {"dram.trp",             {"22",    "22",    "15",    "24",    "2",      "11",    "32",    "29",    "13",    "15"}},
    {"dram.tras",            {"52",    "52",    "32",    "56",    "4",      "28",    "71",    "68",    "29",    "32"}},
    {"dram.tccd_s",          {"4",     "4",     "4",     "2",     "1",      "4",     "8",     "16",    "4",     "2"}},
    {"dram.tccd_l",          {"8",     "8",     "6",     "2",     "1",      "4",     "11",    "16",    "4",     "2"}},
    {"dram.trrd_s",          {"4",     "4",     "8",     "10",    "2",      "6",     "8",     "16",    "7",     "9"}},
    {"dram.trrd_l",          {"8",     "8",     "8",     "10",    "2",      "6",     "11",    "16",    "7",     "9"}},
    {"dram.tfaw",            {"34",    "34",    "32",    "40",    "0",      "32",    "32",    "64",    "28",    "32"}},
    {"dram.t32aw",           {"0",     "0",     "0",     "360",   "0",      "0",     "0",     "0",     "0",     "420"}},
    {"dram.tppd",            {"0",     "0",     "2",     "5",     "0",      "0",     "2",     "4",     "2",     "2"}},
    {"dram.twtr_s",          {"4",     "4",     "8",     "10",    "0",      "6",     "6",     "16",    "9",     "7"}},
    {"dram.twtr_l",          {"12",    "12",    "16",    "10",    "0",      "6",     "22",    "16",    "9",     "7"}},
    {"dram.twr",             {"24",    "24",    "30",    "24",    "2",      "12",    "66",    "29",    "24",    "16"}},
    {"dram.trtp",            {"12",    "12",    "12",    "5",     "8",      "6",     "17",    "12",    "4",     "7"}},
    {"dram.trtrs",           {"1",     "1",     "1",     "1",     "1",      "1",     "2",     "1",     "1",     "1"}},
    {"dram.trfc",            {"560",   "560",   "392",   "74",    "6",      "280",   "649",   "448",   "145",   "392"}},
    {"dram.trefi",           {"12480", "12480", "8660",  "3800",  "1406",   "6240",  "8581",  "6246",  "2681",  "8660"}},
    {"dram.read_queue",      {"32",    "32",    "32",    "32",    "4",      "32",    "32",    "32",    "32",    "32"}},
    {"dram.write_buffer",    {"32",    "32",    "32",    "32",    "4",      "32",    "32",    "32",    "32",    "32"}},
    {"dram.idle_writes",     {"8",     "8",     "8",     "8",     "0",      "8",     "8",     "8",     "8",     "8"}},
    {"dram.bank_queue",      {"8",     "8",     "8",     "8",     "4",      "8",     "8",     "8",     "8",     "8"}},
    {"dram.row_hit_cap",     {"4",     "4",     "4",     "4",     "4",      "4",     "4",     "4",     "4",     "4"}},
    {"dram.closed_page",     {"off",   "off",   "off",   "off",   "off",    "off",   "off",   "off",   "off",   "off"}},
    {"dram.chips",           {"8",     "8",     "2",     "2",     "1",      "8",     "4",     "1",     "1",     "2"}},
    {"dram.vdd",             {"1.2",   "1.2",   "1.2",   "1.5",   "3.3",    "1.35",  "1.1",   "1.1",   "1.05",  "1.35"}},
    {"dram.idd0_ma",         {"57",    "57",    "80",    "71",    "80",     "67",    "122",   "45",    "45",    "71"}},
    {"dram.idd2n_ma",        {"37",    "37",    "34",    "60",    "20",     "36",    "92",    "27",    "27",    "60"}},
    {"dram.idd3n_ma",        {"52",    "52",    "47",    "61",    "30",     "51",    "142",   "30",    "30",    "61"}},
    {"dram.idd4r_ma",        {"168",   "168",   "243",   "248",   "90",     "125",   "530",   "275",   "275",   "248"}},
    {"dram.idd4w_ma",        {"150",   "150",   "228",   "231",   "90",     "125",   "479",   "210",   "210",   "231"}},
    {"dram.idd5ab_ma",       {"250",   "250",   "280",   "286",   "110",    "245",   "277",   "90",    "90",    "286"}},
    {"dram.idd2p_ma",        {"25",    "25",    "4.8",   "45",    "2",      "11",    "88",    "3",     "3",     "45"}},
    {"dram.idd6_ma",         {"30",    "30",    "0.95",  "35",    "2",      "24",    "102",   "0.5",   "0.5",   "35"}},
    {"dram.vpp",             {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "1.8",   "1.8",   "0"}},
    {"dram.ipp0_ma",         {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "3.5",   "3.5",   "0"}},
    {"dram.ipp2n_ma",        {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "2",     "2",     "0"}},
    {"dram.ipp3n_ma",        {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "2.25",  "2.25",  "0"}},
    {"dram.ipp4r_ma",        {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "2.25",  "2.25",  "0"}},
    {"dram.ipp4w_ma",        {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "2.25",  "2.25",  "0"}},
    {"dram.ipp5ab_ma",       {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "10",    "10",    "0"}},
    {"dram.ipp2p_ma",        {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "1.2",   "1.2",   "0"}},
    {"dram.ipp6_ma",         {"0",     "0",     "0",     "0",     "0",      "0",     "0",     "0.3",   "0.3",   "0"}},
    {"dram.sleep",           {"none",  "none",  "none",  "none",  "none",   "none",  "none",  "none",  "none",  "none"}},
    {"dram.txp",             {"10",    "10",    "9",     "12",    "1",      "5",     "17",    "12",    "5",     "12"}},
    {"dram.txs",             {"576",   "576",   "402",   "94",    "7",      "288",   "649",   "458",   "150",   "132"}},
};
/* clang-format on */

bool dram_preset_apply(Settings *settings, const char *name, Error *error)
{
    size_t preset = 0;
    while (preset < COUNT_OF(names) && strcasecmp(name, names[preset]) != 0) {
        preset++;
    }
    if (preset == COUNT_OF(names)) {
        return FAIL(error, DRAM_PRESET_SETTING " cannot be \"%.60s\"; give %s", name,
                    dram_preset_names().text);
    }
    bool applied = true;
    for (size_t i = 0; applied && i < COUNT_OF(rows); i++) {
        applied = settings_set(settings, rows[i].setting, rows[i].values[preset], error);
    }
    return applied;
}

SettingText dram_preset_names(void)
{
    SettingText list = {""};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        text_append(list.text, sizeof list.text, "%s%s",
                    i == 0                    ? ""
                    : i + 1 < COUNT_OF(names) ? ", "
                                              : " or ",
                    names[i]);
    }
    return list;
}

bool dram_timing_is_calibrated(const Settings *settings)
{
    /* The members from the ranks to the page policy are the timing; the currents follow. */
    const size_t begin = offsetof(Settings, dram_ranks);
    const size_t end = offsetof(Settings, dram_closed_page) + sizeof settings->dram_closed_page;
    bool matches = false;
    for (size_t i = 0; i < CALIBRATED_PRESETS; i++) {
        Settings preset = *settings;
        dram_preset_apply(&preset, names[i], &(Error){0});
        matches |= settings_agree_between(settings, &preset, begin, end);
    }
    return matches;
}
