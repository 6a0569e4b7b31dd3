/*
 * Whole runs of the command, against the time that memcpy takes to move their traffic. Runs and
 * copies take turns, so that both meet the same host. An argument picks the rows that contain it.
 */
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/harness.h"

enum {
    ROUNDS = 5,
    LONGER = 10,
    LINE_BYTES = 256,
    MOST_WORDS = 24,
};

typedef struct Screen {
    uint32_t width, height;
} Screen;

typedef struct Row {
    const char *arguments;
    Screen screen;
    double seconds;
} Row;

static const Row rows[] = {
    {"app --path composed --headless", {1920, 1080}, 5},
    {"app --path composed --headless", {3840, 2160}, 5},
    {"app --path composed --timing-only", {1920, 1080}, 5},
    {"app --path composed --timing-only", {3840, 2160}, 5},
    {"desktop --headless", {1920, 1080}, 5},
    {"app --path composed --timing-only --machine laptop", {1920, 1080}, 2},
    {"app --path composed --timing-only --machine handheld", {1920, 1080}, 2},
    {"app --path direct --headless", {1920, 1080}, 2},
    {"app --render-size 1280x720 --headless", {1920, 1080}, 1},
    {"video --headless", {1920, 1080}, 2},
    {"video-window --path overlay --headless", {1920, 1080}, 1},
    {"video-window --path overlay --headless --set host.simd=off", {1920, 1080}, 0.2},
    {"contention --timing-only", {1920, 1080}, 0.5},
    {"thrash --headless", {1920, 1080}, 0.5},
};

typedef struct Measure {
    double wall_s, peak_mb;
    uint64_t traffic_bytes; /* of a run */
    size_t points;          /* of a study */
} Measure;

static double wall_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static _Noreturn void become(char *line, int output)
{
    char *words[MOST_WORDS + 1] = {strtok(line, " ")};
    for (size_t i = 1; i < MOST_WORDS; i++) {
        words[i] = strtok(NULL, " ");
    }
    dup2(output, STDOUT_FILENO);
    if (freopen("/dev/null", "w", stderr)) {
        execv(FLIPSIM_COMMAND, words);
    }
    _exit(127);
}

/* From the start of the process to its end. */
static Measure measure_command(char *line)
{
    FILE *output = tmpfile();
    REQUIRE(output);
    fflush(NULL);
    const double start_s = wall_s();
    const pid_t id = fork();
    if (id == 0) {
        become(line, fileno(output));
    }
    int status = 0;
    struct rusage usage = {0};
    const bool ran = id > 0 && wait4(id, &status, 0, &usage) == id && status == 0;
    const double took_s = wall_s() - start_s;

    json_t *report = ran && fseek(output, 0, SEEK_SET) == 0 ? json_loadf(output, 0, NULL) : NULL;
    if (!report) {
        fprintf(stderr, "This failed: %s\n", line);
        exit(EXIT_FAILURE);
    }
    const json_t *bytes = json_object_get(json_object_get(report, "memory"), "total_bytes");
    const Measure measure = {took_s, (double)usage.ru_maxrss * KIB / 1e6,
                             (uint64_t)json_integer_value(bytes),
                             json_array_size(json_object_get(report, "rows"))};
    json_decref(report);
    fclose(output);
    return measure;
}

static Measure run(const Row *row, double seconds)
{
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "flipsim run %s --mode %ux%u@60 --seconds %g --json -",
             row->arguments, row->screen.width, row->screen.height, seconds);
    return measure_command(line);
}

/*
 * A copy reads and writes each byte, so half the traffic is copied. The blocks are freed before the
 * next run, whose peak would otherwise start from them.
 */
static double memcpy_s(uint64_t traffic_bytes, Screen screen)
{
    /* The compiler would drop copies that it can see nobody reads. */
    void *(*volatile const copy)(void *, const void *, size_t) = memcpy;
    const size_t block_bytes = (size_t)4 * screen.width * screen.height;
    uint8_t *blocks = malloc(2 * block_bytes);
    REQUIRE(blocks);
    memset(blocks, 1, 2 * block_bytes);
    const double start_s = wall_s();
    for (uint64_t left_bytes = traffic_bytes / 2; left_bytes > 0;) {
        const size_t bytes = MIN(left_bytes, block_bytes);
        copy(blocks + block_bytes, blocks, bytes);
        left_bytes -= bytes;
    }
    const double took_s = wall_s() - start_s;
    free(blocks);
    return took_s;
}

static void print_row(const Row *row)
{
    const Screen screen = row->screen;
    double run_s = INFINITY;
    double copy_s = INFINITY;
    double peak_mb = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const Measure measure = run(row, row->seconds);
        const double round_copy_s = memcpy_s(measure.traffic_bytes, screen);
        run_s = MIN(run_s, measure.wall_s);
        copy_s = MIN(copy_s, round_copy_s);
        peak_mb = MAX(peak_mb, measure.peak_mb);
    }
    const double longer_mb = run(row, LONGER * row->seconds).peak_mb;
    printf("| `%s` | %up | %g | %.3f | %.1f | %.3f | %.2f | %.0f | %.0f |\n", row->arguments,
           screen.height, row->seconds, run_s, row->seconds / run_s, copy_s, run_s / copy_s,
           peak_mb, longer_mb);
}

static void print_study(void)
{
    static const char *const options[] = {"--jobs 1", "--jobs 2", "--jobs 2 --machine laptop",
                                          "--jobs 2 --machine handheld"};
    puts("\n| `flipsim bench` | Points | Host s |\n|---|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        char line[LINE_BYTES];
        snprintf(line, sizeof line, "flipsim bench %s --json -", options[i]);
        const Measure measure = measure_command(line);
        printf("| `%s` | %zu | %.1f |\n", options[i], measure.points, measure.wall_s);
    }
}

int main(int argc, char **argv)
{
    const char *wanted = argc > 1 ? argv[1] : "";
    printf("| `flipsim run` | Mode | Simulated s | Host s | Times real time | memcpy s | "
           "Host / memcpy | Peak MB | Peak MB, %d times as long |\n"
           "|---|---|--:|--:|--:|--:|--:|--:|--:|\n",
           LONGER);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strstr(rows[i].arguments, wanted)) {
            print_row(&rows[i]);
        }
    }
    if (strstr("study", wanted)) {
        print_study();
    }
    return 0;
}
