/* One line on stderr that says how far long work has come. It shows only on a terminal. */
#ifndef APP_PROGRESS_H
#define APP_PROGRESS_H

#include "sim/util/base.h"

typedef struct Progress {
    double updated_s;
    bool is_shown;
} Progress;

Progress progress_start(void);
void progress_show(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);
void progress_erase(Progress *progress);

#endif
