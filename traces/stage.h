/* The cast that the built-in scenarios are made of. Each member is a process of its own. */
#ifndef TRACES_STAGE_H
#define TRACES_STAGE_H

#include "traces/application.h"

enum {
    WITH_APPLICATION = 1 << 0,
    DRAWN_BY_GDI = 1 << 1,
    DRAWN_FROM_GALLERY = 1 << 2,
    WITH_VIDEO = 1 << 3,   /* in place of the application */
    WITH_CULPRIT = 1 << 4, /* a second application beside the first, which hangs */
    WITH_NOTIFICATION = 1 << 5,
    WITH_BACKDROP = 1 << 6,
    WITH_POINTER = 1 << 7,
    POINTER_WANDERS = 1 << 8,
    WITH_COPIER = 1 << 9,
};

/* `name` is a static string. NULL on failure. */
Workload *stage_start(Machine *machine, const char *name, const ApplicationConfig *config,
                      unsigned parts, Error *error);

#endif
