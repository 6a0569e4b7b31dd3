/*
 * The driver's own interface, below Direct3D 9 and DXGI: the D3DKMT calls and the user-mode
 * driver's. docs/guide/kernel-calls.md is its manual.
 *
 * A bad handle, or a NULL that is not allowed, gets FS_ERR_INVALIDCALL. Any other result is the
 * driver's own, and fs_machine_get_message() gives the reason for a refusal.
 */
#ifndef FLIPSIM_KMT_H
#define FLIPSIM_KMT_H

#include "flipsim/resource.h"

typedef FsHandle FsKmtDevice, FsAllocation, FsEvent;

/* DXGI_FORMAT, for those that the hardware has. Names read from the lowest bit up. */
typedef uint32_t FsDxgiFormat;
enum {
    FS_DXGI_FORMAT_UNKNOWN = 0,
    FS_DXGI_FORMAT_R16G16B16A16_FLOAT = 10,
    FS_DXGI_FORMAT_D32_FLOAT_S8X24_UINT = 20,
    FS_DXGI_FORMAT_R10G10B10A2_UNORM = 24,
    FS_DXGI_FORMAT_R8G8B8A8_UNORM = 28,
    FS_DXGI_FORMAT_R8G8B8A8_UNORM_SRGB = 29,
    FS_DXGI_FORMAT_D32_FLOAT = 40,
    FS_DXGI_FORMAT_D24_UNORM_S8_UINT = 45,
    FS_DXGI_FORMAT_D16_UNORM = 55,
    FS_DXGI_FORMAT_A8_UNORM = 65,
    FS_DXGI_FORMAT_B5G6R5_UNORM = 85,
    FS_DXGI_FORMAT_B5G5R5A1_UNORM = 86,
    FS_DXGI_FORMAT_B8G8R8A8_UNORM = 87,
    FS_DXGI_FORMAT_B8G8R8X8_UNORM = 88,
    FS_DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM = 89,
    FS_DXGI_FORMAT_B8G8R8A8_UNORM_SRGB = 91,
    FS_DXGI_FORMAT_NV12 = 103,
    FS_DXGI_FORMAT_YUY2 = 107,
};

/* D3DDDIFORMAT, for those that DXGI lacks. Names read from the highest bit down. */
typedef uint32_t FsDdiFormat;
enum {
    FS_D3DDDIFMT_UNKNOWN = 0,
    FS_D3DDDIFMT_X1R5G5B5 = 24,
    FS_D3DDDIFMT_X8B8G8R8 = 33,
    FS_D3DDDIFMT_A2R10G10B10 = 35,
    FS_D3DDDIFMT_D16_LOCKABLE = 70,
    FS_D3DDDIFMT_D32 = 71,
    FS_D3DDDIFMT_S1D15 = 72,
    FS_D3DDDIFMT_D15S1 = 73,
    FS_D3DDDIFMT_S8D24 = 74,
    FS_D3DDDIFMT_D24S8 = 75,
    FS_D3DDDIFMT_X8D24 = 76,
    FS_D3DDDIFMT_D24X8 = 77,
    FS_D3DDDIFMT_X4S4D24 = 78,
    FS_D3DDDIFMT_D24X4S4 = 79,
    FS_D3DDDIFMT_D16 = 80,
    FS_D3DDDIFMT_D32F_LOCKABLE = 82,
    FS_D3DDDIFMT_D24FS8 = 83,
    FS_D3DDDIFMT_D32_LOCKABLE = 84,
    FS_D3DDDIFMT_S8_LOCKABLE = 85,
    FS_D3DDDIFMT_UYVY = 0x59565955,
};

/* DXGK_SEGMENTFLAGS */
enum {
    FS_SEGMENT_APERTURE = 0x1,
    FS_SEGMENT_CACHE_COHERENT = 0x10,
    FS_SEGMENT_DIRECT_FLIP = 0x400,
};

