#include "driver/miniport/encoder.h"

#include "driver/miniport/adapter.h"
#include "sim/util/endian.h"

_Static_assert((int)SLOT_COUNT <= (int)ALLOCATION_SLOT_COUNT, "a surface slot is its own SlotId");

Binding binding_of_whole(const DmaContents *dma, uint32_t allocation_index)
{
    return (Binding){allocation_index,
                     allocation_surface(dma->allocations[allocation_index].info, 0)};
}

static bool must_bind(const Binding *wanted, const Binding *sent)
{
    return wanted->allocation_index != 0 && (wanted->allocation_index != sent->allocation_index ||
                                             !surfaces_equal(&wanted->surface, &sent->surface));
}

static bool must_send(const Packet *wanted, const Packet *sent)
{
    return packet_info(wanted->opcode) && !packets_equal(wanted, sent);
}

static uint32_t count_binds(const EngineState *wanted, const EngineState *sent)
{
    uint32_t binds = 0;
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        binds += must_bind(&wanted->slots[slot], &sent->slots[slot]);
    }
    return binds;
}

/* The gamma table is read as linear, whatever its allocation. */
static bool needs_layout(size_t slot, const Binding *binding)
{
    return slot != SLOT_GAMMA && binding->surface.block_bytes > 0;
}

static uint32_t change_bytes(const EngineState *wanted, const EngineState *sent)
{
    uint32_t layouts = 0;
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        layouts += needs_layout(slot, &wanted->slots[slot]) &&
                   must_bind(&wanted->slots[slot], &sent->slots[slot]);
    }
    return count_binds(wanted, sent) * packet_bytes(OP_SET_SURFACE) +
           layouts * packet_bytes(OP_SET_LAYOUT) +
           (must_send(&wanted->colors, &sent->colors) ? packet_bytes(OP_SET_COLORS) : 0) +
           (must_send(&wanted->mapping, &sent->mapping) ? packet_bytes(OP_SET_MAPPING) : 0);
}

uint32_t encoder_redundant_bytes(const Encoder *encoder, const EngineState *state)
{
    return change_bytes(state, &(EngineState){0}) - change_bytes(state, &encoder->sent);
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
    if (patch->allocation_index == 0) {
        return;
    }
    store_le64(dma->bytes + patch->patch_offset,
               entry->segment == SEGMENT_NONE ? 0 : entry->address + patch->allocation_offset);
}

static void append_addressed(DmaContents *dma, const Packet *packet, PatchLocation location)
{
    location.patch_offset = dma->used_bytes + packet_address_offset(packet->opcode);

    dma->patches[dma->patch_count++] = location;
    append(dma, packet);
    patch_one(dma, &location);
}

/* The bindings for one packet share a split point, so that the part of a split buffer that starts
 * there does not need the allocations that they replace. */
static void bind(Encoder *encoder, SurfaceSlot slot, const Binding *binding, uint32_t split_bytes)
{
    const Packet packet = packet_binding(slot, &binding->surface);
    append_addressed(encoder->dma, &packet,
                     (PatchLocation){binding->allocation_index, slot,
                                     .allocation_offset = low_dword(binding->surface.address),
                                     .split_offset = split_bytes});
    encoder->sent.slots[slot] = *binding;
    encoder->places[slot] = encoder->dma->patches[encoder->dma->patch_count - 1];
    encoder->listed[slot] = true;
    if (needs_layout(slot, binding)) {
        append(encoder->dma,
               &(Packet){OP_SET_LAYOUT, .set_layout = {slot, binding->surface.block_bytes}});
    }
}

/*
 * Where the buffer can be split, a null entry releases a slot that the packet does not use. The
 * binding stays in force, so using it again takes only another entry for the same place.
 */
static bool must_relist(const Encoder *encoder, const EngineState *state, SurfaceSlot slot,
                        bool can_split)
{
    const bool used = state->slots[slot].allocation_index != 0;
    return used ? !encoder->listed[slot] : can_split && encoder->listed[slot];
}

static void relist(Encoder *encoder, SurfaceSlot slot, uint32_t split_bytes)
{
    PatchLocation location =
        encoder->listed[slot] ? (PatchLocation){.slot_id = slot} : encoder->places[slot];
    location.split_offset = split_bytes;
    encoder->listed[slot] = !encoder->listed[slot];
    encoder->dma->patches[encoder->dma->patch_count++] = location;
}

bool encoder_emit_addressed(DmaContents *dma, const Packet *packet, uint32_t allocation_index)
{
    const bool fits = packet_bytes(packet->opcode) <= dma->capacity_bytes - dma->used_bytes &&
                      dma->patch_count < dma->patch_capacity;
    if (fits) {
        append_addressed(dma, packet,
                         (PatchLocation){allocation_index, .split_offset = dma->used_bytes});
    }
    return fits;
}

static void update(DmaContents *dma, const Packet *wanted, Packet *sent)
{
    if (must_send(wanted, sent)) {
        append(dma, wanted);
        *sent = *wanted;
    }
}

bool encoder_emit(Encoder *encoder, const EngineState *state, const Packet *packet)
{
    DmaContents *dma = encoder->dma;
    EngineState *sent = &encoder->sent;
    const uint32_t start_bytes = dma->used_bytes;
    const bool can_split = count_binds(state, sent) > 0;
    uint32_t entry_count = 0;
    for (SurfaceSlot slot = 0; slot < SLOT_COUNT; slot++) {
        entry_count += must_bind(&state->slots[slot], &sent->slots[slot]) ||
                       must_relist(encoder, state, slot, can_split);
    }
    if (change_bytes(state, sent) + packet_bytes(packet->opcode) >
            dma->capacity_bytes - dma->used_bytes ||
        entry_count > dma->patch_capacity - dma->patch_count) {
        return false;
    }
    for (SurfaceSlot slot = 0; slot < SLOT_COUNT; slot++) {
        if (must_bind(&state->slots[slot], &sent->slots[slot])) {
            bind(encoder, slot, &state->slots[slot], start_bytes);
        } else if (must_relist(encoder, state, slot, can_split)) {
            relist(encoder, slot, start_bytes);
        }
    }
    update(dma, &state->colors, &sent->colors);
    update(dma, &state->mapping, &sent->mapping);
    append(dma, packet);
    return true;
}

void kmd_patch(Adapter *adapter, const DmaContents *dma)
{
    (void)adapter;
    for (uint32_t i = 0; i < dma->patch_count; i++) {
        patch_one(dma, &dma->patches[i]);
    }
}
