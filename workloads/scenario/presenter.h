/* An application's side of the driver: a device, a swap chain and a window. */
#ifndef WORKLOADS_SCENARIO_PRESENTER_H
#define WORKLOADS_SCENARIO_PRESENTER_H

#include "board/machine.h"
#include "workloads/scenario/config.h"

/*
 * A window's swap effect, as a SwapEffect. One that names none discards until a Present needs its
 * contents kept, and its path chooses its model.
 */
#define SWAP_EFFECT_AUTO UINT32_MAX

extern const Choice dxgi_swap_effect_choices[];

/* Whether a window with that swap effect uses the copy model on a path. */
bool path_copies(PresentPath path, uint32_t swap_effect);

WindowPath window_path_of(PresentPath path, uint32_t swap_effect);

DriverModes driver_modes_of(const ApplicationConfig *config);

typedef struct PresenterDesc {
    Rect rect; /* on the virtual desktop */
    bool translucent;
    bool at_the_back;
    bool is_cursor;
    PresentPath path;
    PictureDesc picture;
    PresentQueueDesc buffers; /* its surface is filled in from the rectangle */
    uint32_t output;          /* the monitor that paces it */
    uint32_t swap_effect;
} PresenterDesc;

typedef struct Presenter {
    Machine *machine;
    Device *device;
    Window window;
    PresentPath path;
    uint32_t swap_effect;
} Presenter;

/* Opens a window on the presenter's device, with a waitable object. A failure leaves no window. */
Status presenter_open_window(Presenter *presenter, const PresenterDesc *desc);

/* Releases the window and the device, if the presenter has them. */
void presenter_close(Presenter *presenter);

static inline SwapChain *presenter_chain(const Presenter *presenter)
{
    return presenter->window.chain;
}

/* Changes the path. Call it only between frames. */
void presenter_set_path(Presenter *presenter, PresentPath path);

/* Calls DXGI's Present, leaving out PRESENT_ALLOW_TEARING where DXGI would refuse it. */
Status presenter_present(Presenter *presenter, PresentArgs args, Operation *operation);

#endif
