/*
 * A d3d9.dll for Wine: COM over flipsim's public API. Direct3D's rules are the library's. This side
 * has object identity, reference counts and private data, and ties simulated windows, time and
 * pixels to Wine's.
 *
 * This header has what the whole process shares: one machine, and one lock, because the library
 * takes one call at a time.
 */
#ifndef BRIDGES_D3D9_BRIDGE_H
#define BRIDGES_D3D9_BRIDGE_H

#include <windows.h>

#include <d3d9.h>
#include <stdatomic.h>

#include "flipsim/device.h"
#include "flipsim/machine.h"
#include "flipsim/resource.h"

enum {
    /* The machine has one monitor, which stands for Wine's primary one. */
    ONLY_ADAPTER = 0,
    ONLY_HEAD = 0,
    MAX_REPORTED_FEATURES = 128,
};

typedef struct Window Window;

/* What a full-screen device has done to Wine's desktop; see full_screen.h. */
typedef struct FullScreen {
    const void *device; /* NULL while no device is in full screen */
    HWND focus_window, device_window;
    SIZE size;
    LONG saved_style, saved_ex_style;
    bool may_change_window, resumes_without_reset;
    bool is_shown;           /* false while the program is in the background */
    atomic_bool is_changing; /* window procedures read this without the lock */
} FullScreen;

typedef struct Bridge {
    CRITICAL_SECTION lock;
    FsMachine machine; /* 0 until the first Direct3DCreate9 */
    bool is_recording, prints_refusals;
    FsMessage last_refusal;
    const char *reported[MAX_REPORTED_FEATURES];
    LUID luid;        /* 0 until the program asks for it */
    int64_t epoch_ns; /* the host's time that corresponds to simulated time 0 */
    Window *windows;
    FsWindow foreign_window; /* has the focus while another program has the foreground */
    FsWindow focus;          /* 0 if the library may have moved it */
    FullScreen full_screen;
} Bridge;

extern Bridge bridge;

/* Holds the lock, which is recursive, until the end of the enclosing block. */
#define LOCK_GUARD() \
    __attribute__((cleanup(bridge_end_guard), unused)) Bridge *const guard = bridge_begin_guard()

Bridge *bridge_begin_guard(void);
void bridge_end_guard(Bridge *const *guard);

/* Prints a line on the standard error stream. */
__attribute__((format(printf, 1, 2))) void bridge_print(const char *format, ...);

/*
 * FLIPSIM_DEBUG prints the library's last refusal at the end of each guard. The DLL's own calls
 * that may be refused go between these two, so that they neither hide the program's nor show.
 */
void bridge_print_refusal(void);
void bridge_ignore_refusal(void);

/* Says, the first time only, that flipsim lacks a method or an option. It returns NOTAVAILABLE. */
HRESULT bridge_unsupported(const char *feature);

#endif
