/* What came of a run's expectations and recorded CRCs. With none, nothing is added. */
#ifndef APP_REPORT_VERDICT_H
#define APP_REPORT_VERDICT_H

#include "app/report/json.h"
#include "workloads/scenario/verdict.h"

void print_verdict(FILE *out, const Verdict *verdict);

/* Adds the verdict to the document. Ownership and failure are as for json_with_member(). */
json_t *json_with_verdict(json_t *document, const Verdict *verdict);

/*
 * Reports the failures on stderr. If they are binding, it puts the last one in `error` and returns
 * false.
 */
bool verdict_conclude(const Verdict *verdict, Error *error);

#endif
