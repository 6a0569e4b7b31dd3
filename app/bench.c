/* flipsim bench: the traffic of `run app` on each path, beside its closed form. */
#include <math.h>

#include "app/commands.h"
#include "app/outputs.h"
#include "app/report/json.h"
#include "app/report/memory_report.h"
#include "app/report/stream_report.h"
#include "traces/scenario/file.h"
#include "traces/scenario/script.h"

/* Screens of traffic that each of the application's frames causes, scan-out aside. */
static const struct {
    PresentPath path;
    double screens;
} paths[] = {{PATH_COPY, 5}, {PATH_COMPOSED, 3}, {PATH_DIRECT, 1}};

enum {
    BASELINE = 1, /* savings are against the composed path */
    MOST_RATES = 3,
};

typedef struct BenchPoint {
    double fps;
    PresentPath path;
    double gb_s, closed_form_gb_s;
    double screens_per_frame;
    double displayed_fps, latency_ms;
    double saving_pct;
    json_t *json;
} BenchPoint;

static double screen_bytes(const VideoTiming *mode)
{
    return 4.0 * mode->horizontal.active * mode->vertical.active;
}

static void take_results(BenchPoint *point, const Machine *machine, const StreamStatistics *stream)
{
    const Memory *memory = &machine->fabric.memory;
    const uint64_t total_bytes = memory_total_bytes(memory);
    point->gb_s = gigabytes_per_s(total_bytes, machine->fabric.sim.now_ps);
    point->screens_per_frame = (double)total_bytes /
                               screen_bytes(&machine->kernel.sources[0].mode) /
                               (double)MAX(stream->presented, 1);
    point->displayed_fps = stream->displayed_fps;
    point->latency_ms = stream->displayed > 0 ? stream->latency.mean_ms : NAN;
    /* clang-format off */
    point->json = json_pack("{sf ss sf sf sf sf so so}",
        "fps", point->fps,
        "path", path_name(point->path),
        "displayed_fps", stream->displayed_fps,
        "gb_s", point->gb_s,
        "closed_form_gb_s", point->closed_form_gb_s,
        "screens_per_frame", point->screens_per_frame,
        "latency_ms", json_from_latency(stream),
        "memory", json_from_memory(memory));
    /* clang-format on */
}

static double bench_seconds(const Options *options)
{
    return options->seconds > 0 ? options->seconds : DEFAULT_SECONDS;
}

static bool measure(const Options *options, BenchPoint *point, Error *error)
{
    Setup setup = {options->config, .is_as_recorded = true};
    setup.config.timing_only = true;
    setup.overrides =
        (ConfigChange){options->application, CONFIG_BIT(fps) | CONFIG_BIT(path) |
                                                 CONFIG_BIT(cpu_ms) | CONFIG_BIT(gpu_ms) |
                                                 CONFIG_BIT(buffers) | CONFIG_BIT(frame_latency)};
    setup.overrides.config.fps = point->fps;
    setup.overrides.config.path = point->path;
    Machine *machine = machine_create(&setup.config, error);
    if (!machine) {
        return false;
    }
    Statistics statistics;
    statistics_attach(&statistics, machine_sim(machine));
    Program *program = scenario_open("app", error);
    Script *script =
        program
            ? script_create(machine,
                            &(ScriptDesc){program, &setup,
                                          .duration_ps = to_ps(bench_seconds(options), PS_PER_S)},
                            error)
            : NULL;
    const bool measured =
        script && script_run(script, error) && statistics_finish(&statistics, error);
    if (measured) {
        take_results(point, machine, &statistics.streams[0]);
    }
    statistics_detach(&statistics);
    script_destroy(script);
    program_destroy(program);
    machine_destroy(machine);
    return measured;
}