/* After DXGK_SEGMENTDESCRIPTOR. */
typedef struct FsSegmentDesc {
    uint64_t base_address, size_bytes;
    uint32_t flags;
} FsSegmentDesc;

/* DXGK_FLIPCAPS */
enum {
    FS_FLIPCAPS_FLIP_ON_VSYNC_WITH_NO_WAIT = 0x1,
    FS_FLIPCAPS_FLIP_ON_VSYNC_MMIO = 0x2,
    FS_FLIPCAPS_FLIP_INTERVAL = 0x4,
    FS_FLIPCAPS_FLIP_IMMEDIATE_MMIO = 0x8,
    FS_FLIPCAPS_FLIP_INDEPENDENT = 0x10,
};

enum {
    FS_MAX_SEGMENTS = 31
};

typedef struct FsKmtAdapterInfo {
    uint32_t card, vid_pn_source_id; /* the card and the head that drive the adapter's monitor */
    bool direct_flip_support;        /* KMTQAITYPE_DIRECTFLIP_SUPPORT */

    /* These are from DXGK_DRIVERCAPS. */
    uint32_t max_overlay_planes; /* the primary included, so 1 without multiplane overlay */
    uint32_t max_queued_flip_on_vsync;
    uint32_t flip_caps;
    uint32_t presentation_caps; /* flipsim/render_km.h has the bits */

    uint32_t segment_count;
    FsSegmentDesc segments[FS_MAX_SEGMENTS]; /* a segment's id is one more than its index */
} FsKmtAdapterInfo;

/* D3DKMTQueryAdapterInfo, with all the answers at once. An adapter is one monitor's output. */
FS_API FsResult fs_kmt_query_adapter_info(FsMachine machine, uint32_t adapter,
                                          FsKmtAdapterInfo *info);

/* The priorities of D3DKMTSetContextSchedulingPriority that the scheduler tells apart. */
enum {
    FS_PRIORITY_BELOW_NORMAL = -1,
    FS_PRIORITY_NORMAL,
    FS_PRIORITY_ABOVE_NORMAL,
};

/* D3DKMTCreateDevice and D3DKMTCreateContext. */
FS_API FsResult fs_kmt_create_device(FsMachine machine, uint32_t adapter, int32_t priority,
                                     FsKmtDevice *device);

/* Drawing calls collect in a command buffer. Flushing submits it, as D3DKMTRender does. */
FS_API FsResult fs_kmt_flush(FsKmtDevice device);

/* Flushes, and waits until the GPU has done all that the device gave it. */
FS_API FsResult fs_kmt_finish(FsKmtDevice device);

/* GetDeviceRemovedReason: FS_OK for as long as the device works. */
FS_API FsResult fs_kmt_get_device_removed_reason(FsKmtDevice device);

/* DXGK_ALLOCATIONINFOFLAGS */
enum {
    FS_ALLOCATION_CPU_VISIBLE = 0x1,       /* it is in the aperture, and can be locked */
    FS_ALLOCATION_PERMANENT_SYS_MEM = 0x2, /* unless it was written, eviction copies nothing */
};

/* D3DDDI_ALLOCATIONPRIORITY. The lowest is evicted first. */
#define FS_ALLOCATIONPRIORITY_MINIMUM 0x28000000U
#define FS_ALLOCATIONPRIORITY_LOW 0x50000000U
#define FS_ALLOCATIONPRIORITY_NORMAL 0x78000000U
#define FS_ALLOCATIONPRIORITY_HIGH 0xA0000000U
#define FS_ALLOCATIONPRIORITY_MAXIMUM 0xC8000000U

/* D3DKMDT_GDISURFACETYPE. The type decides whether a GDI surface is CPU-visible. */
enum {
    FS_GDISURFACE_TEXTURE = 1,
    FS_GDISURFACE_STAGING_CPUVISIBLE = 2,
    FS_GDISURFACE_STAGING = 3,
    FS_GDISURFACE_LOOKUPTABLE = 4,
    FS_GDISURFACE_EXISTINGSYSMEM = 5,
    FS_GDISURFACE_TEXTURE_CROSSADAPTER = 7,
};

