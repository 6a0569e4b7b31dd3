/* What became of one stream's frames, for people and as JSON. */
#ifndef APP_REPORT_STREAM_REPORT_H
#define APP_REPORT_STREAM_REPORT_H

#include <jansson.h>

#include "analysis/result.h"

void print_stream(FILE *out, const RunResult *result, size_t index);
json_t *json_from_stream(const StreamStatistics *stream, uint64_t period_ps);
json_t *json_from_latency(const StreamStatistics *stream);

#endif
