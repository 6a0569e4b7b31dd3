/* A whole machine with a small screen, a log of its probes, and applications to run on it. */
#ifndef TESTS_DRIVER_RIG_H
#define TESTS_DRIVER_RIG_H

#include "api/blocking.h"
#include "board/machine.h"
#include "tests/support/harness.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 200,
    RIG_STREAMS = 64,
    RIG_FRAMES = 256,
    RIG_REFRESHES = 1024,
};

#define BLACK UINT32_C(0xff000000)
#define RED UINT32_C(0xffff0000)
#define GREEN UINT32_C(0xff00ff00)
#define BLUE UINT32_C(0xff0000ff)
#define SCREEN ((AllocationDesc){SCREEN_WIDTH, SCREEN_HEIGHT, .format = FORMAT_B8G8R8X8})

typedef struct RefreshLog {
    uint32_t first_pixel, last_pixel, crc32;
    bool torn;
    uint64_t start_ps;
} RefreshLog;

typedef struct StreamLog {
    StreamInfo info;
    PathRecord path;
    uint32_t presented, retired;
    FrameRecord frames[RIG_FRAMES]; /* by number, once retired */
} StreamLog;

typedef struct Rig {
    Machine *machine;
    Kernel *kernel;
    Sim *sim;
    uint64_t period_ps; /* at a fixed rate, refresh n starts at n times this */
    Probe probe;
    char message[512];     /* the driver's last */
    const uint8_t *screen; /* the last whole refresh */
    uint32_t refresh_count, stream_count;
    RefreshLog refreshes[RIG_REFRESHES];
    StreamLog streams[RIG_STREAMS];
} Rig;

/* `settings` is NULL, or "section.key=value" assignments with spaces between them. */
Rig *rig_create(const char *settings);

/* The same with a monitor that can slow down to a rate; 0 keeps it fixed. */
Rig *rig_create_variable(const char *settings, double least_hz);

/* Checks that no allocation or context has outlived its owner. */
void rig_destroy(Rig *rig);

void rig_run_to(Rig *rig, uint64_t time_ps);

/* Runs until `count` more refreshes have ended, and on to a quarter of the way through the next. */
void rig_run_refreshes(Rig *rig, uint32_t count);

uint32_t rig_screen_pixel(const Rig *rig, uint32_t x, uint32_t y);
Device *rig_device(Rig *rig, Priority priority);

/* Where a root's pixels are while it is resident. */
static inline const Range *allocation_home(const Allocation *root)
{
    return root->info.segment == SEGMENT_VIDEO ? &root->storage : &root->backing;
}

/* Pages it in now, so that a test can reach its pixels and no paging disturbs later work. */
void rig_make_resident(Rig *rig, Allocation *root);

/* CPU-visible, B8G8R8A8 and zeroed. */
Allocation *rig_canvas(Rig *rig, uint32_t width, uint32_t height);
uint32_t rig_canvas_pixel(const Rig *rig, const Allocation *canvas, uint32_t x, uint32_t y);

typedef struct AppDesc {
    AllocationDesc surface; /* SCREEN if left out */
    uint32_t buffers;       /* 3 if left out */
    bool copies, exclusive;
    WindowPolicy policy;
    Point position;
    bool translucent;
    bool sequential, waitable;
    Size stretch; /* the window's size, if it is not the buffers' */
} AppDesc;

typedef struct App {
    Rig *rig;
    StreamLog *log;
    Device *device;
    SwapChain *chain;
    Window window;
} App;

/* A device, a swap chain and a window on top of the others. */
App *app_open(Rig *rig, AppDesc desc);
void app_close(App *app); /* takes NULL */

/* Closes the last application, and destroys its rig. */
void app_close_with_rig(App *app);

void app_fill(App *app, uint32_t color);
void app_present(App *app, uint32_t color, uint32_t sync_interval);
void app_set_fullscreen(App *app, bool fullscreen);

/* An opaque colour that tells frames apart. */
static inline uint32_t frame_color(uint32_t stream, uint32_t number)
{
    return UINT32_C(0xff800000) | stream << 16 | number;
}

/* From an interrupt to its DPC, which wakes whoever waits for it. */
static inline uint64_t rig_wake_ps(const Rig *rig)
{
    const Settings *settings = &rig->sim->settings;
    return to_ps(settings->driver_interrupt_latency_us + settings->driver_dpc_latency_us,
                 PS_PER_US);
}

/* From an interrupt to the submission of a DMA buffer that was waiting for it. */
static inline uint64_t rig_resubmit_ps(const Rig *rig)
{
    return rig_wake_ps(rig) + to_ps(rig->sim->settings.driver_submit_latency_us, PS_PER_US);
}

#endif
