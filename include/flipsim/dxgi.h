/*
 * DXGI's swap chains, on a device of flipsim/kmt.h. Numbers and layouts are Microsoft's.
 * docs/guide/dxgi.md is the manual.
 *
 * A bad handle, or a NULL that is not allowed, gets FS_ERR_INVALIDCALL. For any other refusal,
 * fs_machine_get_message() gives the reason.
 */
#ifndef FLIPSIM_DXGI_H
#define FLIPSIM_DXGI_H

#include "flipsim/kmt.h"

typedef FsHandle FsDxgiSwapChain;

/* D3D11_FORMAT_SUPPORT */
enum {
    FS_DXGI_FORMAT_SUPPORT_TEXTURE2D = 0x20,
    FS_DXGI_FORMAT_SUPPORT_RENDER_TARGET = 0x4000,
    FS_DXGI_FORMAT_SUPPORT_DEPTH_STENCIL = 0x10000,
    FS_DXGI_FORMAT_SUPPORT_CPU_LOCKABLE = 0x20000,
    FS_DXGI_FORMAT_SUPPORT_DISPLAY = 0x80000,
    FS_DXGI_FORMAT_SUPPORT_DECODER_OUTPUT = 0x8000000,
};

/* ID3D11Device::CheckFormatSupport. A format that the hardware lacks is FS_DXGI_ERROR_UNSUPPORTED.
 */
FS_API FsResult fs_dxgi_check_format_support(FsKmtDevice device, FsDxgiFormat format,
                                             uint32_t *support);

/* DXGI_SWAP_EFFECT. The first two are the copy model, and the others the flip model. */
enum {
    FS_DXGI_SWAP_EFFECT_DISCARD = 0,
    FS_DXGI_SWAP_EFFECT_SEQUENTIAL = 1,
    FS_DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL = 3,
    FS_DXGI_SWAP_EFFECT_FLIP_DISCARD = 4,
};

/* DXGI_USAGE. A back buffer is refused CPU access, SHARED, READ_ONLY and UNORDERED_ACCESS. */
enum {
    FS_DXGI_CPU_ACCESS_DYNAMIC = 0x1,
    FS_DXGI_CPU_ACCESS_READ_WRITE = 0x2,
    FS_DXGI_CPU_ACCESS_SCRATCH = 0x3,
    FS_DXGI_USAGE_SHADER_INPUT = 0x10,
    FS_DXGI_USAGE_RENDER_TARGET_OUTPUT = 0x20,
    FS_DXGI_USAGE_BACK_BUFFER = 0x40,
    FS_DXGI_USAGE_SHARED = 0x80,
    FS_DXGI_USAGE_READ_ONLY = 0x100,
    FS_DXGI_USAGE_DISCARD_ON_PRESENT = 0x200,
    FS_DXGI_USAGE_UNORDERED_ACCESS = 0x400,
};

/* D3D11_BIND_FLAG. A back buffer may have only the first two. */
enum {
    FS_DXGI_BIND_SHADER_RESOURCE = 0x8,
    FS_DXGI_BIND_RENDER_TARGET = 0x20,
    FS_DXGI_BIND_DEPTH_STENCIL = 0x40,
    FS_DXGI_BIND_UNORDERED_ACCESS = 0x80,
};

/* DXGI_SCALING, for buffers that are not the size of their window. */
enum {
    FS_DXGI_SCALING_STRETCH = 0,
    FS_DXGI_SCALING_NONE = 1,
    FS_DXGI_SCALING_ASPECT_RATIO_STRETCH = 2,
};

/* DXGI_ALPHA_MODE. PREMULTIPLIED makes the window translucent, and STRAIGHT is refused. */
enum {
    FS_DXGI_ALPHA_MODE_UNSPECIFIED = 0,
    FS_DXGI_ALPHA_MODE_PREMULTIPLIED = 1,
    FS_DXGI_ALPHA_MODE_STRAIGHT = 2,
    FS_DXGI_ALPHA_MODE_IGNORE = 3,
};

/* DXGI_SWAP_CHAIN_FLAG. The first two change nothing, and the others need the flip model. */
enum {
    FS_DXGI_SWAP_CHAIN_FLAG_NONPREROTATED = 0x1,
    FS_DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH = 0x2,
    FS_DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT = 0x40,
    FS_DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING = 0x800,
};

/* DXGI_SAMPLE_DESC. Without multisampling the count is 1. The quality is always 0. */
typedef struct FsDxgiSampleDesc {
    uint32_t count, quality;
} FsDxgiSampleDesc;

/* DXGI_SWAP_CHAIN_DESC1 */
typedef struct FsDxgiSwapChainDesc1 {
    uint32_t width, height; /* 0 takes the window's */
    FsDxgiFormat format;
    int32_t stereo; /* must be 0 */
    FsDxgiSampleDesc sample_desc;
    uint32_t buffer_usage;
    uint32_t buffer_count;
    uint32_t scaling;
    uint32_t swap_effect;
    uint32_t alpha_mode;
    uint32_t flags;
} FsDxgiSwapChainDesc1;

