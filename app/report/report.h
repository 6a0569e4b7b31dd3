/* A finished run, and the forms in which it is written. */
#ifndef APP_REPORT_REPORT_H
#define APP_REPORT_REPORT_H

#include <stdio.h>

#include "app/report/notes.h"
#include "app/report/statistics.h"
#include "board/machine.h"

typedef struct Report Report;

/* What a command adds to the reports. The JSON ones are as json_with_member(). */
typedef struct ReportSection {
    bool (*finish)(void *context, const Report *report, Error *error);
    void (*print_stream)(const void *context, size_t stream, FILE *out);
    void (*print_end)(const void *context, FILE *out);
    json_t *(*add_to_stream)(const void *context, size_t stream, json_t *object);
    json_t *(*add_to_document)(const void *context, json_t *document);
    bool (*write_html)(const void *context, FILE *out); /* false without memory */
} ReportSection;

struct Report {
    const char *input;
    const Notes *assumptions; /* may be NULL */
    const char *machine_name;
    const Machine *machine;
    const Statistics *statistics;     /* finished */
    const struct DepthResults *depth; /* may be NULL */
    const struct Verdict *verdict;
    const struct Steady *steady;
    const ReportSection *section; /* may be NULL */
    void *context;
    double host_s;
};

void report_print_summary(const Report *report, FILE *out);
bool report_write_json(const Report *report, FILE *out, Error *error);
bool report_write_screenshot(const Report *report, FILE *out, Error *error);

/* A user's text, with control characters replaced. */
void print_safely(FILE *out, const char *text);

static inline uint64_t report_period_ps(const Report *report, size_t stream)
{
    const uint32_t output = report->statistics->streams[stream].info->output;
    return report->machine->desktop.outputs[output].compositor.display->refresh.shortest_ps;
}

static inline double gigabytes_per_s(uint64_t bytes, uint64_t span_ps)
{
    return span_ps > 0 ? (double)bytes / 1e9 / from_ps(span_ps, PS_PER_S) : 0;
}

#endif