static bool measure_rate(const Options *options, double fps, BenchPoint *points, Error *error)
{
    const VideoTiming *mode = &options->config.mode;
    const double refresh_hz = timing_refresh_hz(mode);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const double screens_per_s = paths[i].screens * MIN(fps, refresh_hz) + refresh_hz;
        points[i] = (BenchPoint){fps, paths[i].path,
                                 .closed_form_gb_s = screens_per_s * screen_bytes(mode) / 1e9};
        if (!measure(options, &points[i], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(paths) && points[BASELINE].gb_s > 0; i++) {
        points[i].saving_pct = 100 * (1 - points[i].gb_s / points[BASELINE].gb_s);
    }
    return true;
}

static size_t choose_rates(const Options *options, double *rates)
{
    static const double video_rates[MOST_RATES - 1] = {30, 24};
    const double refresh_hz = timing_refresh_hz(&options->config.mode);
    size_t count = 0;
    rates[count++] = options->application.fps > 0 ? options->application.fps : refresh_hz;
    for (size_t i = 0; i < COUNT_OF(video_rates) && options->application.fps == 0; i++) {
        if (video_rates[i] < refresh_hz) {
            rates[count++] = video_rates[i];
        }
    }
    return count;
}

static void print_table(FILE *out, const Options *options, const BenchPoint *points, size_t count)
{
    const VideoTiming *mode = &options->config.mode;
    fprintf(out,
            "Memory traffic of a full-screen application, %ux%u at %.6g Hz, over %g simulated "
            "seconds\n",
            mode->horizontal.active, mode->vertical.active, timing_refresh_hz(mode),
            bench_seconds(options));
    for (size_t i = 0; i < count; i++) {
        const BenchPoint *point = &points[i];
        if (i == 0) {
            fprintf(out, "\n%7s  %-9s %6s %8s %12s %14s %11s %8s", "fps", "path", "shown", "GB/s",
                    "closed form", "screens/frame", "latency ms", "saving");
        }
        fprintf(out, "%s%7.5g  %-9s %6.1f %8.3f %12.3f %14.2f %11.1f",
                i % COUNT_OF(paths) ? "" : "\n", point->fps, path_name(point->path),
                point->displayed_fps, point->gb_s, point->closed_form_gb_s,
                point->screens_per_frame, point->latency_ms);
        if (i % COUNT_OF(paths) != BASELINE) {
            fprintf(out, " %7.1f%%", point->saving_pct);
        }
        fputc('\n', out);
    }
    fputs(
        "\nThe saving is against the composed path. The closed form, in screens a second, is the\n"
        "refresh rate plus 5, 3 or 1 times the frame rate, if the application keeps that rate.\n",
        out);
}

static bool write_json(FILE *out, const Options *options, const BenchPoint *points, size_t count,
                       Error *error)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < count; i++) {
        rows = json_with_item(rows, json_with_member(json_incref(points[i].json), "saving_pct",
                                                     json_real(points[i].saving_pct)));
    }
    return json_write_document(json_pack("{si sf so so}", "version", JSON_FORMAT_VERSION,
                                         "simulated_s", bench_seconds(options), "mode",
                                         json_from_mode(&options->config.mode), "rows", rows),
                               out, error);
}

ExitStatus bench_command(const Options *options, Error *error)
{
    double rates[MOST_RATES];
    BenchPoint points[MOST_RATES * COUNT_OF(paths)] = {0};
    const size_t rate_count = choose_rates(options, rates);
    const size_t count = rate_count * COUNT_OF(paths);

    bool done = true;
    for (size_t i = 0; done && i < rate_count; i++) {
        done = measure_rate(options, rates[i], &points[i * COUNT_OF(paths)], error);
    }
    if (done) {
        /* Opened only now, so that Ctrl-C during the runs leaves nothing behind. */
        Outputs outputs;
        done = outputs_open(&outputs, options, NULL, error);
        FILE *json = outputs_stream(&outputs, OUTPUT_JSON);
        done = done && (!json || write_json(json, options, points, count, error)) &&
               outputs_commit(&outputs, error);
        if (done) {
            print_table(outputs_summary_stream(&outputs), options, points, count);
        }
        outputs_discard(&outputs);
    }
    for (size_t i = 0; i < count; i++) {
        json_decref(points[i].json);
    }
    return exit_status(done);
}
