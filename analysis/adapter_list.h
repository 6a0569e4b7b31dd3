/* What an application would find on a machine: its adapters, as Direct3D 9 describes them. */
#ifndef ANALYSIS_ADAPTER_LIST_H
#define ANALYSIS_ADAPTER_LIST_H

#include "board/machine_config.h"
#include "flipsim/direct3d.h"

typedef enum FormatUse {
    USE_DISPLAY,
    USE_BACK_BUFFER,
    USE_RENDER_TARGET,
    USE_DEPTH_STENCIL,
    USE_TEXTURE,
    USE_COUNT
} FormatUse;

typedef struct AdapterFormat {
    FsFormatInfo info;
    bool serves[USE_COUNT];
} AdapterFormat;

typedef struct ListedAdapter {
    MonitorInfo monitor;
    VideoTiming current_mode;
    FsCaps caps;
    uint32_t most_samples;
    AdapterFormat *formats; /* every format that the API names */
    size_t format_count;
} ListedAdapter;

typedef struct AdapterList {
    const char *machine_name;
    Settings settings;
    ListedAdapter adapters[MAX_OUTPUTS];
    uint32_t count;
} AdapterList;

/*
 * Builds the machine and queries its adapters. Call adapter_list_free() afterwards, even on
 * failure.
 */
bool adapter_list_read(AdapterList *list, const MachineConfig *config, const char *machine_name,
                       Error *error);
void adapter_list_free(AdapterList *list);

#endif
