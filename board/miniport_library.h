/* A user's miniport, in a shared library. */
#ifndef BOARD_MINIPORT_LIBRARY_H
#define BOARD_MINIPORT_LIBRARY_H

#include "driver/ddi/miniport.h"

typedef struct MiniportLibrary {
    void *handle;
    const MiniportDriver *driver;
} MiniportLibrary;

/* Runs the library's code, so the path must come from the user, and never from a file. */
bool miniport_library_open(MiniportLibrary *library, const char *path, Error *error);
void miniport_library_close(MiniportLibrary *library); /* takes one that is all zeros */

#endif
