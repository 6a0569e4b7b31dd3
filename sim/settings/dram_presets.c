/*
 * The figures are those of DRAMsim3's DDR4_8Gb_x8_3200, LPDDR4_8Gb_x16_2400 and GDDR5_8Gb_x32
 * (University of Maryland), the last two at half the bus width so that a burst is 64 bytes.
 */
#include "sim/settings/dram_presets.h"

#include <strings.h>

#include "sim/util/text.h"

static const char *const names[] = {"ddr4", "ddr4-bgi", "lpddr4", "gddr5"};

/* clang-format off */
static const struct {
    const char *setting;
    const char *values[COUNT_OF(names)];
} rows[] = {
    {"dram.channels",        {"1",     "1",     "1",     "1"}},
    {"dram.ranks",           {"2",     "2",     "2",     "1"}},
    {"dram.bank_groups",     {"4",     "4",     "2",     "1"}},
    {"dram.banks_per_group", {"4",     "4",     "4",     "16"}},
    {"dram.rows",            {"65536", "65536", "65536", "16384"}},
    {"dram.row_bytes",       {"8192",  "8192",  "4096",  "8192"}},
    {"dram.mapping",         {"row-bank-column", "groups-interleaved",
                              "row-bank-column", "row-bank-column"}},
    {"dram.tck_ns",          {"0.63",  "0.63",  "0.83",  "0.667"}},
    {"dram.burst_cycles",    {"4",     "4",     "8",     "2"}},
    {"dram.cl",              {"22",    "22",    "17",    "24"}},
    {"dram.cwl",             {"16",    "16",    "14",    "7"}},
    {"dram.trcd_read",       {"22",    "22",    "15",    "24"}},
    {"dram.trcd_write",      {"22",    "22",    "15",    "20"}},
    {"dram.trp",             {"22",    "22",    "15",    "24"}},
    {"dram.tras",            {"52",    "52",    "32",    "56"}},
    {"dram.tccd_s",          {"4",     "4",     "4",     "2"}},
    {"dram.tccd_l",          {"8",     "8",     "6",     "2"}},
    {"dram.trrd_s",          {"4",     "4",     "8",     "10"}},
    {"dram.trrd_l",          {"8",     "8",     "8",     "10"}},
    {"dram.tfaw",            {"34",    "34",    "32",    "40"}},
    {"dram.t32aw",           {"0",     "0",     "0",     "360"}},
    {"dram.tppd",            {"0",     "0",     "2",     "5"}},
    {"dram.twtr_s",          {"4",     "4",     "8",     "10"}},
    {"dram.twtr_l",          {"12",    "12",    "16",    "10"}},
    {"dram.twr",             {"24",    "24",    "30",    "24"}},
    {"dram.trtp",            {"12",    "12",    "12",    "5"}},
    {"dram.trtrs",           {"1",     "1",     "1",     "1"}},
    {"dram.trfc",            {"560",   "560",   "392",   "74"}},
    {"dram.trefi",           {"12480", "12480", "8660",  "3800"}},
    {"dram.read_queue",      {"32",    "32",    "32",    "32"}},
    {"dram.write_buffer",    {"32",    "32",    "32",    "32"}},
    {"dram.idle_writes",     {"8",     "8",     "8",     "8"}},
    {"dram.bank_queue",      {"8",     "8",     "8",     "8"}},
    {"dram.row_hit_cap",     {"4",     "4",     "4",     "4"}},
    {"dram.chips",           {"8",     "8",     "2",     "2"}},
    {"dram.vdd",             {"1.2",   "1.2",   "1.2",   "1.5"}},
    {"dram.idd0_ma",         {"57",    "57",    "80",    "71"}},
    {"dram.idd2n_ma",        {"37",    "37",    "34",    "60"}},
    {"dram.idd3n_ma",        {"52",    "52",    "47",    "61"}},
    {"dram.idd4r_ma",        {"168",   "168",   "243",   "248"}},
    {"dram.idd4w_ma",        {"150",   "150",   "228",   "231"}},
    {"dram.idd5ab_ma",       {"250",   "250",   "280",   "286"}},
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
        text_append(list.text, sizeof list.text, "%s%s", i ? " or " : "", names[i]);
    }
    return list;
}
