/* flipsim bench: workloads by path by mode, each beside its closed form where it has one. */
#include "app/study/bench.h"

#include <math.h>
#include <string.h>

#include "app/outputs.h"
#include "app/report/json.h"
#include "app/study/bench_figures.h"
#include "board/machine_files.h"
#include "sim/util/text.h"

#define WARM_UP_S 0.25
#define WARM_UP_FRAMES 2
#define MIN_MEASURED_S 0.5
#define MAX_MEASURED_S 2.0
#define BATTERY_MACHINE "phone"

enum {
    COPY,
    COMPOSED,
    DIRECT,
    OVERLAY,
    SELF_REFRESH,
    EXCLUSIVE,
    MAX_POINTS = 256,
    MAX_INPUTS = 8,
};

static const BenchPath routes[] = {
    {"copy", PATH_COPY, false},           {"composed", PATH_COMPOSED, false},
    {"direct", PATH_DIRECT, false},       {"overlay", PATH_OVERLAY, false},
    {"self refresh", PATH_OVERLAY, true}, {"exclusive", PATH_EXCLUSIVE, false},
};

/* clang-format off */
static const Workload workloads[] = {
    {"light game", "app", .fps = AT_REFRESH_RATE, .frame_screens = 1},
    {"heavy game", "heavy-game", .fps = AT_REFRESH_RATE, .frame_screens = 1, .other_screens = 8},
    {"RGB video, 24 fps", "video", FORMAT_B8G8R8A8, 24, .frame_screens = 1, .is_decoded = true},
    {"RGB video, 30 fps", "video", FORMAT_B8G8R8A8, 30, .frame_screens = 1, .is_decoded = true},
    {"RGB video, 60 fps", "video", FORMAT_B8G8R8A8, 60, .frame_screens = 1, .is_decoded = true},
    {"NV12 video, 24 fps", "video", .fps = 24, .frame_screens = NV12_SCREENS, .is_decoded = true},
    {"NV12 video, 30 fps", "video", .fps = 30, .frame_screens = NV12_SCREENS, .is_decoded = true},
    {"NV12 video, 60 fps", "video", .fps = 60, .frame_screens = NV12_SCREENS, .is_decoded = true},
    {"scrolling desktop", "desktop", .fps = AT_REFRESH_RATE},
    {"idle desktop", "idle", .frame_screens = 1, .is_still = true},
};

/* These workloads probe where the claimed saving stops holding. */
static const Workload limits[] = {
    {"light game, 10 fps", "app", .fps = 10, .frame_screens = 1},
    {"light game, 60 fps on 144 Hz", "app", .fps = 60, .frame_screens = 1, .refresh_hz = 144},
    {"RGB video, 24 fps on 144 Hz", "video", FORMAT_B8G8R8A8, 24, .frame_screens = 1, .refresh_hz = 144, .is_decoded = true},
};

/* In each of the following tables, the first workload is the baseline for the others. */
static const Workload damages[] = {
    {"all of it changes", "app", .fps = AT_REFRESH_RATE, .frame_screens = 1},
    {"25% changes", "app", .fps = AT_REFRESH_RATE, 1, .damage = 0.25},
    {"5% changes", "app", .fps = AT_REFRESH_RATE, 1, .damage = 0.05},
};
static const Workload depths[] = {
    {"32 bits a pixel", "app", .fps = AT_REFRESH_RATE, .frame_screens = 1},
    {"16 bits a pixel", "app", FORMAT_B5G6R5, AT_REFRESH_RATE, .frame_screens = 0.5},
};
/* clang-format on */

typedef struct Bench {
    BenchResults results;
    Workload own; /* in place of the built-in ones, if it has an input */
    char own_name[48];
    Input *inputs[MAX_INPUTS];
    BenchPoint points[MAX_POINTS];
    size_t point_count;
} Bench;

static void add_point(Bench *bench, const char *section, const Workload *workload, size_t route,
                      size_t mode, size_t baseline)
{
    bench->points[bench->point_count++] =
        (BenchPoint){section, workload, &routes[route], mode, .baseline = baseline};
}

