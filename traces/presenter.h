/* An application's side of the driver: a device, a swap chain and a window. */
#ifndef TRACES_PRESENTER_H
#define TRACES_PRESENTER_H

#include "board/machine.h"

/* The conditions for a path. The compositor still decides. */
typedef enum PresentPath {
    PATH_AUTO,
    PATH_COPY,
    PATH_COMPOSED,
    PATH_DIRECT,
    PATH_OVERLAY,
    PATH_EXCLUSIVE,
    PATH_COUNT
} PresentPath;

const char *path_name(PresentPath path);
bool path_parse(const char *name, PresentPath *path, Error *error);

/* Where the viewer's switch leads from a path. */
PresentPath path_toggled(PresentPath path);

/* How an application's picture differs from its window. All zeros is not at all. */
typedef struct PictureDesc {
    PixelFormat format;
    PixelFormat presented_format; /* without one: the desktop's if Present copies, else `format` */
    Size size;
    uint32_t quarter_turns;
    bool scaled_late; /* by a plane or the compositor, and not by Present */
} PictureDesc;

typedef struct PresenterDesc {
    Rect rect; /* on the virtual desktop */
    bool translucent;
    bool at_the_back;
    bool is_cursor;
    Priority priority;
    PresentPath path;
    PictureDesc picture;
    PresentQueueDesc buffers; /* its surface is filled in from the rectangle */
    uint32_t output;          /* the monitor that paces it */
} PresenterDesc;

typedef struct Presenter {
    Machine *machine;
    Device *device;
    Window window;
    PresentPath path;
} Presenter;

/* Its frame latency is the largest. A presenter that is all zeros is closed, and so is one that
 * failed to open. */
Status presenter_open(Presenter *presenter, Machine *machine, const PresenterDesc *desc);
void presenter_close(Presenter *presenter);

static inline SwapChain *presenter_chain(const Presenter *presenter)
{
    return presenter->window.chain;
}

/* Between frames. */
void presenter_set_path(Presenter *presenter, PresentPath path);

/* Records the next frame's GPU work, which draws the test card as it is at `scene_ps`. */
Status presenter_render(Presenter *presenter, uint64_t gpu_ps, uint64_t scene_ps);

/* The same for only the top rows. */
Status presenter_render_rows(Presenter *presenter, uint32_t rows, uint64_t gpu_ps,
                             uint64_t scene_ps);

/* Never blocks. PRESENT_ALLOW_TEARING says whether the frame may tear, on any path. */
Status presenter_present(Presenter *presenter, PresentArgs args);

/* Whether a call succeeded. If not, the simulation fails in the name of `who`. */
bool workload_check(Machine *machine, Status status, const char *who);

static inline Rect machine_screen(const Machine *machine)
{
    return flip_queue_screen(&machine->kernel.sources[0]);
}

static inline uint64_t machine_period_ps(const Machine *machine)
{
    return timing_period_ps(&machine->kernel.sources[0].mode);
}

#endif
