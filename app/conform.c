/* flipsim conform: runs the conformance cases on a miniport, and reports them. */
#include "analysis/conform/conform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/commands.h"
#include "app/html/page.h"
#include "app/option_values.h"
#include "app/outputs.h"
#include "app/report/png_file.h"
#include "app/signals.h"
#include "sim/util/host_time.h"
#include "sim/util/text.h"

#define DEFAULT_PICTURES "conform-failures"

enum {
    DEFAULT_TIMEOUT_S = 10
};

typedef struct Report {
    const Options *options;
    FILE *out;
    FILE *cases; /* JUnit's testcase elements, which must wait for the totals; or NULL */
    size_t counts[CASE_FAILED + 1];
} Report;

static void save_pictures(const Options *options, const Case *failed, const CaseResult *result,
                          TextBuffer *text)
{
    static const char *const kinds[] = {"expected", "got", "difference"};
    const char *folder =
        options->pictures_directory ? options->pictures_directory : DEFAULT_PICTURES;
    char stem[sizeof failed->name];
    Error error;
    memcpy(stem, failed->name, sizeof stem);
    for (char *slash; (slash = strchr(stem, '/'));) {
        *slash = '-';
    }
    bool saved =
        mkdir(folder, 0777) == 0 || errno == EEXIST ||
        FAIL(&error, "%s: %s; choose another folder with --pictures", folder, strerror(errno));
    for (size_t i = 0; saved && i < COUNT_OF(kinds); i++) {
        char path[PATH_MAX] = "";
        text_append(path, sizeof path, "%s/%s-%s.png", folder, stem, kinds[i]);
        saved = png_save(path, (const uint8_t *)result->pictures[i], result->picture_size, &error);
    }
    if (saved) {
        text_buffer_print(text, "  pictures  %s/%s-{expected,got,difference}.png\n", folder, stem);
    } else {
        text_buffer_print(text, "  pictures  not saved: %s\n", error.text);
    }
}

static void describe_failure(const Options *options, const Case *failed, const CaseResult *result,
                             TextBuffer *text)
{
    text_buffer_print(text, "  call      %s\n  expected  %s\n  got       %s\n", result->call,
                      result->expected, result->got);
    if (result->picture_size.width > 0) {
        save_pictures(options, failed, result, text);
    }
    text_buffer_print(text, "  repeat    flipsim conform");
    options_write(text, &options->run);
    text_buffer_print(text, " %s\n", failed->name);
}

/* Newlines stay, and whatever else could not be printed becomes a question mark. */
static void print_lines(FILE *out, const char *text)
{
    while (*text) {
        char line[2048] = "";
        const size_t length = strcspn(text, "\n");
        text_append(line, sizeof line, "%.*s", (int)length, text);
        text_print(out, line);
        fputc('\n', out);
        text += length + (text[length] == '\n');
    }
}

static void write_case(FILE *out, const Case *finished, const CaseResult *result,
                       const char *details)
{
    const int group_length = (int)strcspn(finished->name, "/");
    fprintf(out, "    <testcase classname=\"%.*s\" name=\"%s\" time=\"%.3f\">", group_length,
            finished->name, finished->name, result->duration_s);
    if (result->outcome == CASE_SKIPPED) {
        fputs("<skipped message=\"", out);
        page_text(out, result->expected);
        fputs("\"/>", out);
    } else if (result->outcome == CASE_FAILED) {
        fputs("<failure message=\"", out);
        page_text(out, result->got);
        fputs("\">", out);
        page_text(out, details);
        fputs("</failure>", out);
    }
    fputs("</testcase>\n", out);
}

static bool collect(void *context, const Case *finished, const CaseResult *result)
{
    Report *report = context;
    TextBuffer details = {0};
    report->counts[result->outcome]++;
    if (result->outcome == CASE_FAILED) {
        describe_failure(report->options, finished, result, &details);
        fprintf(report->out, "FAIL  %s: %s\n", finished->name, finished->meaning);
        print_lines(report->out, text_of(&details));
    } else if (result->outcome == CASE_SKIPPED) {
        fprintf(report->out, "skip  %s: %s\n", finished->name, result->expected);
    } else {
        fprintf(report->out, "ok    %s\n", finished->name);
    }
    fflush(report->out);
    if (report->cases) {
        write_case(report->cases, finished, result, text_of(&details));
    }
    text_buffer_free(&details);
    return true;
}

static bool should_stop(void *context)
{
    (void)context;
    return signals_stop_request() != 0;
}

static size_t finished_count(const Report *report)
{
    return report->counts[CASE_PASSED] + report->counts[CASE_SKIPPED] + report->counts[CASE_FAILED];
}

static void write_junit(FILE *out, const Report *report, const char *cases, double duration_s)
{
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"flipsim "
            "conform\" "
            "tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"%.3f\">\n"
            "%s  </testsuite>\n</testsuites>\n",
            finished_count(report), report->counts[CASE_FAILED], report->counts[CASE_SKIPPED],
            duration_s, cases);
}

static bool run_cases(Report *report, CaseList list, Outputs *outputs, Error *error)
{
    const Options *options = report->options;
    const ConformWork work = {&options->run.change,
                              list,
                              options->debug_layer ? 1 : options->jobs,
                              options->timeout_s ? options->timeout_s : DEFAULT_TIMEOUT_S,
                              options->debug_layer,
                              collect,
                              should_stop,
                              report};
    FILE *junit = outputs_stream(outputs, OUTPUT_JUNIT);
    const double started_s = host_time_s();
    char *cases = NULL;
    size_t cases_bytes = 0;
    report->out = outputs_summary_stream(outputs);
    report->cases = junit ? open_memstream(&cases, &cases_bytes) : NULL;
    bool done = (!junit || report->cases || FAIL_NO_MEMORY(error)) && conform_run(&work, error);
    if (report->cases && fclose(report->cases) != 0) {
        done = FAIL_NO_MEMORY(error);
    }
    done = done &&
           (finished_count(report) == list.count ||
            FAIL(error, "interrupted after %zu of %zu cases", finished_count(report), list.count));
    if (done && junit) {
        write_junit(junit, report, cases, host_time_s() - started_s);
    }
    free(cases);
    if (done) {
        fprintf(report->out, "%zu passed, %zu failed, %zu skipped, in %.1f s\n",
                report->counts[CASE_PASSED], report->counts[CASE_FAILED],
                report->counts[CASE_SKIPPED], host_time_s() - started_s);
    }
    return done && outputs_commit(outputs, error);
}

ExitStatus conform_command(const Options *options, Error *error)
{
    CaseList list = {0};
    Report report = {.options = options};
    bool done = conform_list(&list, options->operand, error);
    for (size_t i = 0; done && options->lists && i < list.count; i++) {
        printf("%-44s %s\n", list.cases[i].name, list.cases[i].meaning);
    }
    if (done && !options->lists) {
        Outputs outputs;
        done = outputs_open(&outputs, options, NULL, error) &&
               run_cases(&report, list, &outputs, error);
        outputs_discard(&outputs);
    }
    case_list_free(&list);
    if (done && report.counts[CASE_FAILED] > 0) {
        error_set(error, "%zu of %zu cases failed", report.counts[CASE_FAILED],
                  finished_count(&report));
        return EXIT_MISMATCH;
    }
    return exit_status(done);
}
