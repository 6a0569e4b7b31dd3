/* What each head showed and how its FIFOs fared, for people and as JSON. */
#ifndef APP_REPORT_HEAD_REPORT_H
#define APP_REPORT_HEAD_REPORT_H

#include <jansson.h>

#include "app/report/report.h"

void print_heads(FILE *out, const RunResult *result);
json_t *json_from_heads(const RunResult *result);

#endif