/* It needs a size and one of the two formats. Zero is the default for all the rest. */
typedef struct FsAllocationDesc {
    uint32_t width, height;
    FsDxgiFormat format;
    FsDdiFormat ddi_format;
    uint32_t flags;
    uint32_t gdi_type;
    uint32_t priority;
    uint32_t maximum_renaming_list_length; /* 0 for no limit */

    /* These matter to DirectFlip. The samples also multiply the size. */
    uint32_t vid_pn_source_id; /* the head of the card that it is meant for */
    uint32_t samples;
    bool tiled, compressed;
} FsAllocationDesc;

/* After DXGK_ALLOCATIONINFO: what the miniport made of a description. */
typedef struct FsAllocationInfo {
    FsAllocationDesc desc;
    uint32_t pitch_bytes;
    uint32_t segment_id; /* where it is while it is resident: 1 is video memory, 2 the aperture */
    uint64_t size_bytes, alignment_bytes;
} FsAllocationInfo;

/* D3DKMTCreateAllocation. It reads as zeros, only its device may use it, and fs_release() ends it.
 */
FS_API FsResult fs_kmt_create_allocation(FsKmtDevice device, const FsAllocationDesc *desc,
                                         FsAllocation *allocation);
FS_API FsResult fs_kmt_get_allocation_info(FsAllocation allocation, FsAllocationInfo *info);

/* D3DDDICB_LOCKFLAGS */
enum {
    FS_KMT_LOCK_READ_ONLY = 0x1,
    FS_KMT_LOCK_WRITE_ONLY = 0x2,
    FS_KMT_LOCK_DO_NOT_WAIT = 0x4,
    FS_KMT_LOCK_IGNORE_SYNC = 0x8,
    FS_KMT_LOCK_ENTIRE = 0x10,
    FS_KMT_LOCK_DO_NOT_EVICT = 0x20,
    FS_KMT_LOCK_DISCARD = 0x80,
    FS_KMT_LOCK_NO_EXISTING_REFERENCE = 0x100,
    FS_KMT_LOCK_IGNORE_READ_SYNC = 0x400,
};

/*
 * D3DKMTLock and D3DKMTUnlock. Locking flushes, and waits until the GPU has finished with the
 * allocation. No other call takes an allocation while it is locked.
 */
FS_API FsResult fs_kmt_lock(FsAllocation allocation, uint32_t flags, FsLocked *locked);
FS_API FsResult fs_kmt_unlock(FsAllocation allocation);

/* In the drawing calls, a rectangle that is NULL means all of its allocation. */

/* pfnColorFill, with 0xAARRGGBB, on a format of four 8-bit channels. */
FS_API FsResult fs_kmt_color_fill(FsKmtDevice device, FsAllocation target, const FsRect *rect,
                                  uint32_t color);

/*
 * This stands for 3D work. It takes at least that much GPU time, and draws a test card with the
 * frame's number. With a target of 0 it only takes its time.
 */
FS_API FsResult fs_kmt_draw_work(FsKmtDevice device, FsAllocation target, uint32_t duration_ns,
                                 uint32_t frame);

/* D3DDDI_BLTFLAGS. The hardware refuses the colour keys and the mirrors. */
enum {
    FS_BLT_POINT = 0x1,
    FS_BLT_LINEAR = 0x2,
    FS_BLT_SRC_COLOR_KEY = 0x4,
    FS_BLT_DST_COLOR_KEY = 0x8,
    FS_BLT_MIRROR_LEFT_RIGHT = 0x10,
    FS_BLT_MIRROR_UP_DOWN = 0x20,
};

/* DXGI_MODE_ROTATION, counter-clockwise. */
enum {
    FS_ROTATION_UNSPECIFIED,
    FS_ROTATION_IDENTITY,
    FS_ROTATION_ROTATE90,
    FS_ROTATION_ROTATE180,
    FS_ROTATION_ROTATE270,
};

