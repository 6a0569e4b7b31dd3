/* flipsim sweep: runs one input at every point of a grid of options and settings. */
#include "app/study/sweep.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "app/option_values.h"
#include "app/outputs.h"
#include "app/report/json.h"
#include "app/study/point_row.h"
#include "sim/util/text.h"

#define MAX_GRID_POINTS UINT64_C(1000000000)
#define MAX_SHARE_POINTS 100000

static bool can_vary(const Sweep *sweep, const Option *option)
{
    return option_describes_run(option) && option->commands & FOR_SWEEP &&
           option_applies(option, sweep->input->kind == INPUT_CAPTURE) &&
           option->type != VALUE_SETTING && option->offset != offsetof(RunDesc, timing_only);
}

/* Finds what an axis varies. Its name takes the table's spelling, since it also names a column. */
static bool identify(Sweep *sweep, size_t index, Error *error)
{
    Axis *axis = &sweep->axes[index];
    Suggestion suggestion = {.typed = axis->name};
    size_t count = 0;
    const SettingInfo *settings = settings_table(&count);
    for (const Option *option = option_table; option->name; option++) {
        if (can_vary(sweep, option)) {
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
        if (leaves_out(option, axis->values[i]) &&
            options_has(sweep->study.options, option->name)) {
            return FAIL(error, "%s is given too; remove it", option->name);
        }
    }
    return sweep->point_count <= MAX_GRID_POINTS ||
           FAIL(error, "a grid takes at most a billion points");
}

static bool check_chart(const char *name, Error *error)
{
    json_t *figures = row_figure_keys();
    Suggestion suggestion = {.typed = name};
    for (void *member = json_object_iter(figures); member;
         member = json_object_iter_next(figures, member)) {
        suggestion_offer(&suggestion, json_object_iter_key(member));
    }
    const bool valid = figures
                           ? json_object_get(figures, name) ||
                                 fail_unknown(error, "figure for --chart called", &suggestion,
                                              "give a numeric column of --csv, such as latency_ms")
                           : FAIL_NO_MEMORY(error);
    json_decref(figures);
    return valid;
}

/*
 * Registers the files that an axis names as inputs, so that no output replaces them. A pipe is
 * refused, because each point reads the file anew.
 */
static bool add_inputs(Sweep *sweep, size_t index, Error *error)
{
    const Axis *axis = &sweep->axes[index];
    for (size_t i = 0; sweep_axis_names_files(sweep, index) && i < axis->count; i++) {
        if (input_is_pipe(axis->values[i])) {
            return FAIL(error, "%.200s is a pipe, which only one point could read; give a file",
                        axis->values[i]);
        }
        if (!file_set_add(&sweep->input->files, axis->values[i])) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

/* The axis wins over an option or a setting that is given beside it. */
static void warn_if_also_given(Sweep *sweep, size_t index)
{
    const Options *options = sweep->study.options;
    const Option *option = sweep->varied[index];
    const char *name = sweep->axes[index].name;
    const bool is_given = option
                              ? options_has(options, option->name) &&
                                    option->type != VALUE_MONITOR && option->type != VALUE_INJECTION
                              : settings_change_gives(&options->run.change.settings, name);
    if (is_given) {
        notes_add(&sweep->study.warnings,
                  "the fixed value of %s had no effect, as it is also an axis", name);
    }
}

static bool plan(Sweep *sweep, Error *error)
{
    const Options *options = sweep->study.options;
    if (!options->operand || !options->axes[0]) {
        return FAIL(error, "give an input and an axis: flipsim sweep app --vary "
                           "path=composed,direct --vary fps=30..120+30");
    }
    sweep->input = study_open_input(options, error);
    if (!sweep->input || (options->chart && !check_chart(options->chart, error))) {
        return false;
    }
    for (sweep->point_count = 1; options->axes[sweep->axis_count];) {
        const size_t index = sweep->axis_count++;
        const bool valid = axis_parse(&sweep->axes[index], options->axes[index], error) &&
                           identify(sweep, index, error) && add_inputs(sweep, index, error);
        sweep->point_count *= sweep->axes[index].count;
        if (!valid || !check_axis(sweep, index, error)) {
            error_prefix(error, "--vary %.60s: ", options->axes[index]);
            return false;
        }
        warn_if_also_given(sweep, index);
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

static const char *value_at(const Sweep *sweep, size_t axis, size_t index)
{
    const uint64_t point = sweep->share.first + index;
    return sweep->axes[axis].values[grid_coordinate(sweep->axes, sweep->axis_count, axis, point)];
}

static bool describe(void *context, size_t index, StudyPoint *point, Error *error)
{
    const Sweep *sweep = context;
    bool valid = true;
    for (size_t i = 0; valid && i < sweep->axis_count; i++) {
        const Option *option = sweep->varied[i];
        const char *value = value_at(sweep, i, index);
        valid = option ? leaves_out(option, value) ||
                             option_store(option, option->value_name ? value : "on", &point->desc,
                                          error)
                       : settings_change_set(&point->desc.change.settings, sweep->axes[i].name,
                                             value, error);
    }
    point->input = valid ? sweep->input : NULL;
    return valid;
}

static json_t *start_row(void *context, size_t index)
{
    const Sweep *sweep = context;
    json_t *row = json_pack("{sI}", "point", (json_int_t)(sweep->share.first + index) + 1);
    for (size_t i = 0; i < sweep->axis_count; i++) {
        row =
            json_with_member(row, sweep->axes[i].name, json_from_value(value_at(sweep, i, index)));
    }
    return row;
}

static bool have_same_figures(const json_t *a, const json_t *b, json_t *keys)
{
    bool same = json_equal(json_object_get(a, "crc32"), json_object_get(b, "crc32")) &&
                row_is(a, "status", row_text(b, "status")) && !row_is(a, "status", "failed");
    for (void *member = json_object_iter(keys); same && member;
         member = json_object_iter_next(keys, member)) {
        const char *key = json_object_iter_key(member);
        same = json_equal(json_object_get(a, key), json_object_get(b, key));
    }
    return same;
}

/*
 * Warns of an axis that changes no result, so that equal rows are not mistaken for a finding about
 * the hardware.
 */
static void warn_of_idle_axes(Sweep *sweep)
{
    const json_t *rows = sweep->study.rows;
    json_t *keys = row_figure_keys();
    size_t stride = json_array_size(rows);
    for (size_t axis = 0;
         keys && json_array_size(rows) == sweep->point_count && axis < sweep->axis_count; axis++) {
        const size_t count = sweep->axes[axis].count;
        bool is_idle = count > 1;
        stride /= count;
        for (size_t i = 0; is_idle && i < json_array_size(rows); i++) {
            is_idle =
                i / stride % count == 0 ||
                have_same_figures(json_array_get(rows, i), json_array_get(rows, i - stride), keys);
        }
        if (is_idle) {
            notes_add(&sweep->study.warnings, "varying %s had no effect on any figure",
                      sweep->axes[axis].name);
        }
    }
    json_decref(keys);
}

static bool write_outputs(Sweep *sweep, Outputs *outputs, Error *error)
{
    FILE *json = outputs_stream(outputs, OUTPUT_JSON);
    FILE *csv = outputs_stream(outputs, OUTPUT_CSV);
    FILE *html = outputs_stream(outputs, OUTPUT_HTML);
    if (csv) {
        rows_write_csv(csv, sweep->study.rows, sweep->share.first == 0);
    }
    if ((json && !json_write_document(
                     json_with_interruption(json_pack("{si sI sO}", "version", JSON_FORMAT_VERSION,
                                                      "points", (json_int_t)sweep->point_count,
                                                      "rows", sweep->study.rows),
                                            study_is_interrupted(&sweep->study)),
                     json, error)) ||
        (html && !sweep_write_html(sweep, html, error)) || !outputs_commit(outputs, error)) {
        return false;
    }
    if (!sweep->study.options->shard) {
        sweep_print(sweep, outputs_summary_stream(outputs));
        study_print_notes(&sweep->study, outputs_summary_stream(outputs));
    }
    return true;
}

/* A point that cannot run counts as a result. The sweep fails only if no point can run. */
static ExitStatus conclude(const Sweep *sweep, Error *error)
{
    const size_t count = json_array_size(sweep->study.rows);
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(sweep->study.rows, i);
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
    return study_conclude(&sweep->study, error);
}

static ExitStatus run_sweep(const Options *options, Error *error)
{
    Sweep sweep = {.study = {options, .describe = describe, start_row, &sweep}};
    Outputs outputs = {0};
    bool done = plan(&sweep, error) && outputs_open(&outputs, options, &sweep.input->files, error);
    sweep.study.count = (size_t)sweep.share.count;
    done = done && study_run(&sweep.study, error);
    if (done) {
        warn_of_idle_axes(&sweep);
    }
    const ExitStatus status =
        done && write_outputs(&sweep, &outputs, error) ? conclude(&sweep, error) : EXIT_BAD_INPUT;
    outputs_discard(&outputs);
    json_decref(sweep.study.rows);
    input_close(sweep.input);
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
