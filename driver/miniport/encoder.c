#include "driver/miniport/encoder.h"

#include "driver/miniport/miniport.h"
#include "sim/util/endian.h"

Binding encoder_whole(const Encoder *encoder, uint32_t allocation_index)
{
    return (Binding){allocation_index,
                     allocation_surface(encoder->dma->allocations[allocation_index].info, 0)};
}

static bool must_bind(const Encoder *encoder, const Bindings *wanted, SurfaceSlot slot)
{
    const Binding *a = &wanted->slots[slot];
    const Binding *b = &encoder->bound.slots[slot];
    return a->allocation_index != 0 && (a->allocation_index != b->allocation_index ||
                                        !surfaces_equal(&a->surface, &b->surface));
}

static void append(DmaContents *dma, const Packet *packet)
{
    packet_encode(packet, dma->bytes + dma->used_bytes);
    dma->used_bytes += packet_bytes(packet->opcode);
}

/* An allocation that is not resident leaves address 0, which faults if it is never patched. */
static void patch_one(const DmaContents *dma, const PatchLocation *patch)
{
    const AllocationListEntry *entry = &dma->allocations[patch->allocation_index];
    store_le64(dma->bytes + patch->patch_offset,
               entry->segment == SEGMENT_NONE ? 0 : entry->address + patch->allocation_offset);
}

static void bind(Encoder *encoder, SurfaceSlot slot, const Binding *binding)
{
    DmaContents *dma = encoder->dma;
    PatchLocation *patch = &dma->patches[dma->patch_count++];
    *patch = (PatchLocation){
        .allocation_index = binding->allocation_index,
        .slot_id = slot,
        .allocation_offset = low_dword(binding->surface.address),
        .patch_offset = dma->used_bytes + packet_address_offset(OP_SET_SURFACE),
        .split_offset = dma->used_bytes,
    };
    const Packet packet = packet_binding(slot, &binding->surface);
    append(dma, &packet);
    patch_one(dma, patch);
    encoder->bound.slots[slot] = *binding;
}

bool encoder_emit(Encoder *encoder, const Bindings *bindings, const Packet *packet)
{
    DmaContents *dma = encoder->dma;
    uint32_t binds = 0;
    for (SurfaceSlot slot = 0; slot < SLOT_COUNT; slot++) {
        binds += must_bind(encoder, bindings, slot);
    }
    const uint32_t needed_bytes =
        binds * packet_bytes(OP_SET_SURFACE) + packet_bytes(packet->opcode);
    if (needed_bytes > dma->capacity_bytes - dma->used_bytes ||
        binds > dma->patch_capacity - dma->patch_count) {
        return false;
    }
    for (SurfaceSlot slot = 0; slot < SLOT_COUNT; slot++) {
        if (must_bind(encoder, bindings, slot)) {
            bind(encoder, slot, &bindings->slots[slot]);
        }
    }
    append(dma, packet);
    return true;
}

void miniport_patch(const DmaContents *dma)
{
    for (uint32_t i = 0; i < dma->patch_count; i++) {
        patch_one(dma, &dma->patches[i]);
    }
}
