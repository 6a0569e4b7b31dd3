/* What the cases work with: pictures on the host, allocations, windows, and the screen. */
#ifndef ANALYSIS_CONFORM_BENCH_H
#define ANALYSIS_CONFORM_BENCH_H

#include "analysis/conform/trial.h"
#include "sim/pixel_format.h"

#define REFRESH_NS UINT64_C(16666667)
#define OPAQUE UINT32_C(0xff000000)

/* Rows without padding. */
typedef struct Bitmap {
    PixelFormat format;
    Size size;
    uint8_t *bytes;
} Bitmap;

Bitmap bitmap_create(Trial *trial, PixelFormat format, Size size); /* all zeros */
Bitmap bitmap_noise(Trial *trial, PixelFormat format, Size size);

/* An opaque B8G8R8A8 picture that differs with the seed, and shows any shift, swap or mirror. */
Bitmap bitmap_pattern(Trial *trial, Size size, uint32_t seed);
Bitmap bitmap_convert(Trial *trial, const Bitmap *source, PixelFormat format);

/* The formats are the same. What falls outside the target is left out. */
void bitmap_paste(const Bitmap *target, Point at, const Bitmap *source);

static inline uint8_t *bitmap_at(const Bitmap *bitmap, uint32_t x, uint32_t y)
{
    return bitmap->bytes +
           ((size_t)y * bitmap->size.width + x) * format_info(bitmap->format)->pixel_bytes;
}

/* For a format of 32 bits. */
static inline uint32_t *bitmap_pixels(const Bitmap *bitmap)
{
    return (uint32_t *)(void *)bitmap->bytes;
}

/* Fails the trial, with pictures, if a byte differs by more than `tolerance`. */
void expect_bitmap(Trial *trial, const Bitmap *expected, const Bitmap *got, uint32_t tolerance);

static inline FsRect public_rect(Rect rect)
{
    return (FsRect){rect.left, rect.top, rect.right, rect.bottom};
}

/* One that is not empty, within a size. */
Rect random_rect(Trial *trial, Size within);

FsAllocationDesc allocation_desc(PixelFormat format, Size size, uint32_t flags);
FsAllocation allocation_make(Trial *trial, FsAllocationDesc desc);

/* These two lock a CPU-visible allocation, and copy through one for any other. */
void upload(Trial *trial, FsAllocation allocation, const Bitmap *bitmap);
Bitmap download(Trial *trial, FsAllocation allocation);

/* Fails the trial, blaming the call that was noted last, unless the allocation holds the bitmap. */
void expect_allocation(Trial *trial, FsAllocation allocation, const Bitmap *expected);

/* Draws on more than video memory holds, so that whatever else is there is evicted. */
void evict_everything(Trial *trial);

/* A window with a swap chain. */
typedef struct Pane {
    FsKmtDevice device;
    FsWindow window;
    FsDxgiSwapChain chain;
    FsAllocation back_buffer;
} Pane;

/* The chain's members that are 0 ask for a flip chain of three B8G8R8A8 buffers. */
typedef struct PaneDesc {
    Rect rect;          /* empty for the whole screen */
    FsKmtDevice device; /* 0 for the trial's */
    bool copies;
    FsDxgiSwapChainDesc1 chain;
} PaneDesc;

Pane pane_open(Trial *trial, PaneDesc desc);
void pane_close(Trial *trial, const Pane *pane);
void pane_show(Trial *trial, const Pane *pane, const Bitmap *picture);

/* Presents frames of one colour each, which numbered_color() gives, counting from `first`. */
void pane_play(Trial *trial, const Pane *pane, uint32_t first, uint32_t count, uint32_t interval);
uint32_t numbered_color(uint32_t frame);

void expect_path(Trial *trial, const Pane *pane, FsDxgiPath path);

/* Makes a Direct3D 9 device in full screen, which changes the mode to 640x480. */
FsDevice take_the_screen(Trial *trial, FsPresentParameters *parameters);

void wait_refreshes(Trial *trial, uint32_t count);

/* Lets queued frames through, and then compares a monitor's picture with a B8G8R8A8 one. */
void expect_screen(Trial *trial, uint32_t monitor, const Bitmap *expected, uint32_t tolerance);
void expect_screen_color(Trial *trial, uint32_t monitor, Size size, uint32_t color);

#endif
