#include "sim/settings/settings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "sim/settings/dram_presets.h"
#include "sim/util/text.h"

#define ROW(type, section, key, initial, choices, least, most, meaning) \
    {#section "." #key,                                                 \
     meaning,                                                           \
     initial,                                                           \
     choices,                                                           \
     least,                                                             \
     most,                                                              \
     offsetof(Settings, section##_##key),                               \
     type},
#define COUNT(section, key, initial, ...) \
    ROW(SETTING_COUNT, section, key, initial, NULL, __VA_ARGS__)
#define POWER2(section, key, initial, ...) \
    ROW(SETTING_POWER2, section, key, initial, NULL, __VA_ARGS__)
#define REAL(section, key, initial, ...) ROW(SETTING_REAL, section, key, initial, NULL, __VA_ARGS__)
#define CHOICE(section, key, initial, choices, meaning) \
    ROW(SETTING_CHOICE, section, key, initial, choices, 0, 0, meaning)
#define SWITCH(section, key, initial, meaning) \
    ROW(SETTING_SWITCH, section, key, initial, "off|on|false|true|no|yes|0|1", 0, 0, meaning)

static const SettingInfo table[] = {SETTINGS(COUNT, POWER2, REAL, CHOICE, SWITCH)};

_Static_assert(COUNT_OF(table) <= MAX_SETTING_ROWS, "Settings.given has an entry for each");

const SettingInfo *settings_table(size_t *count)
{
    *count = COUNT_OF(table);
    return table;
}

/* False past the last choice. */
static bool choice_at(const char *choices, uint32_t index, SettingText *word)
{
    for (; index > 0; index--) {
        choices = strchr(choices, '|');
        if (!choices) {
            return false;
        }
        choices++;
    }
    snprintf(word->text, sizeof word->text, "%.*s", (int)strcspn(choices, "|"), choices);
    return true;
}

static bool parse_choice(const SettingInfo *info, const char *value, double *number)
{
    SettingText word;
    for (uint32_t index = 0; choice_at(info->choices, index, &word); index++) {
        if (strcasecmp(word.text, value) == 0) {
            *number = index;
            return true;
        }
    }
    return false;
}

static bool parse_number(const SettingInfo *info, const char *value, double *number)
{
    if (!text_to_number(value, number) || *number < info->least || *number > info->most) {
        return false;
    }
    return info->type == SETTING_REAL ||
           (*number == floor(*number) &&
            (info->type == SETTING_COUNT || is_power_of_two((uint64_t)*number)));
}

static bool store(Settings *settings, const SettingInfo *info, const char *value, Error *error)
{
    double number = 0;
    if (!(info->choices ? parse_choice : parse_number)(info, value, &number)) {
        return FAIL(error, "%s cannot be \"%.60s\"; give %s%s", info->name, value,
                    setting_range_text(info).text,
                    strchr(value, ',') ? ", without thousands separators" : "");
    }
    void *member = (char *)settings + info->offset;
    if (info->type == SETTING_REAL) {
        *(double *)member = number;
    } else if (info->type == SETTING_SWITCH) {
        *(bool *)member = (uint32_t)number % 2 == 1;
    } else {
        *(uint32_t *)member = (uint32_t)number;
    }
    settings->given[info - table] = true;
    return true;
}

Settings settings_default(void)
{
    Settings settings = {0};
    Error unused;
    dram_preset_apply(&settings, DEFAULT_DRAM_PRESET, &unused);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (table[i].initial) {
            store(&settings, &table[i], table[i].initial, &unused);
        }
    }
    memset(settings.given, 0, sizeof settings.given);
    return settings;
}

Settings settings_under_trace(void)
{
    static const char *const earlier[][2] = {
#define X(section, key, value) {#section "." #key, value},
        SETTINGS_BEFORE_THEY_EXISTED(X)
#undef X
    };
    Settings settings = settings_default();
    for (size_t i = 0; i < COUNT_OF(earlier); i++) {
        settings_set(&settings, earlier[i][0], earlier[i][1], &(Error){0});
    }
    return settings;
}