/* A still desktop has no application to take a path. */
static void add_paths(Bench *bench, const Workload *workload, size_t mode)
{
    const size_t baseline = bench->point_count + (workload->is_still ? 0 : COMPOSED);
    for (size_t route = COPY; route <= SELF_REFRESH; route++) {
        if (!workload->is_still || route == COMPOSED || route == SELF_REFRESH) {
            add_point(bench, PATHS_SECTION, workload, route, mode, baseline);
        }
    }
}

static void add_variations(Bench *bench)
{
    const Options *options = bench->results.study.options;
    for (size_t i = 0; i < COUNT_OF(limits) && !options->run.change.monitor.edid_path &&
                       !run_desc_gives_vrr(&options->run);
         i++) {
        add_point(bench, LIMITS_SECTION, &limits[i], COMPOSED, 0, bench->point_count);
        add_point(bench, LIMITS_SECTION, &limits[i], DIRECT, 0, bench->point_count - 1);
    }
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        add_point(bench, DAMAGE_SECTION, &damages[i], COMPOSED, 0, bench->point_count - i);
    }
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        add_point(bench, DEPTH_SECTION, &depths[i], EXCLUSIVE, 0, bench->point_count - i);
    }
}

/* Adds the composed path, and one to compare with it. */
static void add_saving(Bench *bench, const Workload *workload, size_t route, const char *machine,
                       const Squeeze *squeeze)
{
    const size_t baseline = bench->point_count;
    add_point(bench, SAVINGS_SECTION, workload, COMPOSED, 0, baseline);
    add_point(bench, SAVINGS_SECTION, workload, route, 0, baseline);
    for (size_t i = baseline; i < bench->point_count; i++) {
        bench->points[i].machine = machine;
        bench->points[i].squeeze = squeeze;
    }
}

static void add_savings(Bench *bench, const char *machine)
{
    static const Squeeze as_given = {"as given", NULL, false};
    static const Squeeze squeezes[] = {
        {"none", "1", false}, {"2:1", "2", false}, {"2:1, resolved", "2", true}};
    static const size_t usual[][2] = {
        {0, DIRECT}, {1, DIRECT}, {5, OVERLAY}, {8, DIRECT}, {9, SELF_REFRESH}};
    const bool is_given = bench->results.study.options->config.settings.driver_compression > 1;
    for (size_t i = 0; i < (bench->own.input ? 1 : COUNT_OF(usual)); i++) {
        const Workload *workload = bench->own.input ? &bench->own : &workloads[usual[i][0]];
        /* One workload is enough to show what a resolve costs. */
        for (size_t j = 0; j < (is_given ? 1 : COUNT_OF(squeezes) - (i > 0)); j++) {
            add_saving(bench, workload, usual[i][1], machine, is_given ? &as_given : &squeezes[j]);
        }
    }
}

static bool plan(Bench *bench, Error *error)
{
    static const Size usual_sizes[MAX_MODES] = {{1920, 1080}, {2560, 1440}, {3840, 2160}};
    BenchResults *results = &bench->results;
    const Options *options = results->study.options;
    const VideoTiming *given = &options->config.monitors[0].mode;
    const double fps = options->run.change.application.config.fps;
    if (options->operand) {
        bench->inputs[0] = study_open_input(options, error);
    }
    if (options->operand ? !bench->inputs[0] : !options_check_input(options, false, error)) {
        return false;
    }
    text_append(bench->own_name, sizeof bench->own_name, "light game, %g fps", fps);
    if (options->operand || fps > 0) {
        bench->own = options->operand
                         ? (Workload){options->operand, .input = options->operand}
                         : (Workload){bench->own_name, "app", .fps = fps, .frame_screens = 1};
    }
    results->mode_count = monitor_request_gives_size(&options->run.change.monitor) ? 1 : MAX_MODES;
    for (size_t mode = 0; mode < results->mode_count; mode++) {
        const Size size = results->mode_count == 1
                              ? (Size){given->horizontal.active, given->vertical.active}
                              : usual_sizes[mode];
        results->sizes[mode] = size;
        text_append(results->modes[mode], sizeof results->modes[mode], "%ux%u", size.width,
                    size.height);
        for (size_t i = 0; i < (bench->own.input ? 1 : COUNT_OF(workloads)); i++) {
            add_paths(bench, bench->own.input ? &bench->own : &workloads[i], mode);
        }
    }
    if (!bench->own.input) {
        add_variations(bench);
    }
    if (!options->operand && !options->run.change.machine_name) {
        add_savings(bench, BATTERY_MACHINE);
    }
    add_savings(bench, NULL);
    return true;
}

