/*
 * Partial presentation, after IDXGISwapChain1::Present1. The application draws only its dirty
 * rectangles, on a buffer that still holds an older frame. Present then copies from the frame
 * before whatever the frames in between updated and this one did not. The copies are ordinary blits
 * in the application's context. Scroll rectangles are not modelled.
 */
#ifndef DRIVER_RUNTIME_SWAP_CHAIN_DAMAGE_H
#define DRIVER_RUNTIME_SWAP_CHAIN_DAMAGE_H

#include "driver/runtime/swap_chain.h"

/* Records what a frame updates. Call it before either of the functions below. */
Status damage_note_frame(SwapChain *chain, const Frame *frame, const PresentArgs *args);

/* Brings the back buffer up to date outside the dirty rectangles. This may unseal the frame. */
Status damage_complete_back_buffer(SwapChain *chain, Frame *frame, const PresentArgs *args);

/* For a chain that copies without converting: copies only what the frame's surface lacks. */
Status damage_copy_to_frame(SwapChain *chain, const Frame *frame);

#endif