/*
 * IDXGIFactory2::CreateSwapChainForHwnd. `bind_flags` are those with which Direct3D would ask the
 * driver for the buffers, or 0. The chain lasts until it, its buffers and its waitable object have
 * all been released.
 */
FS_API FsResult fs_dxgi_create_swap_chain(FsKmtDevice device, FsWindow window,
                                          const FsDxgiSwapChainDesc1 *desc, uint32_t bind_flags,
                                          FsDxgiSwapChain *chain);

/* IDXGISwapChain1::GetDesc1 */
FS_API FsResult fs_dxgi_get_desc1(FsDxgiSwapChain chain, FsDxgiSwapChainDesc1 *desc);

/*
 * IDXGISwapChain::GetBuffer. As in Direct3D 11, a handle names a place in the chain: buffer 0 is
 * always the one to draw the next frame on. The others, which only a sequential effect gives, are
 * read-only.
 */
FS_API FsResult fs_dxgi_get_buffer(FsDxgiSwapChain chain, uint32_t index, FsAllocation *buffer);

/*
 * IDXGISwapChain::ResizeBuffers, after every buffer has been released. A count or a format of 0
 * keeps what there is, and a side of 0 takes the window's. The flags for the waitable object and
 * for tearing must be as they were at creation.
 */
FS_API FsResult fs_dxgi_resize_buffers(FsDxgiSwapChain chain, uint32_t buffer_count, uint32_t width,
                                       uint32_t height, FsDxgiFormat format, uint32_t flags);

/* DXGI_PRESENT */
enum {
    FS_DXGI_PRESENT_TEST = 0x1,
    FS_DXGI_PRESENT_DO_NOT_SEQUENCE = 0x2,
    FS_DXGI_PRESENT_RESTART = 0x4,
    FS_DXGI_PRESENT_DO_NOT_WAIT = 0x8,
    FS_DXGI_PRESENT_USE_DURATION = 0x100,
    FS_DXGI_PRESENT_ALLOW_TEARING = 0x200,
};

/* DXGI_PRESENT_PARAMETERS. All zeros presents the whole buffer. */
typedef struct FsDxgiPresentParameters {
    uint32_t dirty_rects_count;
    const FsRect *dirty_rects;
    const FsRect *scroll_rect;    /* must be NULL: scrolling is not modelled */
    const FsPoint *scroll_offset; /* must be NULL too */
} FsDxgiPresentParameters;

/* IDXGISwapChain::Present and IDXGISwapChain1::Present1. They wait at the frame latency. */
FS_API FsResult fs_dxgi_present(FsDxgiSwapChain chain, uint32_t sync_interval, uint32_t flags);
FS_API FsResult fs_dxgi_present1(FsDxgiSwapChain chain, uint32_t sync_interval, uint32_t flags,
                                 const FsDxgiPresentParameters *parameters);

/* IDXGISwapChainMedia::SetPresentDuration: the refresh period for FS_DXGI_PRESENT_USE_DURATION. */
FS_API FsResult fs_dxgi_set_present_duration(FsDxgiSwapChain chain, uint32_t duration_100ns);

/*
 * IDXGIDevice1::SetMaximumFrameLatency and its getter: how many frames its chains may have queued
 * together. It is from 1 to 16, and 0 restores the default of 3.
 */
FS_API FsResult fs_dxgi_device_set_maximum_frame_latency(FsKmtDevice device, uint32_t frames);
FS_API FsResult fs_dxgi_device_get_maximum_frame_latency(FsKmtDevice device, uint32_t *frames);

/*
 * IDXGISwapChain2's methods of these names, for a chain that has the waitable object. Such a chain
 * has a limit of its own, which starts as 1. The event is set while a frame may be started.
 */
FS_API FsResult fs_dxgi_set_maximum_frame_latency(FsDxgiSwapChain chain, uint32_t frames);
FS_API FsResult fs_dxgi_get_maximum_frame_latency(FsDxgiSwapChain chain, uint32_t *frames);
FS_API FsResult fs_dxgi_get_frame_latency_waitable_object(FsDxgiSwapChain chain, FsEvent *event);

/* DXGI_FRAME_STATISTICS. The performance counter counts simulated nanoseconds. */
typedef struct FsDxgiFrameStatistics {
    uint32_t present_count;         /* of the last frame that was shown, from 1 */
    uint32_t present_refresh_count; /* the refresh that first showed that frame */
    uint32_t sync_refresh_count;    /* the latest refresh */
    int64_t sync_qpc_time;          /* when that refresh's vertical blank began */
    int64_t sync_gpu_time;          /* reserved, and 0 */
} FsDxgiFrameStatistics;