static double fps_of(const Bench *bench, const Workload *workload)
{
    return workload->fps == AT_REFRESH_RATE
               ? round(1e6 *
                       timing_refresh_hz(&bench->results.study.options->config.monitors[0].mode)) /
                     1e6
               : workload->fps;
}

/*
 * Returns a measuring time that spans a whole number of frames and, as nearly as a short time
 * allows, a whole number of refreshes.
 */
static double whole_span_s(double fps, double refresh_hz)
{
    const double least_frames = ceil(MIN_MEASURED_S * fps - 1e-6);
    double best_s = least_frames / fps;
    for (uint32_t more = 1; (least_frames + more) / fps <= MAX_MEASURED_S; more++) {
        const double span_s = (least_frames + more) / fps;
        if (fabs(remainder(span_s * refresh_hz, 1)) <
            fabs(remainder(best_s * refresh_hz, 1)) - 0.1) {
            best_s = span_s;
        }
    }
    return best_s;
}

/* --seconds is the time that is measured. The user's own input has no warm-up unless given one. */
static void choose_times(const Bench *bench, const Workload *workload, RunDesc *desc)
{
    const Options *options = bench->results.study.options;
    const double refresh_hz = workload->refresh_hz > 0
                                  ? workload->refresh_hz
                                  : timing_refresh_hz(&options->config.monitors[0].mode);
    const double fps = workload->fps > 0 ? fmin(workload->fps, refresh_hz) : refresh_hz;
    if (!options->operand && !options->run.measures_steady_state) {
        desc->warm_up_ps = to_ps(fmax(WARM_UP_S, WARM_UP_FRAMES / fps), PS_PER_S);
    }
    if (desc->duration_ps == 0) {
        desc->duration_ps =
            options->operand ? DEFAULT_DURATION_PS : to_ps(whole_span_s(fps, refresh_hz), PS_PER_S);
    }
    desc->duration_ps += desc->warm_up_ps;
}

static ConfigChange choose_application(const Bench *bench, const BenchPoint *point)
{
    const Workload *workload = point->workload;
    return (ConfigChange){
        {point->route->path, fps_of(bench, workload), .picture.format = workload->format,
         .damage_pct = 100 * workload->damage},
        (workload->is_still ? 0 : CONFIG_BIT(path)) | (workload->fps != 0 ? CONFIG_BIT(fps) : 0) |
            (workload->format ? CONFIG_BIT(picture.format) : 0) |
            (workload->damage > 0 ? CONFIG_BIT(damage_pct) : 0)};
}

/* Each built-in scenario is read when the first of its points needs it. */
static Input *find_input(Bench *bench, const char *name, Error *error)
{
    Input **input = bench->inputs;
    while (*input && strcmp((*input)->name, name) != 0) {
        input++;
    }
    return *input ? *input : (*input = input_open(name, INPUT_SCENARIO, NULL, error));
}

static bool choose_machine(const BenchPoint *planned, SetupChange *change, Error *error)
{
    const Squeeze *squeeze = planned->squeeze;
    if (planned->machine) {
        change->machine_name = planned->machine;
    }
    return (!planned->machine ||
            machine_load_settings(planned->machine, &change->machine, error)) &&
           (!squeeze || !squeeze->ratio ||
            settings_change_set(&change->settings, "driver.compression", squeeze->ratio, error)) &&
           (!squeeze || !squeeze->is_resolved ||
            settings_change_set(&change->settings, "display.scans_compressed", "off", error)) &&
           (!planned->route->self_refresh ||
            settings_change_set(&change->settings, "display.self_refresh", "on", error));
}

