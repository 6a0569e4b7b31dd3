#include "bridges/d3d9/bridge.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Bridge bridge;

void bridge_print(const char *format, ...)
{
    char line[2 * sizeof(FsMessage)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "flipsim: %s\n", line);
}

Bridge *bridge_begin_guard(void)
{
    EnterCriticalSection(&bridge.lock);
    return &bridge;
}

/* Returns whether the library has refused a call since the last look, if that is of interest. */
static bool take_new_refusal(void)
{
    FsMessage message;
    if (!bridge.prints_refusals || fs_machine_get_message(bridge.machine, &message) != FS_OK ||
        strcmp(message.text, bridge.last_refusal.text) == 0) {
        return false;
    }
    bridge.last_refusal = message;
    return true;
}

void bridge_print_refusal(void)
{
    if (take_new_refusal()) {
        bridge_print("%s", bridge.last_refusal.text);
    }
}

void bridge_ignore_refusal(void)
{
    take_new_refusal();
}

void bridge_end_guard(Bridge *const *guard)
{
    bridge_print_refusal();
    LeaveCriticalSection(&(*guard)->lock);
}

HRESULT bridge_unsupported(const char *feature)
{
    LOCK_GUARD();
    size_t i = 0;
    while (i < MAX_REPORTED_FEATURES && bridge.reported[i] &&
           strcmp(bridge.reported[i], feature) != 0) {
        i++;
    }
    if (i < MAX_REPORTED_FEATURES && !bridge.reported[i]) {
        bridge.reported[i] = feature;
        bridge_print("%s is not supported; see \"Limits\" in docs/guide/wine.md", feature);
    }
    return D3DERR_NOTAVAILABLE;
}
