#include "app/option_values.h"

#include <string.h>
#include <strings.h>

#include "app/monitor_option.h"
#include "board/machine_files.h"
#include "display/edid/edid.h"
#include "sim/surface_layout.h"
#include "sim/util/text.h"
#include "traces/language/picture.h"

#define SHELL_SAFE "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=@%:,./"

static bool store_number(const Option *option, const ValueType *type, const char *text, void *value,
                         Error *error)
{
    return type->parse(&(Parameter){.least = option->least, .most = option->most}, text, NULL,
                       value, error);
}

static bool store_seconds(const Option *option, const char *text, uint64_t *time_ps, Error *error)
{
    double seconds = 0;
    const bool valid = store_number(option, &type_real, text, &seconds, error);
    *time_ps = valid ? to_ps(seconds, PS_PER_S) : 0;
    return valid;
}

static bool store_in_list(const Option *option, const char *text, const char **list, Error *error)
{
    size_t count = 0;
    while (list[count]) {
        count++;
    }
    if (count == (size_t)option->most) {
        return FAIL(error, "give at most %zu of these", count);
    }
    list[count] = text;
    return true;
}

static bool store_application(const Parameter *parameter, const char *text, ConfigChange *change,
                              Error *error)
{
    change->given |= UINT64_C(1) << (parameter - config_parameters);
    return parameter->type->parse(parameter, text, NULL,
                                  (char *)&change->config + parameter->offset_bytes, error);
}

static bool names_a_png(const char *text)
{
    const char *extension = strrchr(text, '.');
    return extension && strcasecmp(extension, ".png") == 0;
}

static bool read_compression(const char *text, double *ratio, Error *error)
{
    if (!names_a_png(text)) {
        return (text_to_number(text, ratio) && *ratio >= 1 && *ratio <= MAX_COMPRESSION) ||
               FAIL(error, "give a ratio from 1 to %d, or a .png file to measure", MAX_COMPRESSION);
    }
    Picture picture;
    const bool measured =
        picture_open(text, "", &picture, error) && picture_compression(&picture, ratio, error);
    picture_close(&picture);
    return measured;
}

/* The option is short for a setting, and so reaches traces and every kind of input. */
static bool store_compression(const char *text, SettingsChange *change, Error *error)
{
    double ratio = 1;
    char assignment[64] = "";
    if (!read_compression(text, &ratio, error)) {
        return false;
    }
    text_append(assignment, sizeof assignment, "driver.compression=%s",
                text_from_number(ratio).text);
    return settings_change_assign(change, assignment, error);
}

static bool store_value(const Option *option, const char *text, void *target, Error *error)
{
    RunDesc *desc = target;
    SetupChange *change = &desc->change;
    void *member = (char *)target + option->offset;
    switch (option->type) {
    case VALUE_FLAG:
        *(bool *)member = true;
        break;
    case VALUE_TEXT:
        *(const char **)member = text;
        break;
    case VALUE_LIST:
        return store_in_list(option, text, member, error);
    case VALUE_COUNT:
        return store_number(option, &type_count, text, member, error);
    case VALUE_WARM_UP:
        desc->measures_steady_state = true;
        return store_seconds(option, text, member, error);
    case VALUE_SECONDS:
        return store_seconds(option, text, member, error);
    case VALUE_APPLICATION:
        return store_application(option_parameter(option), text, &change->application, error);
    case VALUE_MACHINE:
        change->machine_name = text;
        return machine_load_settings(text, &change->machine, error);
    case VALUE_SETTING:
        return settings_change_assign(&change->settings, text, error);
    case VALUE_COMPRESSION:
        change->measured_picture = names_a_png(text) ? text : NULL;
        return store_compression(text, &change->settings, error);
    case VALUE_MODE:
        return monitor_request_parse_mode(&change->monitor, text, error);
    case VALUE_RANGE:
        return refresh_range_parse(text, &change->monitor.range, error);
    case VALUE_EDID:
        change->monitor.edid_path = text;
        return edid_load(text, &change->monitor.edid, error);
    case VALUE_MONITOR:
        return monitor_option_add(change, text, error);
    case VALUE_INJECTION:
        return injection_plan_add(&change->faults, text, error);
    }
    return true;
}

bool option_store(const Option *option, const char *text, void *target, Error *error)
{
    const bool names_its_place = option->type == VALUE_MACHINE || option->type == VALUE_EDID ||
                                 option->type == VALUE_SETTING;
    const bool stored = store_value(option, text, target, error);
    if (!stored && !names_its_place) {
        error_prefix(error, "%s %.60s: ", option->name, text);
    }
    return stored;
}

static void write_quoted(TextBuffer *out, const char *word)
{
    const char *quote = word[strspn(word, SHELL_SAFE)] || !*word ? "'" : "";
    text_buffer_print(out, "%s", quote);
    for (; *word; word++) {
        text_buffer_print(out, *word == '\'' ? "'\\'%c" : "%c", *word);
    }
    text_buffer_print(out, "%s", quote);
}