static bool describe(void *context, size_t index, StudyPoint *point, Error *error)
{
    Bench *bench = context;
    const BenchPoint *planned = &bench->points[index];
    const Workload *workload = planned->workload;
    const ConfigChange application = choose_application(bench, planned);
    SetupChange *change = &point->desc.change;
    choose_times(bench, workload, &point->desc);
    config_merge(&change->application, &application);
    if (workload->refresh_hz > 0 || bench->results.mode_count > 1) {
        change->monitor.has_mode = true;
        change->monitor.mode = (ModeRequest){bench->results.sizes[planned->mode], false,
                                             workload->refresh_hz > 0, workload->refresh_hz};
    }
    point->input = find_input(bench, workload->input, error);
    return point->input && choose_machine(planned, change, error);
}

static json_t *start_row(void *context, size_t index)
{
    const Bench *bench = context;
    const BenchPoint *planned = &bench->points[index];
    const Workload *workload = planned->workload;
    return json_pack("{ss so ss ss so}", "section", planned->section, "workload",
                     json_from_any_text(workload->name), "mode",
                     bench->results.modes[planned->mode], "path", planned->route->name, "fps",
                     json_real_if(workload->fps != 0, fps_of(bench, workload)));
}

/* After an interruption a baseline may be missing, and its savings are then unknown. */
static bool compare_rows(const Bench *bench, Error *error)
{
    json_t *rows = bench->results.study.rows;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const BenchPoint *point = &bench->points[i];
        json_t *row = row_with_figures(json_incref(json_array_get(rows, i)), &bench->results, point,
                                       json_array_get(rows, point->baseline));
        if (!row) {
            return FAIL_NO_MEMORY(error);
        }
        json_decref(row);
    }
    return rows_first_result(rows) ||
           FAIL(error, "%s", row_text(json_array_get(rows, 0), "message"));
}

/* Strips folders from the rows' file names, because an HTML page is meant to be shared. */
static bool remove_folders(json_t *rows)
{
    bool done = true;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        done &= row_remove_folders(json_array_get(rows, i), "workload");
    }
    return done;
}

static bool write_outputs(const BenchResults *results, Outputs *outputs, Error *error)
{
    FILE *json = outputs_stream(outputs, OUTPUT_JSON);
    FILE *csv = outputs_stream(outputs, OUTPUT_CSV);
    FILE *html = outputs_stream(outputs, OUTPUT_HTML);
    if (csv) {
        rows_write_csv(csv, results->study.rows, true);
    }
    return (!json ||
            json_write_document(
                json_with_interruption(
                    json_pack("{si sO sO}", "version", JSON_FORMAT_VERSION, "machine",
                              json_object_get(rows_first_result(results->study.rows), "machine"),
                              "rows", results->study.rows),
                    study_is_interrupted(&results->study)),
                json, error)) &&
           (!html || ((remove_folders(results->study.rows) || FAIL_NO_MEMORY(error)) &&
                      bench_write_html(results, html, error))) &&
           outputs_commit(outputs, error) &&
           bench_print(results, outputs_summary_stream(outputs), error);
}

ExitStatus bench_command(const Options *options, Error *error)
{
    Bench bench = {.results.study = {options, .describe = describe, start_row, &bench}};
    Study *study = &bench.results.study;
    Outputs outputs = {0};
    bool done =
        plan(&bench, error) &&
        outputs_open(&outputs, options, bench.inputs[0] ? &bench.inputs[0]->files : NULL, error);
    study->count = bench.point_count;
    done = done && study_run(study, error) && compare_rows(&bench, error) &&
           write_outputs(&bench.results, &outputs, error);
    const ExitStatus status = done ? study_conclude(study, error) : EXIT_BAD_INPUT;
    outputs_discard(&outputs);
    json_decref(study->rows);
    for (size_t i = 0; i < MAX_INPUTS; i++) {
        input_close(bench.inputs[i]);
    }
    return status;
}
