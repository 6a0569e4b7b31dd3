/* flipsim bench: workloads by path by mode, each beside its closed form where it has one. */
#include "app/study/bench.h"

#include <math.h>

#include "app/outputs.h"
#include "app/report/json.h"
#include "app/signals.h"
#include "app/study/bench_figures.h"
#include "app/study/pool.h"
#include "app/study/remarks.h"
#include "traces/scenario/script.h"

#define WARM_UP_S 0.25
#define WARM_UP_FRAMES 2
#define LEAST_MEASURED_S 0.5
#define MOST_MEASURED_S 2.0

#define NV12_SCREENS 0.375

enum {
    COPY,
    COMPOSED,
    DIRECT,
    OVERLAY,
    SELF_REFRESH,
    EXCLUSIVE,
    MOST_POINTS = 192,
};

static const Route routes[] = {
    {"copy", PATH_COPY, false},           {"composed", PATH_COMPOSED, false},
    {"direct", PATH_DIRECT, false},       {"overlay", PATH_OVERLAY, false},
    {"self refresh", PATH_OVERLAY, true}, {"exclusive", PATH_EXCLUSIVE, false},
};

/* clang-format off */
static const Workload workloads[] = {
    {"light game", "app", .fps = AT_REFRESH_RATE, .frame_screens = 1},
    {"heavy game", "heavy-game", .fps = AT_REFRESH_RATE, .frame_screens = 1, .other_screens = 8},
    {"RGB video, 24 fps", "video", "--format=B8G8R8A8", 24, .frame_screens = 1},
    {"RGB video, 30 fps", "video", "--format=B8G8R8A8", 30, .frame_screens = 1},
    {"RGB video, 60 fps", "video", "--format=B8G8R8A8", 60, .frame_screens = 1},
    {"NV12 video, 24 fps", "video", .fps = 24, .frame_screens = NV12_SCREENS},
    {"NV12 video, 30 fps", "video", .fps = 30, .frame_screens = NV12_SCREENS},
    {"NV12 video, 60 fps", "video", .fps = 60, .frame_screens = NV12_SCREENS},
    {"scrolling desktop", "desktop", .fps = AT_REFRESH_RATE},
    {"idle desktop", "idle", .frame_screens = 1, .is_still = true},
};

/* Where the claim gives out. */
static const Workload limits[] = {
    {"light game, 10 fps", "app", .fps = 10, .frame_screens = 1},
    {"light game, 60 fps on 144 Hz", "app", .fps = 60, .frame_screens = 1, .refresh_hz = 144},
    {"RGB video, 24 fps on 144 Hz", "video", "--format=B8G8R8A8", 24, .frame_screens = 1, .refresh_hz = 144},
};

/* In each of these the first is what the others are compared with. */
static const Workload damages[] = {
    {"all of it changes", "app", .fps = AT_REFRESH_RATE, .frame_screens = 1},
    {"25% changes", "app", "--damage=25", AT_REFRESH_RATE, 1, .damage = 0.25},
    {"5% changes", "app", "--damage=5", AT_REFRESH_RATE, 1, .damage = 0.05},
};
static const Workload depths[] = {
    {"32 bits a pixel", "app", .fps = AT_REFRESH_RATE, .frame_screens = 1},
    {"16 bits a pixel", "app", "--format=B5G6R5", AT_REFRESH_RATE, .frame_screens = 0.5},
};
/* clang-format on */

typedef struct Bench {
    BenchResults results;
    Workload own; /* in place of the built-in ones, if it has an input */
    char own_name[48];
    bool is_capture;
    BenchPoint points[MOST_POINTS];
    size_t point_count;
} Bench;