/* IDXGISwapChain::GetFrameStatistics and GetLastPresentCount. */
FS_API FsResult fs_dxgi_get_frame_statistics(FsDxgiSwapChain chain,
                                             FsDxgiFrameStatistics *statistics);
FS_API FsResult fs_dxgi_get_last_present_count(FsDxgiSwapChain chain, uint32_t *count);

/*
 * IDXGISwapChain::SetFullscreenState and GetFullscreenState. Entering needs the focus, and keeps
 * the monitor's mode. The chain leaves by itself when another window on its monitor takes the
 * focus. After any switch, a flip chain must be resized before its next Present.
 */
FS_API FsResult fs_dxgi_set_fullscreen_state(FsDxgiSwapChain chain, bool fullscreen);
FS_API FsResult fs_dxgi_get_fullscreen_state(FsDxgiSwapChain chain, bool *fullscreen);

/* DXGI_RGB */
typedef struct FsDxgiRgb {
    float red, green, blue;
} FsDxgiRgb;

/* DXGI_GAMMA_CONTROL. The hardware takes the first 256 points, and has no scale or offset. */
typedef struct FsDxgiGammaControl {
    FsDxgiRgb scale, offset;
    FsDxgiRgb gamma_curve[1025];
} FsDxgiGammaControl;

/* DXGI_GAMMA_CONTROL_CAPABILITIES */
typedef struct FsDxgiGammaControlCapabilities {
    int32_t scale_and_offset_supported;
    float max_converted_value, min_converted_value;
    uint32_t num_gamma_control_points;
    float control_point_positions[1025];
} FsDxgiGammaControlCapabilities;

/*
 * IDXGIOutput's methods of these names, for the chain's monitor. They work only in full screen,
 * and the curve ends with that.
 */
FS_API FsResult fs_dxgi_set_gamma_control(FsDxgiSwapChain chain, const FsDxgiGammaControl *control);
FS_API FsResult fs_dxgi_get_gamma_control(FsDxgiSwapChain chain, FsDxgiGammaControl *control);
FS_API FsResult fs_dxgi_get_gamma_control_capabilities(
    FsDxgiSwapChain chain, FsDxgiGammaControlCapabilities *capabilities);

/* How a swap chain's frames reach the screen. */
typedef uint32_t FsDxgiPath;
enum {
    FS_DXGI_PATH_NONE,        /* the compositor has no frame of it yet */
    FS_DXGI_PATH_HIDDEN,      /* its frames are dropped */
    FS_DXGI_PATH_COPY,        /* Present copies them, and the compositor draws the copy */
    FS_DXGI_PATH_COMPOSED,    /* the compositor draws them */
    FS_DXGI_PATH_DIRECT_FLIP, /* the display scans them in place of the desktop */
    FS_DXGI_PATH_OVERLAY,     /* the display scans them, with more than one plane in use */
    FS_DXGI_PATH_EXCLUSIVE,   /* the display scans them in exclusive full screen */
};

/* Why the display does not scan them. */
typedef uint32_t FsDxgiReason;
enum {
    FS_DXGI_REASON_NONE,
    FS_DXGI_REASON_COPY_MODEL,
    FS_DXGI_REASON_ALWAYS_COMPOSED,   /* a replay asked for composition */
    FS_DXGI_REASON_NO_DIRECT_FLIP,    /* the adapter does not support it */
    FS_DXGI_REASON_NOT_COVERING,      /* the window leaves some screen, and there are no overlays */
    FS_DXGI_REASON_TRANSLUCENT,       /* the window is translucent, and there are no overlays */
    FS_DXGI_REASON_WINDOW_ON_TOP,     /* a composed window overlaps it */
    FS_DXGI_REASON_NO_FREE_PLANE,     /* the windows above it have every overlay */
    FS_DXGI_REASON_NO_IMMEDIATE_FLIP, /* it asks an overlay for tearing, which the adapter lacks */
    FS_DXGI_REASON_SPANS_MONITORS,
    FS_DXGI_REASON_HIDDEN,
    FS_DXGI_REASON_SCREEN_TAKEN, /* another swap chain is in full screen */
    FS_DXGI_REASON_INCOMPATIBLE, /* CheckDirectFlipSupport refused its buffers */
    FS_DXGI_REASON_CANNOT_SCAN,  /* CheckMultiPlaneOverlaySupport refused them */
};

typedef struct FsDxgiPathInfo {
    FsDxgiPath path;
    FsDxgiReason reason;
    const char *reason_text; /* a static string that can follow "because"; empty for no reason */
} FsDxgiPathInfo;

/* The compositor's latest decision. Windows tells this only through PresentMon, with no reason. */
FS_API FsResult fs_dxgi_get_path(FsDxgiSwapChain chain, FsDxgiPathInfo *info);

#endif
