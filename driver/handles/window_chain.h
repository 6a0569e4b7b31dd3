/*
 * A swap chain in an application's window, whichever runtime made it: its place on the desktop,
 * the stream that reports it, and the what-if that may change how it presents.
 *
 * Each is a window to the compositor. Those that share an application's window are stacked so that
 * the one whose finished frame was presented last is on top.
 */
#ifndef DRIVER_HANDLES_WINDOW_CHAIN_H
#define DRIVER_HANDLES_WINDOW_CHAIN_H

#include "driver/handles/app_window.h"

/* The owner sets the members up to `path`, and then calls window_chain_init(). */
typedef struct WindowChain {
    Object *object; /* the runtime's swap chain, of which this is a part */
    AppWindow *window;
    const Caller *caller;
    uint32_t output;
    WindowPath path; /* the path that the application asks for */

    /*
     * Set while a released chain stays to show its last frame. It is called when another chain
     * covers that frame.
     */
    Callback covered;

    ListNode link;
    Window on_desktop;  /* the compositor's window; its chain is NULL while this is closed */
    StreamInfo *stream; /* NULL for scenery */

    /* Presents are numbered from 1 within the window. */
    uint64_t present_numbers[MAX_FRAME_LATENCY]; /* a ring, by frame */
    uint64_t presented_frames, rendered_frames;
    uint64_t rendered_number; /* the Present number of its last finished frame */
    Timer restack;
} WindowChain;

void window_chain_init(WindowChain *chain);
void window_chain_fini(WindowChain *chain); /* closes the chain first */

/* Creates the swap chain, and lists its stream under the name of a runtime, a static string. */
Status window_chain_open(WindowChain *chain, Device *device, SwapChainDesc desc,
                         const char *runtime);

/* Puts an open chain on the desktop, above the others of its window. */
void window_chain_show(WindowChain *chain);

/*
 * Replaces the swap chain of a chain that is shown with one that another output paces. The frames
 * and the buffers' contents are lost. A failure changes nothing.
 */
Status window_chain_move(WindowChain *chain, uint32_t output, SwapChainDesc desc);

/* Takes it off the desktop and destroys the swap chain, if it is open. */
void window_chain_close(WindowChain *chain);

/* Returns the rectangle of the chain's window or, in full screen, of its output. */
Rect window_chain_rect(const WindowChain *chain);

/* Moves it to window_chain_rect(). */
void window_chain_place(WindowChain *chain);

/* Repositions a window's chains after the window has moved or changed size. */
void window_chains_follow(const AppWindow *window);

/* Whether it is open, and its application has asked for full screen. */
static inline bool window_chain_is_full_screen(const WindowChain *chain)
{
    return chain->on_desktop.chain && chain->path.is_exclusive;
}

/*
 * Returns the presentation path to use: the what-if's if it sets one, and otherwise the
 * application's.
 */
WindowPath window_chain_path(const WindowChain *chain);

/*
 * Switches to window_chain_path() between frames. `copies` says whether the runtime's buffers are
 * to be copied.
 */
void window_chain_follow_path(WindowChain *chain, bool copies);

/* Returns the what-if's sync interval, for PresentArgs. */
ForcedSync window_chain_forced_sync(const WindowChain *chain);

/*
 * swap_chain_present(), or with a `source` swap_chain_present_from(). The frame
 * comes to the top of the window once it is drawn.
 */
Status window_chain_present(WindowChain *chain, Allocation *source, PresentArgs args,
                            Operation *operation);

/* Whether another chain of its window can be seen, so that its own next frame would be too. */
bool window_chain_has_visible_sibling(const WindowChain *chain);

/*
 * Whether this chain presented its window's latest frame, and removing it would uncover another
 * chain's.
 */
bool window_chain_covers_another(const WindowChain *chain);

#endif
