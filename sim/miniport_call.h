/* What probes are told of the calls to the miniport, and of the buffers that it reads. */
#ifndef SIM_MINIPORT_CALL_H
#define SIM_MINIPORT_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What the `unit` of a call counts. */
typedef enum DdiScope {
    DDI_SCOPE_ADAPTER, /* nothing: the call concerns the whole adapter */
    DDI_SCOPE_NODE,
    DDI_SCOPE_SOURCE,
} DdiScope;

/* Each row gives the name after "DxgkDdi", the scope, and whether the call is housekeeping: one
 * that follows every interrupt or buffer, and starts no work. */
#define DDIS(X)                                                                                \
    X(DDI_ADD_DEVICE, AddDevice, ADAPTER, false)                                               \
    X(DDI_START_DEVICE, StartDevice, ADAPTER, false)                                           \
    X(DDI_REMOVE_DEVICE, RemoveDevice, ADAPTER, false)                                         \
    X(DDI_QUERY_ADAPTER_INFO, QueryAdapterInfo, ADAPTER, false)                                \
    X(DDI_CREATE_ALLOCATION, CreateAllocation, ADAPTER, false)                                 \
    X(DDI_RENDER, Render, ADAPTER, false)                                                      \
    X(DDI_RENDER_KM, RenderKm, ADAPTER, false)                                                 \
    X(DDI_PRESENT, Present, ADAPTER, false)                                                    \
    X(DDI_BUILD_PAGING_BUFFER, BuildPagingBuffer, ADAPTER, false)                              \
    X(DDI_PATCH, Patch, ADAPTER, false)                                                        \
    X(DDI_RELEASE_DMA_BUFFER, ReleaseDmaBuffer, ADAPTER, true)                                 \
    X(DDI_SUBMIT_COMMAND, SubmitCommand, NODE, false)                                          \
    X(DDI_PREEMPT_COMMAND, PreemptCommand, NODE, false)                                        \
    X(DDI_QUERY_CURRENT_FENCE, QueryCurrentFence, NODE, true)                                  \
    X(DDI_COLLECT_DBG_INFO, CollectDbgInfo, NODE, false)                                       \
    X(DDI_RESET_ENGINE, ResetEngine, NODE, false)                                              \
    X(DDI_RESET_FROM_TIMEOUT, ResetFromTimeout, ADAPTER, false)                                \
    X(DDI_INTERRUPT_ROUTINE, InterruptRoutine, ADAPTER, true)                                  \
    X(DDI_IS_SUPPORTED_VIDPN, IsSupportedVidPn, SOURCE, false)                                 \
    X(DDI_COMMIT_VIDPN, CommitVidPn, SOURCE, false)                                            \
    X(DDI_SET_SOURCE_ADDRESS, SetVidPnSourceAddress, SOURCE, false)                            \
    X(DDI_CHECK_OVERLAY_SUPPORT, CheckMultiPlaneOverlaySupport, SOURCE, false)                 \
    X(DDI_SET_SOURCE_ADDRESS_WITH_OVERLAY, SetVidPnSourceAddressWithMultiPlaneOverlay, SOURCE, \
      false)                                                                                   \
    X(DDI_CANCEL_FLIPS, CancelFlips, SOURCE, false)                                            \
    X(DDI_UPDATE_FLIP_QUEUE_LOG, UpdateFlipQueueLog, SOURCE, true)                             \
    X(DDI_GET_SCAN_LINE, GetScanLine, SOURCE, true)                                            \
    X(DDI_CONTROL_INTERRUPT, ControlInterrupt, SOURCE, false)                                  \
    X(DDI_SET_REFRESH_RANGE, SetRefreshRange, SOURCE, true)                                    \
    X(DDI_UPDATE_PRESENT_PATH, UpdateActiveVidPnPresentPath, SOURCE, false)                    \
    X(DDI_SET_POINTER_SHAPE, SetPointerShape, SOURCE, false)                                   \
    X(DDI_SET_POINTER_POSITION, SetPointerPosition, SOURCE, false)

typedef enum Ddi {
#define X(id, name, scope, housekeeping) id,
    DDIS(X)
#undef X
    DDI_COUNT
} Ddi;

typedef struct DdiInfo {
    const char *name; /* such as "DxgkDdiRenderKm" */
    DdiScope scope;
    bool is_housekeeping;
} DdiInfo;

const DdiInfo *ddi_info(Ddi ddi);

/* A call that has returned. Calls take no simulated time. */
typedef struct MiniportCallRecord {
    Ddi ddi;
    uint32_t unit; /* the node or the source, as the DDI's scope says */
    /* With Windows' values: the flags of a flip, a present, a submission or an allocation, the
     * operation of BuildPagingBuffer, and the Enable of ControlInterrupt. */
    uint32_t flags;
    int32_t status;          /* an NTSTATUS; 0 from a call that returns none */
    const char *status_name; /* a static string */
    bool is_multipass; /* the call has a MultipassOffset, and resumes if `offset_in` is not 0 */
    uint32_t offset_in, offset_out;
} MiniportCallRecord;

enum {
    DDI_FLAGS_TEXT_BYTES = 192
};

/* Writes Microsoft's names for a call's flags, such as "Present|Flip", or "" if there are none. */
void ddi_name_flags(Ddi ddi, uint32_t flags, char text[DDI_FLAGS_TEXT_BYTES]);

/* A well-formed command that RenderKm is about to check. */
typedef struct GdiRecord {
    const struct GdiCommand *command;
    const uint8_t *sub_rects;
    uint32_t offset_bytes;
} GdiRecord;

typedef enum BufferKind {
    BUFFER_USER_MODE, /* packets, for Render */
    BUFFER_GDI,       /* commands, for RenderKm */
    BUFFER_DMA,       /* packets, on which a command processor has faulted */
} BufferKind;

/* A buffer that the miniport refused or that faulted, and the packet or command at fault. */
typedef struct BadBufferRecord {
    BufferKind kind;
    const uint8_t *bytes; /* NULL if it is not in memory */
    uint32_t byte_count;
    uint32_t offset_bytes;
    const char *code, *reason; /* the name of the status or the fault, and the cause in words */
    uint64_t address;          /* of a DMA buffer */
} BadBufferRecord;

#endif
