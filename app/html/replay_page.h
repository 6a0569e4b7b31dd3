/* A capture's part of --html: what was recorded, against what the simulation made of it. */
#ifndef APP_HTML_REPLAY_PAGE_H
#define APP_HTML_REPLAY_PAGE_H

#include <stdio.h>

#include "analysis/result.h"

/* False if the host is out of memory. */
bool replay_write_html(const ReplayResult *replay, FILE *out);

#endif
