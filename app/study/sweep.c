/* flipsim sweep */
#include "app/study/sweep.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "app/option_table.h"
#include "app/outputs.h"
#include "app/report/json.h"
#include "app/signals.h"
#include "app/study/pool.h"
#include "app/study/remarks.h"

#define MAX_GRID_POINTS UINT64_C(1000000000)
#define MAX_SHARE_POINTS 100000

static bool applies(const Sweep *sweep, const Option *option)
{
    return option->commands & (sweep->is_capture ? FOR_REPLAY : FOR_RUN);
}

/* The name takes the table's spelling, since it is also a column's. */
static bool identify(Sweep *sweep, size_t index, Error *error)
{
    Axis *axis = &sweep->axes[index];
    Suggestion suggestion = {.typed = axis->name};
    size_t count = 0;
    const SettingInfo *settings = settings_table(&count);
    for (const Option *option = option_table; option->name; option++) {
        if (option_is_for_points(option) && option->commands & FOR_SWEEP &&
            applies(sweep, option) && option->type != VALUE_SETTING) {
            suggestion_offer(&suggestion, option->name + strlen("--"));
            sweep->varied[index] =
                spells(axis->name, strlen(axis->name), option->name + strlen("--"))
                    ? option
                    : sweep->varied[index];
        }
    }
    const char *found = sweep->varied[index] ? sweep->varied[index]->name + strlen("--") : NULL;
    for (size_t i = 0; i <= count; i++) {
        const char *name = i < count ? settings[i].name : DRAM_PRESET_SETTING;
        suggestion_offer(&suggestion, name);
        found = strcasecmp(axis->name, name) == 0 ? name : found;
    }
    if (!found) {
        return fail_unknown(error, "option or setting", &suggestion,
                            "see `flipsim sweep --help` and `flipsim reference settings`");
    }
    snprintf(axis->name, sizeof axis->name, "%s", found);
    return true;
}

/* A switch that is off is left out, and so is an option such as --vrr. */
static bool leaves_out(const Option *option, const char *value)
{
    bool is_on = true;
    Error unused;
    return option &&
           (option->value_name ? strcasecmp(value, "off") == 0
                               : type_flag.parse(NULL, value, NULL, &is_on, &unused) && !is_on);
}

static bool check_axis(const Sweep *sweep, size_t index, Error *error)
{
    const Axis *axis = &sweep->axes[index];
    const Option *option = sweep->varied[index];
    bool unused = false;
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (strcmp(sweep->axes[earlier].name, axis->name) == 0) {
            return FAIL(error, "it is an axis already; join the two lists");
        }
    }
    for (size_t i = 0; option && i < axis->count; i++) {
        if (!option->value_name && !type_flag.parse(NULL, axis->values[i], NULL, &unused, error)) {
            return false;
        }
        if (leaves_out(option, axis->values[i]) && options_has(sweep->options, option->name)) {
            return FAIL(error, "%s is given too; remove it", option->name);
        }
    }
    return sweep->point_count <= MAX_GRID_POINTS ||
           FAIL(error, "a grid takes at most a billion points");
}

static bool check_chart(const char *name, Error *error)
{
    static const char *const words[] = {"path_taken", "application", "crc32", "machine"};
    json_t *blank = row_with_result(json_object(), EXIT_DONE, NULL, "");
    Suggestion suggestion = {.typed = name};
    bool is_figure = false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        json_object_del(blank, words[i]);
    }
    for (void *member = json_object_iter(blank); member;
         member = json_object_iter_next(blank, member)) {
        if (json_is_null(json_object_iter_value(member))) {
            suggestion_offer(&suggestion, json_object_iter_key(member));
            is_figure |= strcmp(name, json_object_iter_key(member)) == 0;
        }
    }
    const bool valid =
        blank ? is_figure || fail_unknown(error, "figure for --chart called", &suggestion,
                                          "give a numeric column of --csv, such as latency_ms")
              : FAIL_NO_MEMORY(error);
    json_decref(blank);
    return valid;
}

static bool check_options(const Sweep *sweep, Error *error)
{
    const Options *options = sweep->options;
    for (const Option *option = option_table; option->name; option++) {
        if (option_is_for_points(option) && options_has(options, option->name) &&
            !applies(sweep, option)) {
            return FAIL(error, "%s does not apply to %s", option->name,
                        sweep->is_capture ? "a capture" : "a scenario or a trace");
        }
    }
    return !options->chart || check_chart(options->chart, error);
}

static bool plan(Sweep *sweep, Error *error)
{
    const Options *options = sweep->options;
    if (!options->operand || !options->axes[0]) {
        return FAIL(error, "give an input and an axis: flipsim sweep app --vary "
                           "path=composed,direct --vary fps=30..120+30");
    }
    if (!input_is_capture(options->operand, &sweep->is_capture, error) ||
        !check_options(sweep, error)) {
        return false;
    }
    for (sweep->point_count = 1; options->axes[sweep->axis_count];) {
        const size_t index = sweep->axis_count++;
        const bool valid = axis_parse(&sweep->axes[index], options->axes[index], error) &&
                           identify(sweep, index, error);
        sweep->point_count *= sweep->axes[index].count;
        if (!valid || !check_axis(sweep, index, error)) {
            error_prefix(error, "--vary %.60s: ", options->axes[index]);
            return false;
        }
    }
    if (!share_parse(options->shard ? options->shard : "1/1", sweep->point_count, &sweep->share,
                     error)) {
        error_prefix(error, "--shard %.60s: ", options->shard);
        return false;
    }
    return sweep->share.count <= MAX_SHARE_POINTS ||
           FAIL(error, "that is %" PRIu64 " points, and one run takes %d; split it with --shard",
                sweep->share.count, MAX_SHARE_POINTS);
}

