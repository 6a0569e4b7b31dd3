/* What a page opens with: a stream's diagnosis, and the doubts about it. */
#ifndef APP_HTML_DIAGNOSIS_PAGE_H
#define APP_HTML_DIAGNOSIS_PAGE_H

#include "app/report/report.h"

/* The heading, the limit, the figures and the fit of a stream. False if memory ran out. */
bool diagnosis_write_html(FILE *out, const RunResult *result, size_t index);

/* The advice, cautions and assumptions, which concern all streams. False if memory ran out. */
bool diagnosis_write_notes(FILE *out, const Report *report);

/* The worst hitches, each a link that zooms the charts to it. */
void diagnosis_write_hitches(FILE *out, const RunResult *result, size_t index);

#endif
