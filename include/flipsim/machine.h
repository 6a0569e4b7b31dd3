/* The simulated computer: its hardware, its clock, its monitors and its windows. */
#ifndef FLIPSIM_MACHINE_H
#define FLIPSIM_MACHINE_H

#include "flipsim/types.h"

/* All zeros is a 1920x1080 monitor at 60 Hz, on the first card and to the right of the last. */
typedef struct FsMonitorDesc {
    const char *mode;      /* as for --mode; with an EDID, NULL takes the preferred one */
    const char *edid_path; /* or NULL */
    uint32_t card;
} FsMonitorDesc;

/* All zeros is the default machine with one monitor. */
typedef struct FsMachineDesc {
    const char *machine;         /* as for --machine */
    const char *const *settings; /* as for --set, and then NULL */
    const FsMonitorDesc *monitors;
    uint32_t monitor_count;
    bool timing_only;
} FsMachineDesc;

typedef struct FsMessage {
    char text[512];
} FsMessage;

/* `desc` and `why_not` may be NULL. Releasing the machine releases all that was made on it. */
FS_API FsResult fs_machine_create(const FsMachineDesc *desc, FsMachine *machine,
                                  FsMessage *why_not);

/*
 * As fs_machine_create(), with the miniport of a shared library in place of the built-in one; see
 * flipsim/ddk/miniport.h. If it breaks a contract, time stops: calls fail from then on, and
 * fs_machine_get_message() names the contract.
 */
FS_API FsResult fs_machine_create_with_miniport(const FsMachineDesc *desc, const char *library_path,
                                                FsMachine *machine, FsMessage *why_not);

/*
 * Records every call from here on as a trace for `flipsim replay`, until the machine is released or
 * the recording is stopped. It must come before any call that makes something or passes time.
 * Stopping tells whether the whole trace could be written. `why_not` may be NULL.
 */
FS_API FsResult fs_machine_record(FsMachine machine, const char *path, FsMessage *why_not);
FS_API FsResult fs_machine_stop_recording(FsMachine machine, FsMessage *why_not);

/* Simulated time passes only here, and inside a call that has to wait. */
FS_API FsResult fs_machine_advance(FsMachine machine, uint64_t duration_ns);
FS_API FsResult fs_machine_get_time(FsMachine machine, uint64_t *time_ns);

/* The debug layer's last words, which say why the last refused call was refused. */
FS_API FsResult fs_machine_get_message(FsMachine machine, FsMessage *message);

/* One of `flipsim reference counters`, or "total_bytes" for the memory traffic, over all cards. */
FS_API FsResult fs_machine_get_counter(FsMachine machine, const char *name, uint64_t *value);

/* Sets a trap on the first card: one of the kinds of --inject, such as "hang". */
FS_API FsResult fs_machine_inject(FsMachine machine, const char *kind);

/* A monitor's last whole refresh. */
typedef struct FsScreen {
    uint32_t width, height;
    const uint32_t *pixels; /* 0xAARRGGBB, until time next passes; NULL in a timing-only run */
    uint32_t crc32;
    bool torn;
    uint64_t refresh; /* from 0 */
    uint64_t start_ns;
} FsScreen;

/* FS_ERR_NOTFOUND before the first refresh has ended. */
FS_API FsResult fs_machine_get_screen(FsMachine machine, uint32_t adapter, FsScreen *screen);

/* A top-level window's client area, on the virtual desktop. A new window takes the focus. */
FS_API FsResult fs_window_create(FsMachine machine, const FsRect *rect, FsWindow *window);
FS_API FsResult fs_window_move(FsWindow window, int32_t x, int32_t y);
FS_API FsResult fs_window_resize(FsWindow window, uint32_t width, uint32_t height);
FS_API FsResult fs_window_focus(FsWindow window);

#endif
