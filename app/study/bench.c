/* flipsim bench: workloads by path by mode, each beside its closed form where it has one. */
#include "app/study/bench.h"

#include <math.h>
#include <string.h>

#include "app/outputs.h"
#include "app/report/json.h"
#include "app/signals.h"
#include "app/study/pool.h"
#include "traces/scenario/script.h"

/* The half second holds a whole number of frames at 24, 30 and 60 fps. */
#define WARM_UP_S 0.25
#define MEASURED_S 0.5

#define NV12_SCREENS 0.375
#define AT_REFRESH_RATE (-1.0)
#define CLAIM_TOLERANCE_PCT 0.5

typedef struct Workload {
    const char *name, *input;
    const char *option;   /* may be NULL */
    double fps;           /* 0 for its own pace */
    double frame_screens; /* a frame's size; 0 if it has no closed form */
    double other_screens; /* a frame's other traffic */
    double damage;        /* the share of a frame that changes; 0 for all */
    double refresh_hz;    /* 0 for the mode's */
    bool is_still;
} Workload;

typedef struct Route {
    const char *name;
    PresentPath path;
    bool self_refresh;
} Route;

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

typedef struct BenchPoint {
    const char *section;
    const Workload *workload;
    const Route *route;
    size_t mode, baseline;
} BenchPoint;

typedef struct Bench {
    BenchResults results;
    Size sizes[MOST_MODES];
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
        bench->sizes[mode] = size;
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

/* --seconds is the time that is measured, and the user's own input has no warm-up unless it is
 * given. */
static json_t *describe(void *context, size_t index, StudyPoint *point)
{
    const Bench *bench = context;
    const Options *options = bench->results.options;
    const BenchPoint *planned = &bench->points[index];
    const Workload *workload = planned->workload;
    const char *mode = bench->results.modes[planned->mode];
    const double warm_up_s =
        options->operand || options_has(options, "--warm-up") ? options->warm_up_s : WARM_UP_S;
    const double usual_s = options->operand ? from_ps(DEFAULT_DURATION_PS, PS_PER_S) : MEASURED_S;
    *point = (StudyPoint){workload->input, .is_capture = bench->is_capture};
    point_add(point, "--timing-only");
    options_for_points(options, &point->words);
    point_add(point, "--warm-up=%.10g", warm_up_s);
    point_add(point, "--seconds=%.10g",
              warm_up_s + (options->seconds > 0 ? options->seconds : usual_s));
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

/* Screens a second, as so many for each frame and so many for each refresh. */
typedef struct ClosedForm {
    double each_frame, each_refresh;
} ClosedForm;

static ClosedForm closed_form(const BenchPoint *point, const char *taken, bool self_refreshes)
{
    const Workload *workload = point->workload;
    const double size = workload->frame_screens;
    const double damage = workload->damage > 0 ? workload->damage : 1;
    const bool is_copied = strcmp(taken, "copy") == 0;
    const bool is_composed = is_copied || strcmp(taken, "composed") == 0;
    const double scanned = is_composed ? 1 : size;
    const double moved = size * damage + workload->other_screens +
                         (is_composed ? (size + 1) * damage : 0) + (is_copied ? 2 : 0);
    return (ClosedForm){workload->is_still ? 0 : moved + (self_refreshes ? scanned : 0),
                        self_refreshes ? 0 : scanned};
}

static json_t *with_closed_form(const Bench *bench, const BenchPoint *point, json_t *row)
{
    const Options *options = bench->results.options;
    const ClosedForm form =
        closed_form(point, row_text(row, "path_taken"),
                    point->route->self_refresh || options->config.settings.display_self_refresh);
    const double refresh_hz = row_number(row, "refresh_hz");
    const double screen_gb =
        4e-9 * bench->sizes[point->mode].width * bench->sizes[point->mode].height;
    const double gb_s =
        screen_gb * (form.each_frame * fmin(fps_of(bench, point->workload), refresh_hz) +
                     form.each_refresh * refresh_hz);
    /* Under variable refresh the rate is a result, and not a given. */
    const bool has_form = point->workload->frame_screens > 0 && !isnan(gb_s) && !options->vrr;
    char text[48] = "";
    if (has_form && form.each_frame > 0) {
        text_append(text, sizeof text, form.each_frame == 1 ? "f" : "%gf", form.each_frame);
        text_append(text, sizeof text, "%s", form.each_refresh > 0 ? " + " : "");
    }
    if (has_form && (form.each_refresh > 0 || form.each_frame == 0)) {
        text_append(text, sizeof text,
                    form.each_refresh == 1  ? "R"
                    : form.each_refresh > 0 ? "%gR"
                                            : "0",
                    form.each_refresh);
    }
    return json_with_member(json_with_member(row, "closed_form", json_string(text)),
                            "closed_form_gb_s", json_real_if(has_form, gb_s));
}

static double saving_pct(const json_t *row, const json_t *baseline, const char *key)
{
    return 100 * (1 - row_number(row, key) / row_number(baseline, key));
}

static const char *claim_verdict(const BenchPoint *point, const json_t *row, double saved_pct)
{
    if (point->route != &routes[DIRECT] || !isfinite(saved_pct) || !*row_text(row, "path_taken")) {
        return "";
    }
    if (strcmp(row_text(row, "path_taken"), "composed") == 0) {
        return "refused";
    }
    return saved_pct < CLAIM_LEAST_PCT - CLAIM_TOLERANCE_PCT  ? "less"
           : saved_pct > CLAIM_MOST_PCT + CLAIM_TOLERANCE_PCT ? "more"
                                                              : "holds";
}

static bool compare_rows(const Bench *bench, Error *error)
{
    json_t *rows = bench->results.rows;
    bool has_result = false;
    if (json_array_size(rows) < bench->point_count) {
        return FAIL(error, "interrupted; nothing was written");
    }
    for (size_t i = 0; i < bench->point_count; i++) {
        const BenchPoint *point = &bench->points[i];
        const json_t *baseline = json_array_get(rows, point->baseline);
        json_t *own = json_array_get(rows, i);
        const double saved_pct = saving_pct(own, baseline, "gb_s");
        const double energy_pct = saving_pct(own, baseline, "dram_mw");
        json_t *row = with_closed_form(bench, point, json_incref(own));
        row = json_with_member(row, "saving_pct", json_real_if(isfinite(saved_pct), saved_pct));
        row = json_with_member(row, "energy_saving_pct",
                               json_real_if(isfinite(energy_pct), energy_pct));
        row = json_with_member(row, "claim", json_string(claim_verdict(point, own, saved_pct)));
        if (!row) {
            return FAIL_NO_MEMORY(error);
        }
        json_decref(row);
        has_result |= !isnan(row_number(own, "gb_s"));
    }
    return has_result || FAIL(error, "%s", row_text(json_array_get(rows, 0), "message"));
}

static bool write_outputs(const BenchResults *results, Outputs *outputs, Error *error)
{
    FILE *json = outputs_stream(outputs, OUTPUT_JSON);
    FILE *csv = outputs_stream(outputs, OUTPUT_CSV);
    FILE *html = outputs_stream(outputs, OUTPUT_HTML);
    if (csv) {
        rows_write_csv(csv, results->rows, true);
    }
    return (!json ||
            json_write_document(json_pack("{si so sO}", "version", JSON_FORMAT_VERSION, "machine",
                                          json_from_any_text(results->options->machine), "rows",
                                          results->rows),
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
    outputs_discard(&outputs);
    json_decref(bench.results.rows);
    return exit_status(done);
}