/*
 * pfnBlt. Colour is converted, rotated and stretched, bilinearly unless the flags say POINT. Depth
 * and stencil are copied point for point, within one format or between an opaque format and a
 * lockable one.
 */
FS_API FsResult fs_kmt_blt(FsKmtDevice device, FsAllocation source, const FsRect *source_rect,
                           FsAllocation target, const FsRect *target_rect, uint32_t flags,
                           uint32_t rotation);

/* pfnClear, with FS_CLEAR_ZBUFFER, FS_CLEAR_STENCIL or both. */
FS_API FsResult fs_kmt_clear_depth_stencil(FsKmtDevice device, FsAllocation target,
                                           const FsRect *rect, uint32_t flags, float depth,
                                           uint8_t stencil);

/* D3D11_1DDI_CHECK_DIRECT_FLIP_FLAGS */
enum {
    FS_CHECK_DIRECT_FLIP_IMMEDIATE = 0x1
};

/*
 * pfnCheckDirectFlipSupport: FS_OK if the display can scan the application's allocation in place of
 * the compositor's. If not, FS_DXGI_ERROR_UNSUPPORTED, and fs_machine_get_message() says why.
 */
FS_API FsResult fs_kmt_check_direct_flip_support(FsKmtDevice device, FsAllocation application,
                                                 FsAllocation compositor, uint32_t flags);

/* CreateEvent, SetEvent and ResetEvent. An event that is set stays so until it is reset. */
FS_API FsResult fs_event_create(FsMachine machine, bool is_set, FsEvent *event);
FS_API FsResult fs_event_set(FsEvent event);
FS_API FsResult fs_event_reset(FsEvent event);

/* The longest time-out, 100 s. It stands for INFINITE, so that a deadlock ends. */
#define FS_LONGEST_WAIT_NS UINT64_C(100000000000)

/* WaitForSingleObject, in simulated time: FS_OK or FS_STATUS_TIMEOUT. */
FS_API FsResult fs_event_wait(FsEvent event, uint64_t timeout_ns);

/* D3DKMT_MAX_WAITFORVERTICALBLANK_OBJECTS */
enum {
    FS_MAX_WAITFORVERTICALBLANK_OBJECTS = 8
};

/*
 * D3DKMTWaitForVerticalBlankEvent2. It gives FS_OK at the start of the adapter's next vertical
 * blank, or FS_STATUS_WAIT_1 and onwards for the first of the events that is set before then.
 */
FS_API FsResult fs_kmt_wait_for_vertical_blank(FsMachine machine, uint32_t adapter,
                                               uint32_t event_count, const FsEvent *events);

/* DXGK_POINTERFLAGS. A shape is of exactly one kind. */
enum {
    /* `height` rows of an AND mask, then as many of an XOR mask. A byte's top bit is leftmost. */
    FS_POINTER_MONOCHROME = 0x1,
    FS_POINTER_COLOR = 0x2, /* 0xAARRGGBB, not premultiplied */
    /* 0xMMRRGGBB: with a mask of 0 the colour replaces the screen's, and with 0xff it is XORed. */
    FS_POINTER_MASKED_COLOR = 0x4
};

/* DXGKARG_SETPOINTERSHAPE */
typedef struct FsPointerShape {
    uint32_t flags;
    uint32_t width, height; /* 1 to 256 */
    uint32_t pitch;         /* in bytes */
    const void *pixels;
    uint32_t pixels_size; /* in bytes */
    uint32_t x_hot, y_hot;
} FsPointerShape;

/*
 * The pointer starts as hidden, and needs a shape before a position. `x` and `y` are those of the
 * shape's top left corner on its monitor. Either change shows from the next refresh.
 */
FS_API FsResult fs_kmt_set_pointer_shape(FsMachine machine, uint32_t adapter,
                                         const FsPointerShape *shape);
FS_API FsResult fs_kmt_set_pointer_position(FsMachine machine, uint32_t adapter, int32_t x,
                                            int32_t y, bool visible);

#endif
