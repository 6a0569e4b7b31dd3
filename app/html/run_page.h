/* --html, for one run: the diagnosis and charts of each stream, then traffic and the summary. */
#ifndef APP_HTML_RUN_PAGE_H
#define APP_HTML_RUN_PAGE_H

#include "app/report/report.h"

typedef struct RunPage RunPage;

/* Returns NULL if out of memory. */
RunPage *run_page_attach(Run *run);
void run_page_detach(RunPage *page); /* frees it; takes NULL */

bool run_page_write(RunPage *page, const Report *report, FILE *out, Error *error);

#endif