void write_shell_word(TextBuffer *out, const char *word)
{
    text_buffer_print(out, " ");
    write_quoted(out, word);
}

/*
 * Writes nothing for a NULL text. A value that begins with two dashes is joined on with "=", or it
 * would be taken for the next option.
 */
static void write_text(TextBuffer *out, const Option *option, const char *text)
{
    if (text) {
        text_buffer_print(out, " %s%s", option->name, strncmp(text, "--", 2) == 0 ? "=" : " ");
        write_quoted(out, text);
    }
}

static void write_application(TextBuffer *out, const Option *option, const ConfigChange *change)
{
    const Parameter *parameter = option_parameter(option);
    if (!(change->given >> (parameter - config_parameters) & 1)) {
        return;
    }
    if (option->value_name) {
        TextBuffer value = {0};
        parameter->type->write(parameter, (const char *)&change->config + parameter->offset_bytes,
                               &value);
        write_text(out, option, value.text);
        out->failed |= value.failed;
        text_buffer_free(&value);
    } else {
        text_buffer_print(out, " %s", option->name);
    }
}

static void write_settings(TextBuffer *out, const SettingsChange *change)
{
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    if (*change->dram_preset) {
        text_buffer_print(out, " --set " DRAM_PRESET_SETTING "=%s", change->dram_preset);
    }
    for (size_t i = 0; i < count; i++) {
        if (change->values.given[i]) {
            text_buffer_print(out, " --set %s=%s", table[i].name,
                              setting_value_text(&change->values, &table[i]).text);
        }
    }
}

static void write_mode(TextBuffer *out, const Option *option, const ModeRequest *mode)
{
    text_buffer_print(out, " %s %ux%u%s", option->name, mode->size.width, mode->size.height,
                      mode->interlaced ? "i" : "");
    if (mode->has_rate) {
        text_buffer_print(out, "@%s", text_from_number(mode->refresh_hz).text);
    }
}

static void write_monitors(TextBuffer *out, const Option *option, const SetupChange *change)
{
    for (uint32_t i = 0; i < change->more_monitor_count; i++) {
        const PlacedMode *monitor = &change->more_monitors[i];
        write_mode(out, option, &monitor->mode);
        if (monitor->position.given) {
            text_buffer_print(out, "%+d%+d", monitor->position.point.x, monitor->position.point.y);
        }
        if (monitor->card > 0) {
            text_buffer_print(out, "/card%u", monitor->card);
        }
    }
}

static void write_seconds(TextBuffer *out, const Option *option, bool is_given, uint64_t time_ps)
{
    write_text(out, option, is_given ? text_from_number(from_ps(time_ps, PS_PER_S)).text : NULL);
}

static void write_hardware(TextBuffer *out, const Option *option, const SetupChange *change)
{
    const MonitorRequest *monitor = &change->monitor;
    if (option->type == VALUE_MODE && monitor->has_mode) {
        write_mode(out, option, &monitor->mode);
    } else if (option->type == VALUE_RANGE && monitor->range.most_hz > 0) {
        text_buffer_print(out, " %s %s-%s", option->name,
                          text_from_number(monitor->range.least_hz).text,
                          text_from_number(monitor->range.most_hz).text);
    } else if (option->type == VALUE_MACHINE || option->type == VALUE_EDID) {
        write_text(out, option,
                   option->type == VALUE_EDID ? monitor->edid_path : change->machine_name);
    } else if (option->type == VALUE_SETTING) {
        write_settings(out, &change->settings);
    } else if (option->type == VALUE_MONITOR) {
        write_monitors(out, option, change);
    }
    for (size_t i = 0; option->type == VALUE_INJECTION && i < change->faults.count; i++) {
        const Injection *fault = &change->faults.injections[i];
        text_buffer_print(out, " %s %s@%s", option->name, injection_name(fault->kind),
                          text_from_number(from_ps(fault->time_ps, PS_PER_S)).text);
    }
}

static void write_option(TextBuffer *out, const Option *option, const RunDesc *desc)
{
    const void *member = (const char *)desc + option->offset;
    switch (option->type) {
    case VALUE_FLAG:
        if (*(const bool *)member) {
            text_buffer_print(out, " %s", option->name);
        }
        break;
    case VALUE_TEXT:
        write_text(out, option, *(const char *const *)member);
        break;
    case VALUE_SECONDS:
        write_seconds(out, option, *(const uint64_t *)member > 0, *(const uint64_t *)member);
        break;
    case VALUE_WARM_UP:
        write_seconds(out, option, desc->measures_steady_state, desc->warm_up_ps);
        break;
    case VALUE_APPLICATION:
        write_application(out, option, &desc->change.application);
        break;
    default:
        write_hardware(out, option, &desc->change);
        break;
    }
}

void options_write(TextBuffer *out, const RunDesc *desc)
{
    for (const Option *option = option_table; option->name; option++) {
        if (option_describes_run(option)) {
            write_option(out, option, desc);
        }
    }
}