uint32_t settings_whole_number(const Settings *settings, const char *name, uint32_t fallback)
{
    for (const SettingInfo *info = table; info < table + COUNT_OF(table); info++) {
        const void *member = (const char *)settings + info->offset;
        if (info->type != SETTING_REAL && strcmp(name, info->name) == 0) {
            return info->type == SETTING_SWITCH ? *(const bool *)member : *(const uint32_t *)member;
        }
    }
    return fallback;
}

bool settings_set(Settings *settings, const char *name, const char *value, Error *error)
{
    if (strcasecmp(name, DRAM_PRESET_SETTING) == 0) {
        return dram_preset_apply(settings, value, error);
    }
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (strcasecmp(name, table[i].name) == 0) {
            return store(settings, &table[i], value, error);
        }
    }
    Suggestion suggestion = {.typed = name};
    suggestion_offer(&suggestion, DRAM_PRESET_SETTING);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        suggestion_offer(&suggestion, table[i].name);
    }
    if (suggestion.best) {
        return FAIL(error, "unknown setting \"%.60s\"; did you mean %s?", name, suggestion.best);
    }
    return FAIL(error, "unknown setting \"%.60s\"; `flipsim reference settings` lists them", name);
}

bool settings_change_set(SettingsChange *change, const char *name, const char *value, Error *error)
{
    if (strcasecmp(name, DRAM_PRESET_SETTING) != 0) {
        return settings_set(&change->values, name, value, error);
    }
    if (!dram_preset_apply(&(Settings){0}, value, error)) {
        return false;
    }
    snprintf(change->dram_preset, sizeof change->dram_preset, "%s", value);
    return true;
}

bool settings_change_assign(SettingsChange *change, const char *assignment, Error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return FAIL(error, "\"%.60s\" has no value; write SECTION.KEY=VALUE", assignment);
    }
    SettingText name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(assignment, "= "), assignment);
    return settings_change_set(change, name.text, equals + 1 + strspn(equals + 1, " "), error);
}

static size_t value_bytes(const SettingInfo *info)
{
    return info->type == SETTING_REAL     ? sizeof(double)
           : info->type == SETTING_SWITCH ? sizeof(bool)
                                          : sizeof(uint32_t);
}

static void copy_given(Settings *to, const Settings *from)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (from->given[i]) {
            memcpy((char *)to + table[i].offset, (const char *)from + table[i].offset,
                   value_bytes(&table[i]));
            to->given[i] = true;
        }
    }
}

bool settings_change_gives(const SettingsChange *change, const char *name)
{
    bool gives = *change->dram_preset && strcasecmp(name, DRAM_PRESET_SETTING) == 0;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        gives |= change->values.given[i] && strcasecmp(name, table[i].name) == 0;
    }
    return gives;
}

void settings_change_merge(SettingsChange *into, const SettingsChange *later)
{
    if (*later->dram_preset) {
        memcpy(into->dram_preset, later->dram_preset, sizeof into->dram_preset);
    }
    copy_given(&into->values, &later->values);
}

void settings_apply(Settings *settings, const SettingsChange *change)
{
    Error unused;
    if (*change->dram_preset) {
        dram_preset_apply(settings, change->dram_preset, &unused);
    }
    copy_given(settings, &change->values);
}

bool setting_is_given(const Settings *settings, size_t offset)
{
    size_t row = 0;
    while (table[row].offset != offset) {
        row++;
    }
    return settings->given[row];
}

bool settings_agree_between(const Settings *a, const Settings *b, size_t begin, size_t end)
{
    bool equal = true;
    for (const SettingInfo *info = table; equal && info < table + COUNT_OF(table); info++) {
        equal = info->offset < begin || info->offset >= end ||
                memcmp((const char *)a + info->offset, (const char *)b + info->offset,
                       value_bytes(info)) == 0;
    }
    return equal;
}

bool settings_are_equivalent(const Settings *a, const Settings *b)
{
    return settings_agree_between(a, b, 0, offsetof(Settings, host_simd));
}

