/* A card's traffic by client, its DRAM channels and its engines. */
#ifndef APP_REPORT_MEMORY_REPORT_H
#define APP_REPORT_MEMORY_REPORT_H

#include "app/report/json.h"

void print_memory_report(FILE *out, const RunResult *result, const CardResult *card);
json_t *json_from_memory(const RunResult *result, const CardResult *card);
json_t *json_from_engines(const RunResult *result, const CardResult *card);

#endif
