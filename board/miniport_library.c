#include "board/miniport_library.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool check_table(const MiniportDriver *driver, Error *error)
{
    if (!driver) {
        return FAIL(error, "its DriverEntry() returned NULL");
    }
    if (driver->version != MINIPORT_INTERFACE_VERSION) {
        return FAIL(error,
                    "its table has version %u, and this flipsim takes version %d; set .version to "
                    "MINIPORT_INTERFACE_VERSION, and build it against this flipsim's headers",
                    driver->version, MINIPORT_INTERFACE_VERSION);
    }
    const bool is_filled[DDI_COUNT] = {
#define X(id, name, ...) [id] = driver->DxgkDdi##name != NULL,
        DDIS(X)
#undef X
    };
    for (Ddi ddi = 0; ddi < DDI_COUNT; ddi++) {
        if (!is_filled[ddi]) {
            return FAIL(error, "its table has no %s, and every entry is required",
                        ddi_info(ddi)->name);
        }
    }
    return true;
}

static bool load(MiniportLibrary *library, const char *path, Error *error)
{
    /* dlopen() would look for a bare name among the system's libraries. */
    char *full_path = realpath(path, NULL);
    if (!full_path) {
        return FAIL(error, "%s; name a miniport's shared library", strerror(errno));
    }
    library->handle = dlopen(full_path, RTLD_NOW | RTLD_LOCAL);
    free(full_path);
    if (!library->handle) {
        return FAIL(error, "it cannot be loaded (%s); build it with cc -shared -fPIC", dlerror());
    }
    const MiniportDriver *(*entry)(void) = NULL;
    *(void **)&entry = dlsym(library->handle, "DriverEntry");
    if (!entry) {
        return FAIL(error, "it exports no DriverEntry(); see flipsim/ddk/miniport.h");
    }
    library->driver = entry();
    return check_table(library->driver, error);
}

bool miniport_library_open(MiniportLibrary *library, const char *path, Error *error)
{
    *library = (MiniportLibrary){0};
    if (load(library, path, error)) {
        return true;
    }
    error_prefix(error, "miniport %.300s: ", path);
    miniport_library_close(library);
    return false;
}

void miniport_library_close(MiniportLibrary *library)
{
    if (library->handle) {
        dlclose(library->handle);
    }
    *library = (MiniportLibrary){0};
}