static void add_point(Bench *bench, const char *section, const Workload *workload, size_t route,
                      size_t mode, size_t baseline)
{
    bench->points[bench->point_count++] =
        (BenchPoint){section, workload, &routes[route], mode, baseline};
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
    const Options *options = bench->results.options;
    for (size_t i = 0; i < COUNT_OF(limits) && !options->edid && !options->vrr; i++) {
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

static bool plan(Bench *bench, Error *error)
{
    static const Size usual_sizes[MOST_MODES] = {{1920, 1080}, {2560, 1440}, {3840, 2160}};
    BenchResults *results = &bench->results;
    const Options *options = results->options;
    const VideoTiming *given = &options->config.mode;
    if (options->operand && !input_is_capture(options->operand, &bench->is_capture, error)) {
        return false;
    }
    if (!bench->is_capture && (options->process || options->closed_loop || options->as_recorded)) {
        return FAIL(error, "--process, --closed-loop and --as-recorded are for a frame capture; "
                           "give one, or leave them out");
    }
    text_append(bench->own_name, sizeof bench->own_name, "light game, %g fps",
                options->application.fps);
    if (options->operand || options->application.fps > 0) {
        bench->own = options->operand
                         ? (Workload){options->operand, .input = options->operand}
                         : (Workload){bench->own_name, "app", .fps = options->application.fps,
                                      .frame_screens = 1};
    }
    results->mode_count = options->mode || options->edid ? 1 : MOST_MODES;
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
    return true;
}

static double fps_of(const Bench *bench, const Workload *workload)
{
    return workload->fps == AT_REFRESH_RATE
               ? round(1e6 * timing_refresh_hz(&bench->results.options->config.mode)) / 1e6
               : workload->fps;
}

/* A whole number of frames and, as nearly as a short time allows, of refreshes. */
static double whole_span_s(double fps, double refresh_hz)
{
    const double least_frames = ceil(LEAST_MEASURED_S * fps - 1e-6);
    double best_s = least_frames / fps;
    for (uint32_t more = 1; (least_frames + more) / fps <= MOST_MEASURED_S; more++) {
        const double span_s = (least_frames + more) / fps;
        if (fabs(remainder(span_s * refresh_hz, 1)) <
            fabs(remainder(best_s * refresh_hz, 1)) - 0.1) {
            best_s = span_s;
        }
    }
    return best_s;
}

/* --seconds is the time that is measured. The user's own input has no warm-up unless given one. */
static void add_times(const Bench *bench, const Workload *workload, StudyPoint *point)
{
    const Options *options = bench->results.options;
    const double refresh_hz =
        workload->refresh_hz > 0 ? workload->refresh_hz : timing_refresh_hz(&options->config.mode);
    const double fps = workload->fps > 0 ? fmin(workload->fps, refresh_hz) : refresh_hz;
    const double warm_up_s = options->operand || options_has(options, "--warm-up")
                                 ? options->warm_up_s
                                 : fmax(WARM_UP_S, WARM_UP_FRAMES / fps);
    const double measured_s = options->seconds > 0 ? options->seconds
                              : options->operand   ? from_ps(DEFAULT_DURATION_PS, PS_PER_S)
                                                   : whole_span_s(fps, refresh_hz);
    point_add(point, "--warm-up=%.10g", warm_up_s);
    point_add(point, "--seconds=%.10g", warm_up_s + measured_s);
}

static json_t *describe(void *context, size_t index, StudyPoint *point)
{
    const Bench *bench = context;
    const Options *options = bench->results.options;
    const BenchPoint *planned = &bench->points[index];
    const Workload *workload = planned->workload;
    const char *mode = bench->results.modes[planned->mode];
    *point = (StudyPoint){workload->input, .is_capture = bench->is_capture};
    point_add(point, "--timing-only");
    options_for_points(options, &point->words);
    add_times(bench, workload, point);
    if (workload->refresh_hz > 0 || bench->results.mode_count > 1) {
        point_add(point, workload->refresh_hz > 0 ? "--mode=%s@%g" : "--mode=%s", mode,
                  workload->refresh_hz);
    }
    if (!workload->is_still) {
        point_add(point, "--path=%s", path_name(planned->route->path));
    }
    if (workload->fps != 0) {
        point_add(point, "--fps=%.10g", fps_of(bench, workload));
    }
    if (workload->option) {
        point_add(point, "%s", workload->option);
    }
    if (planned->route->self_refresh) {
        point_add(point, "--set=display.self_refresh=on");
    }
    return json_pack("{ss so ss ss so}", "section", planned->section, "workload",
                     json_from_any_text(workload->name), "mode", mode, "path", planned->route->name,
                     "fps", json_real_if(workload->fps != 0, fps_of(bench, workload)));
}

static bool compare_rows(const Bench *bench, Error *error)
{
    json_t *rows = bench->results.rows;
    if (json_array_size(rows) < bench->point_count) {
        return FAIL(error, "interrupted; nothing was written");
    }
    for (size_t i = 0; i < bench->point_count; i++) {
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

static bool write_outputs(const BenchResults *results, Outputs *outputs, Error *error)
{
    FILE *json = outputs_stream(outputs, OUTPUT_JSON);
    FILE *csv = outputs_stream(outputs, OUTPUT_CSV);
    FILE *html = outputs_stream(outputs, OUTPUT_HTML);
    if (csv) {
        rows_write_csv(csv, results->rows, true);
    }
    return (!json || json_write_document(
                         json_pack("{si sO sO}", "version", JSON_FORMAT_VERSION, "machine",
                                   json_object_get(rows_first_result(results->rows), "machine"),
                                   "rows", results->rows),
                         json, error)) &&
           (!html || bench_write_html(results, html, error)) && outputs_commit(outputs, error) &&
           bench_print(results, outputs_summary_stream(outputs), error);
}

ExitStatus bench_command(const Options *options, Error *error)
{
    Bench bench = {.results.options = options};
    Outputs outputs = {0};
    const bool is_planned = plan(&bench, error);
    signals_hold();
    if (is_planned && outputs_open(&outputs, options, options->operand, error)) {
        bench.results.rows =
            pool_run(&(PoolWork){bench.point_count, describe, &bench, options->jobs}, error);
    }
    const bool done = bench.results.rows && compare_rows(&bench, error) &&
                      write_outputs(&bench.results, &outputs, error);
    const bool held = !done || rows_met_expectations(bench.results.rows, error);
    outputs_discard(&outputs);
    json_decref(bench.results.rows);
    return held ? exit_status(done) : EXIT_MISMATCH;
}
