/* The calls that fill or patch a DMA buffer. */
#include <stdlib.h>
#include <string.h>

#include "driver/verifier/dma_rules.h"
#include "driver/verifier/state.h"

enum {
    GUARD_BYTES = 256,
    GUARD_VALUE = 0xa5,
    /* Room behind the guard for a miniport that never looks at the capacity. It stays untouched,
     * and so costs the host nothing. */
    OVERRUN_BYTES = 16 << 20,
};

/* One call's buffer: the kernel's, and the copy that the miniport is given. */
typedef struct Loan {
    Verifier *verifier;
    Ddi ddi;
    DmaContents *original;
    DmaContents copy;
} Loan;

static void *lend(Spare *spare, const void *contents, size_t used_bytes, size_t capacity_bytes)
{
    if (!spare->bytes || spare->capacity_bytes < capacity_bytes) {
        free(spare->bytes);
        *spare = (Spare){malloc(capacity_bytes + OVERRUN_BYTES), capacity_bytes};
    }
    if (spare->bytes) {
        memset(spare->bytes + capacity_bytes, GUARD_VALUE, GUARD_BYTES);
    }
    return spare->bytes && used_bytes > 0 ? memcpy(spare->bytes, contents, used_bytes)
                                          : spare->bytes;
}

static bool begin_loan(Loan *loan, Adapter *adapter, Ddi ddi, DmaContents *dma)
{
    Verifier *verifier = verifier_of(adapter);
    *loan = (Loan){verifier, ddi, dma, *dma};
    loan->copy.bytes =
        lend(&verifier->spare_bytes, dma->bytes, dma->used_bytes, dma->capacity_bytes);
    loan->copy.patches =
        lend(&verifier->spare_patches, dma->patches, dma->patch_count * sizeof *dma->patches,
             dma->patch_capacity * sizeof *dma->patches);
    return loan->copy.bytes && loan->copy.patches;
}

static bool guard_is_whole(const Spare *spare, size_t capacity_bytes)
{
    const uint8_t *guard = spare->bytes + capacity_bytes;
    return guard[0] == GUARD_VALUE && memcmp(guard, guard + 1, GUARD_BYTES - 1) == 0;
}

static bool check_bounds(const Loan *loan, Error *cause)
{
    const DmaContents *before = loan->original;
    const DmaContents *after = &loan->copy;
    if (after->used_bytes > before->capacity_bytes ||
        !guard_is_whole(&loan->verifier->spare_bytes, before->capacity_bytes)) {
        return FAIL(cause,
                    "it wrote past the end of the DMA buffer, which has %u bytes; return "
                    "STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER when the next packets do not fit",
                    before->capacity_bytes);
    }
    if (after->patch_count > before->patch_capacity ||
        !guard_is_whole(&loan->verifier->spare_patches,
                        before->patch_capacity * sizeof *before->patches)) {
        return FAIL(cause, "it wrote past the end of the patch list, which has %u entries",
                    before->patch_capacity);
    }
    return (after->used_bytes >= before->used_bytes && after->patch_count >= before->patch_count &&
            after->bytes == loan->verifier->spare_bytes.bytes &&
            (uint8_t *)after->patches == loan->verifier->spare_patches.bytes) ||
           FAIL(cause,
                "it may only add to used_bytes and patch_count, and must leave the pointers");
}

static bool check_contents(const Loan *loan, Status status, Error *cause)
{
    const DmaContents *dma = &loan->copy;
    const uint32_t start_bytes = loan->original->used_bytes;
    if (status != STATUS_SUCCESS && status != STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER &&
        dma->used_bytes > start_bytes) {
        return FAIL(cause,
                    "it refused the buffer with %s after writing %u bytes, which would run; check "
                    "every command before translating any",
                    status_name(status), dma->used_bytes - start_bytes);
    }
    /* Paging operations come with their addresses, and have no allocation list. */
    return dma_check_packets(dma, start_bytes, cause) &&
           (loan->ddi == DDI_BUILD_PAGING_BUFFER || dma_check_references(dma, false, cause));
}

static Status end_loan(const Loan *loan, Status status)
{
    DmaContents *dma = loan->original;
    const DmaContents *copy = &loan->copy;
    Error cause;
    dma->private_data = copy->private_data;
    if (!check_bounds(loan, &cause) || !check_contents(loan, status, &cause)) {
        return verifier_fail(loan->verifier, loan->ddi, "%s", cause.text);
    }
    dma->used_bytes = copy->used_bytes;
    dma->patch_count = copy->patch_count;
    if (dma->used_bytes > 0) {
        memcpy(dma->bytes, copy->bytes, dma->used_bytes);
    }
    if (dma->patch_count > 0) {
        memcpy(dma->patches, copy->patches, dma->patch_count * sizeof *dma->patches);
    }
    return status;
}

