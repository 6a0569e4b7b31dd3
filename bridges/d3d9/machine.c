#include "bridges/d3d9/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bridges/d3d9/bridge.h"
#include "bridges/d3d9/clock.h"

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Returns the words of `text` and then NULL, in one block to be freed; NULL if memory runs out. */
static const char **split_words(const char *text)
{
    const size_t length = strlen(text);
    const size_t capacity = length / 2 + 2;
    const char **words = calloc(1, capacity * sizeof *words + length + 1);
    if (words) {
        char *copy = memcpy(words + capacity, text, length + 1);
        char *rest = NULL;
        for (size_t i = 0; (words[i] = strtok_r(i ? NULL : copy, " \t\n", &rest)); i++) {
        }
    }
    return words;
}

static void print_failure(const char *reason)
{
    static const char *const names[] = {"FLIPSIM_MACHINE", "FLIPSIM_SET", "FLIPSIM_MODE",
                                        "FLIPSIM_EDID"};
    bridge_print("cannot create the machine: %s", reason);
    for (size_t i = 0; i < ARRAYSIZE(names); i++) {
        if (variable(names[i])) {
            bridge_print("  with %s=%s", names[i], variable(names[i]));
        }
    }
}

static bool create_machine(void)
{
    FsMonitorDesc monitor = {.mode = variable("FLIPSIM_MODE"),
                             .edid_path = variable("FLIPSIM_EDID")};
    char desktop_size[32];
    if (!monitor.mode && !monitor.edid_path) {
        snprintf(desktop_size, sizeof desktop_size, "%dx%d", GetSystemMetrics(SM_CXSCREEN),
                 GetSystemMetrics(SM_CYSCREEN));
        monitor.mode = desktop_size;
    }
    const char *setting_list = variable("FLIPSIM_SET");
    const char **settings = split_words(setting_list ? setting_list : "");
    const FsMachineDesc desc = {.machine = variable("FLIPSIM_MACHINE"),
                                .settings = settings,
                                .monitors = &monitor,
                                .monitor_count = 1};
    FsMessage why_not = {"out of memory"};
    const bool created = settings && fs_machine_create(&desc, &bridge.machine, &why_not) == FS_OK;
    if (!created) {
        print_failure(why_not.text);
    }
    free(settings);
    return created;
}

static bool start_recording(void)
{
    const char *path = variable("FLIPSIM_RECORD");
    FsMessage why_not;
    if (path && fs_machine_record(bridge.machine, path, &why_not) != FS_OK) {
        bridge_print("FLIPSIM_RECORD: %s", why_not.text);
        return false;
    }
    bridge.is_recording = path != NULL;
    return true;
}

bool machine_start(void)
{
    if (bridge.machine) {
        return true;
    }
    if (!create_machine()) {
        return false;
    }
    if (!start_recording()) {
        fs_release(bridge.machine);
        bridge.machine = 0;
        return false;
    }
    const char *debug = variable("FLIPSIM_DEBUG");
    bridge.prints_refusals = debug && strcmp(debug, "0") != 0;
    clock_start();
    return true;
}

void machine_stop_recording(void)
{
    if (!bridge.is_recording) {
        return;
    }
    /* At exit Windows ends the other threads wherever they are, which may be inside the library. */
    if (!TryEnterCriticalSection(&bridge.lock)) {
        bridge_print("FLIPSIM_RECORD: the trace is incomplete, because the program ended while "
                     "another thread was in a Direct3D call");
        return;
    }
    FsMessage why_not;
    if (fs_machine_stop_recording(bridge.machine, &why_not) != FS_OK) {
        bridge_print("FLIPSIM_RECORD: %s", why_not.text);
    }
    bridge.is_recording = false;
    LeaveCriticalSection(&bridge.lock);
}
