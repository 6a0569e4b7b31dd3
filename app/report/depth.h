/* The depth scenario's part of the reports. For any other run, neither adds anything. */
#ifndef APP_REPORT_DEPTH_H
#define APP_REPORT_DEPTH_H

#include "app/report/json.h"

void report_print_depth(const RunResult *run, FILE *out);

/* Adds the depth results to the document. Ownership and failure are as for json_with_member(). */
json_t *json_with_depth(json_t *document, const RunResult *run);

#endif
