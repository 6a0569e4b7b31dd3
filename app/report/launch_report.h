/* What a report says of a launched program: where its times came from, and how it ended. */
#ifndef APP_REPORT_LAUNCH_REPORT_H
#define APP_REPORT_LAUNCH_REPORT_H

#include <jansson.h>

#include "app/report/report.h"

/* These two add nothing to a report that is of no launch. */
void print_launch(FILE *out, const Report *report);
json_t *json_with_launch(json_t *document, const Report *report);

/* Returns false, with the reason, if the program sent rubbish, failed or never presented. */
bool launch_went_well(const LaunchState *launch, const char *name, Error *error);

#endif