static json_t *json_from_value(const char *text)
{
    double number = 0;
    if (!text_to_number(text, &number)) {
        return json_from_any_text(text);
    }
    return number > -1e15 && number < 1e15 && number == (double)(json_int_t)number
               ? json_integer((json_int_t)number)
               : json_real(number);
}

static json_t *describe(void *context, size_t index, StudyPoint *point)
{
    const Sweep *sweep = context;
    const uint64_t number = sweep->share.first + index;
    json_t *row = json_pack("{sI}", "point", (json_int_t)number + 1);
    *point = (StudyPoint){sweep->options->operand, .is_capture = sweep->is_capture};
    point_add(point, sweep->options->pixels ? "--headless" : "--timing-only");
    point_add(point, "--warm-up=0");
    options_for_points(sweep->options, &point->words);
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axes[i];
        const Option *option = sweep->varied[i];
        const char *value =
            axis->values[grid_coordinate(sweep->axes, sweep->axis_count, i, number)];
        if (!option) {
            point_add(point, "--set=%s=%s", axis->name, value);
        } else if (!leaves_out(option, value)) {
            point_add(point, option->value_name ? "%s=%s" : "%s", option->name, value);
        }
        row = json_with_member(row, axis->name, json_from_value(value));
    }
    return row;
}

static bool write_outputs(const Sweep *sweep, Outputs *outputs, Error *error)
{
    FILE *json = outputs_stream(outputs, OUTPUT_JSON);
    FILE *csv = outputs_stream(outputs, OUTPUT_CSV);
    FILE *html = outputs_stream(outputs, OUTPUT_HTML);
    if (csv) {
        rows_write_csv(csv, sweep->rows, sweep->share.first == 0);
    }
    if ((json &&
         !json_write_document(json_pack("{si sI sO}", "version", JSON_FORMAT_VERSION, "points",
                                        (json_int_t)sweep->point_count, "rows", sweep->rows),
                              json, error)) ||
        (html && !sweep_write_html(sweep, html, error)) || !outputs_commit(outputs, error)) {
        return false;
    }
    if (!sweep->options->shard) {
        sweep_print(sweep, outputs_summary_stream(outputs));
        remarks_print(outputs_summary_stream(outputs), sweep->rows);
    }
    return true;
}

/* A point that cannot run is a result too, unless none can. */
static ExitStatus conclude(const Sweep *sweep, Error *error)
{
    const size_t count = json_array_size(sweep->rows);
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(sweep->rows, i);
        if (row_is(row, "status", "failed") && failed++ == 0) {
            error_set(error, "point %.0f: %s", row_number(row, "point"), row_text(row, "message"));
        }
    }
    if (failed > 0 && failed == sweep->point_count) {
        error_prefix(error, "no point could run; ");
        return EXIT_BAD_INPUT;
    }
    if (failed > 0) {
        fprintf(stderr, "flipsim: warning: %zu of %zu points failed, the first being %s\n", failed,
                count, error->text);
    }
    if (count < sweep->share.count) {
        error_set(error, "interrupted; the outputs have the first %zu of %" PRIu64 " points", count,
                  sweep->share.count);
        return EXIT_BAD_INPUT;
    }
    return rows_met_expectations(sweep->rows, error) ? EXIT_DONE : EXIT_MISMATCH;
}

static ExitStatus run_sweep(const Options *options, Error *error)
{
    Sweep sweep = {.options = options};
    Outputs outputs = {0};
    ExitStatus status = EXIT_BAD_INPUT;
    const bool is_planned = plan(&sweep, error);
    signals_hold();
    if (is_planned && outputs_open(&outputs, options, options->operand, error)) {
        sweep.rows = pool_run(
            &(PoolWork){(size_t)sweep.share.count, describe, &sweep, options->jobs}, error);
    }
    if (sweep.rows && write_outputs(&sweep, &outputs, error)) {
        status = conclude(&sweep, error);
    }
    outputs_discard(&outputs);
    json_decref(sweep.rows);
    for (size_t i = 0; i < sweep.axis_count; i++) {
        axis_free(&sweep.axes[i]);
    }
    return status;
}

ExitStatus sweep_command(const Options *options, Error *error)
{
    Options completed = *options;
    if (options->shard && !options->outputs[OUTPUT_CSV] && !options->outputs[OUTPUT_JSON] &&
        !options->outputs[OUTPUT_HTML]) {
        completed.outputs[OUTPUT_CSV] = "-";
    }
    return run_sweep(&completed, error);
}