static bool check_dram_refresh(const Settings *s, Error *error)
{
    if (2 * s->dram_trfc > s->dram_trefi) {
        return FAIL(error,
                    "dram.trfc (%u) leaves too little time between refreshes; keep it "
                    "within half of dram.trefi (%u)",
                    s->dram_trfc, s->dram_trefi);
    }
    const uint32_t recovery = s->dram_cwl + s->dram_burst_cycles + s->dram_twr;
    const uint32_t to_close = MAX(MAX(s->dram_tras, s->dram_trtp), recovery) + s->dram_trp;
    const uint32_t to_open = MAX(s->dram_trcd_read, s->dram_trcd_write);
    const uint32_t least = to_close + s->dram_trfc + to_open + MAX(s->dram_tccd_s, s->dram_tccd_l);
    return s->dram_trefi > least ||
           FAIL(error,
                "dram.trefi (%u) leaves no time to open a row and use it between refreshes; "
                "with these timings it must exceed %u",
                s->dram_trefi, least);
}

/* Energy is counted as the excess over standby, which must not be negative. */
static bool check_dram_currents(const Settings *s, Error *error)
{
    if (MIN(MIN(s->dram_idd4r_ma, s->dram_idd4w_ma), s->dram_idd5ab_ma) < s->dram_idd3n_ma) {
        return FAIL(error,
                    "dram.idd4r_ma, dram.idd4w_ma and dram.idd5ab_ma include the standby current; "
                    "keep each at or above dram.idd3n_ma (%g)",
                    s->dram_idd3n_ma);
    }
    if (MIN(MIN(s->dram_ipp4r_ma, s->dram_ipp4w_ma), s->dram_ipp5ab_ma) < s->dram_ipp3n_ma) {
        return FAIL(error,
                    "dram.ipp4r_ma, dram.ipp4w_ma and dram.ipp5ab_ma include the standby current; "
                    "keep each at or above dram.ipp3n_ma (%g)",
                    s->dram_ipp3n_ma);
    }
    return true;
}

static bool check_stalls(const Settings *s, Error *error)
{
    return s->memory_stall_every_ms == 0 ||
           1000 * s->memory_stall_every_ms >= MAX(2 * s->memory_stall_us, 1) ||
           FAIL(error,
                "memory.stall_every_ms (%g) leaves too little time between stalls; keep it at "
                "least 0.001, and twice as long as memory.stall_us (%g)",
                s->memory_stall_every_ms, s->memory_stall_us);
}

bool settings_check(const Settings *settings, Error *error)
{
    return check_dram_refresh(settings, error) && check_dram_currents(settings, error) &&
           check_stalls(settings, error);
}

SettingText setting_value_text(const Settings *settings, const SettingInfo *info)
{
    const void *member = (const char *)settings + info->offset;
    SettingText value = {""};
    if (info->type == SETTING_REAL) {
        snprintf(value.text, sizeof value.text, "%s",
                 text_from_number(*(const double *)member).text);
    } else if (info->type == SETTING_SWITCH) {
        choice_at(info->choices, *(const bool *)member, &value);
    } else if (info->type == SETTING_CHOICE) {
        choice_at(info->choices, *(const uint32_t *)member, &value);
    } else {
        snprintf(value.text, sizeof value.text, "%u", *(const uint32_t *)member);
    }
    return value;
}

SettingText setting_range_text(const SettingInfo *info)
{
    static const char *const kinds[] = {
        [SETTING_COUNT] = "a whole number",
        [SETTING_POWER2] = "a power of two",
        [SETTING_REAL] = "a number",
    };
    SettingText range = {""};
    if (info->type == SETTING_SWITCH) {
        return (SettingText){"on or off"};
    }
    if (info->type != SETTING_CHOICE) {
        text_append(range.text, sizeof range.text, "%s from %.15g to %.15g", kinds[info->type],
                    info->least, info->most);
        return range;
    }
    SettingText word;
    for (uint32_t index = 0; choice_at(info->choices, index, &word); index++) {
        text_append(range.text, sizeof range.text, "%s%s", index ? " or " : "", word.text);
    }
    return range;
}