/* The kernel calls again for as long as it is asked to, so each pass must get further. */
static Status end_pass(const Loan *loan, Status status, uint32_t offset_in, uint32_t offset_out)
{
    const bool wrote = loan->copy.used_bytes > loan->original->used_bytes;
    const bool is_stuck = loan->ddi == DDI_BUILD_PAGING_BUFFER && loan->copy.used_bytes == 0;
    if (status == STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER &&
        (is_stuck || (wrote && offset_out <= offset_in))) {
        return verifier_fail(loan->verifier, loan->ddi,
                             "it asked for another DMA buffer, and MultipassOffset does not "
                             "advance (from %#x to %#x), so the same work would be done for ever",
                             offset_in, offset_out);
    }
    return end_loan(loan, status);
}

static Status render(Loan *loan, DdiRender *entry, const uint8_t *commands, uint32_t command_bytes,
                     uint32_t *multipass_offset)
{
    const uint32_t offset_in = *multipass_offset;
    const Status status =
        entry(loan->verifier->adapter, commands, command_bytes, multipass_offset, &loan->copy);
    Error cause;
    if (loan->ddi == DDI_RENDER && offset_in == 0 &&
        (status == STATUS_SUCCESS || status == STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER) &&
        !commands_check_privilege(commands, command_bytes, &cause)) {
        return verifier_fail(loan->verifier, DDI_RENDER, "%s", cause.text);
    }
    return end_pass(loan, status, offset_in, *multipass_offset);
}

Status verify_render(Adapter *adapter, const uint8_t *commands, uint32_t command_bytes,
                     uint32_t *multipass_offset, DmaContents *dma)
{
    Loan loan;
    return begin_loan(&loan, adapter, DDI_RENDER, dma)
               ? render(&loan, loan.verifier->driver->DxgkDdiRender, commands, command_bytes,
                        multipass_offset)
               : STATUS_NO_MEMORY;
}

Status verify_render_km(Adapter *adapter, const uint8_t *commands, uint32_t command_bytes,
                        uint32_t *multipass_offset, DmaContents *dma)
{
    Loan loan;
    return begin_loan(&loan, adapter, DDI_RENDER_KM, dma)
               ? render(&loan, loan.verifier->driver->DxgkDdiRenderKm, commands, command_bytes,
                        multipass_offset)
               : STATUS_NO_MEMORY;
}

Status verify_present(Adapter *adapter, const DdiPresentArgs *args, DmaContents *dma)
{
    Loan loan;
    if (!begin_loan(&loan, adapter, DDI_PRESENT, dma)) {
        return STATUS_NO_MEMORY;
    }
    Verifier *verifier = loan.verifier;
    if (args->flip) {
        verifier->sources[args->flip->source].flips_by_dma = true;
    }
    return end_loan(&loan, verifier->driver->DxgkDdiPresent(verifier->adapter, args, &loan.copy));
}

Status verify_build_paging_buffer(Adapter *adapter, const PagingOperation *operation,
                                  uint32_t *multipass_offset, DmaContents *dma)
{
    Loan loan;
    if (!begin_loan(&loan, adapter, DDI_BUILD_PAGING_BUFFER, dma)) {
        return STATUS_NO_MEMORY;
    }
    const uint32_t offset_in = *multipass_offset;
    const Status status = loan.verifier->driver->DxgkDdiBuildPagingBuffer(
        loan.verifier->adapter, operation, multipass_offset, &loan.copy);
    /* No picture would show this, since nothing that is correct uses the stale mapping. */
    if (operation->kind == PAGING_UNMAP && status == STATUS_SUCCESS && offset_in == 0 &&
        loan.copy.used_bytes == dma->used_bytes) {
        return verifier_fail(loan.verifier, DDI_BUILD_PAGING_BUFFER,
                             "it wrote no packet for an unmap, so the card can still reach pages "
                             "that the system has taken back");
    }
    return end_pass(&loan, status, offset_in, *multipass_offset);
}

void verify_patch(Adapter *adapter, const DmaContents *dma)
{
    Verifier *verifier = verifier_of(adapter);
    Error cause;
    verifier->driver->DxgkDdiPatch(verifier->adapter, dma);
    if (dma->patch_count > 0 &&
        !(dma_check_packets(dma, 0, &cause) && dma_check_references(dma, true, &cause))) {
        verifier_fail(verifier, DDI_PATCH, "%s", cause.text);
    }
}
