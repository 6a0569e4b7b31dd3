/* Results, with Windows' numeric values: NTSTATUS from the kernel, HRESULT from the runtime. */
#ifndef DRIVER_DDI_STATUS_H
#define DRIVER_DDI_STATUS_H

#include "sim/util/error.h"

/* The failure codes are stored as negative 32-bit numbers, so that an enum can hold them. */
#define STATUSES(X)                                             \
    X(STATUS_SUCCESS, 0x00000000)                               \
    X(DXGI_STATUS_OCCLUDED, 0x087A0001)                         \
    X(STATUS_INVALID_HANDLE, 0xC0000008)                        \
    X(STATUS_INVALID_PARAMETER, 0xC000000D)                     \
    X(STATUS_NO_MEMORY, 0xC0000017)                             \
    X(STATUS_ILLEGAL_INSTRUCTION, 0xC000001D)                   \
    X(STATUS_ACCESS_DENIED, 0xC0000022)                         \
    X(STATUS_PRIVILEGED_INSTRUCTION, 0xC0000096)                \
    X(STATUS_INVALID_USER_BUFFER, 0xC00000E8)                   \
    X(STATUS_DRIVER_INTERNAL_ERROR, 0xC0000183)                 \
    X(STATUS_RETRY, 0xC000022D)                                 \
    X(STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER, 0xC01E0001)      \
    X(STATUS_GRAPHICS_CANNOTCOLORCONVERT, 0xC01E0008)           \
    X(STATUS_GRAPHICS_NO_VIDEO_MEMORY, 0xC01E0100)              \
    X(STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE, 0xC01E0200)      \
    X(STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED, 0xC01E0306) \
    X(E_INVALIDARG, 0x80070057)                                 \
    X(E_OUTOFMEMORY, 0x8007000E)                                \
    X(D3DERR_WASSTILLDRAWING, 0x8876021C)                       \
    X(D3DERR_INVALIDCALL, 0x8876086C)                           \
    X(DXGI_ERROR_INVALID_CALL, 0x887A0001)                      \
    X(DXGI_ERROR_UNSUPPORTED, 0x887A0004)                       \
    X(DXGI_ERROR_DEVICE_REMOVED, 0x887A0005)                    \
    X(DXGI_ERROR_DEVICE_HUNG, 0x887A0006)                       \
    X(DXGI_ERROR_DEVICE_RESET, 0x887A0007)                      \
    X(DXGI_ERROR_WAS_STILL_DRAWING, 0x887A000A)                 \
    X(DXGI_ERROR_FRAME_STATISTICS_DISJOINT, 0x887A000B)

typedef enum Status {
#define X(name, value) name = (int32_t)(value),
    STATUSES(X)
#undef X
} Status;

/* These two come only from waiting; see driver/kernel/operation.h. */
#define STATUS_TIMEOUT ((Status)0x102)
#define STATUS_PENDING ((Status)0x103)

const char *status_name(Status status);

/* For callers that report to a user: true on success, else "what: cause". */
bool status_check(Status status, const char *what, Error *error);

#endif
