#include "driver/verifier/dma_rules.h"

#include <inttypes.h>
#include <stdlib.h>

#include "dmaengine/packets.h"

/* A packet that holds the address of an allocation. */
typedef struct Reference {
    uint32_t offset_bytes;
    Packet packet;
    bool is_listed;
} Reference;

bool dma_check_packets(const DmaContents *dma, uint32_t start_bytes, Error *cause)
{
    static const char *const faults[] = {
        [DECODE_TRUNCATED] = "goes on past used_bytes",
        [DECODE_BAD_OPCODE] = "has no opcode of the hardware's",
        [DECODE_BAD_LENGTH] = "has the wrong length in its header",
        [DECODE_RESERVED_BITS] = "sets a bit that belongs to no field",
    };
    Packet packet;
    for (uint32_t at = start_bytes; at < dma->used_bytes; at += packet_bytes(packet.opcode)) {
        const DecodeResult decoded = packet_decode(dma->bytes + at, dma->used_bytes - at, &packet);
        if (decoded != DECODE_OK) {
            return FAIL(cause, "the packet at byte %u of the DMA buffer %s", at, faults[decoded]);
        }
    }
    return true;
}

static size_t find_references(const DmaContents *dma, Reference *references)
{
    size_t count = 0;
    Packet packet;
    for (uint32_t at = 0;
         packet_decode(dma->bytes + at, dma->used_bytes - at, &packet) == DECODE_OK;
         at += packet_bytes(packet.opcode)) {
        if (packet.opcode == OP_SET_SURFACE || packet.opcode == OP_FLIP) {
            references[count++] = (Reference){at, packet, false};
        }
    }
    return count;
}

static int compare_offset(const void *key, const void *element)
{
    const uint32_t offset_bytes = *(const uint32_t *)key;
    const Reference *reference = element;
    return offset_bytes < reference->offset_bytes
               ? -1
               : offset_bytes - reference->offset_bytes >= packet_bytes(reference->packet.opcode);
}

static bool check_entry(const DmaContents *dma, uint32_t index, Error *cause)
{
    const PatchLocation *patch = &dma->patches[index];
    if (patch->allocation_index >= MAX(dma->allocation_count, 1)) {
        return FAIL(cause, "patch entry %u names allocation %u, and the list has only %u entries",
                    index, patch->allocation_index, dma->allocation_count);
    }
    if (patch->slot_id >= ALLOCATION_SLOT_COUNT) {
        return FAIL(cause, "patch entry %u has SlotId %u, and there are %d slots", index,
                    patch->slot_id, ALLOCATION_SLOT_COUNT);
    }
    if (patch->allocation_index > 0 && patch->patch_offset >= dma->used_bytes) {
        return FAIL(cause, "patch entry %u points past the end of the DMA buffer", index);
    }
    return (patch->split_offset < dma->used_bytes &&
            (index == 0 || patch->split_offset >= patch[-1].split_offset)) ||
           FAIL(cause, "the SplitOffset of patch entry %u goes back, or is past the buffer's end",
                index);
}

static bool check_surface(const Reference *reference, const PatchLocation *patch,
                          const AllocationListEntry *entry, Error *cause)
{
    Surface surface = packet_bound_surface(&reference->packet.set_surface);
    uint64_t span_bytes = 0;
    surface.address = 0;
    if (surface_measure(&surface, &span_bytes) == SURFACE_OK &&
        patch->allocation_offset + span_bytes > entry->info->size_bytes) {
        return FAIL(cause, "the SET_SURFACE at byte %u reaches outside allocation %u",
                    reference->offset_bytes, patch->allocation_index);
    }
    return true;
}

static bool check_address(const Reference *reference, const PatchLocation *patch,
                          const AllocationListEntry *entry, Error *cause)
{
    const Packet *packet = &reference->packet;
    const uint64_t address =
        packet->opcode == OP_FLIP ? packet->flip.address : packet->set_surface.address;
    return entry->segment == SEGMENT_NONE || address - entry->address < entry->info->size_bytes ||
           FAIL(cause,
                "the %s at byte %u has the address %#" PRIx64
                ", and allocation %u is now at %#" PRIx64,
                packet_info(packet->opcode)->name, reference->offset_bytes, address,
                patch->allocation_index, entry->address);
}

static bool check_references(const DmaContents *dma, Reference *references, bool is_patched,
                             Error *cause)
{
    const size_t count = find_references(dma, references);
    for (uint32_t index = 0; index < dma->patch_count; index++) {
        const PatchLocation *patch = &dma->patches[index];
        if (!check_entry(dma, index, cause)) {
            return false;
        }
        Reference *reference =
            bsearch(&patch->patch_offset, references, count, sizeof *references, compare_offset);
        if (patch->allocation_index == 0 || !reference) {
            continue;
        }
        const AllocationListEntry *entry = &dma->allocations[patch->allocation_index];
        reference->is_listed = true;
        if ((reference->packet.opcode == OP_SET_SURFACE &&
             !check_surface(reference, patch, entry, cause)) ||
            (is_patched && !check_address(reference, patch, entry, cause))) {
            return false;
        }
    }
    for (const Reference *reference = references; reference < references + count; reference++) {
        if (!reference->is_listed) {
            return FAIL(cause,
                        "the %s at byte %u refers to an allocation, and is missing from the patch "
                        "list; it will be wrong once that allocation has moved",
                        packet_info(reference->packet.opcode)->name, reference->offset_bytes);
        }
    }
    return true;
}

bool dma_check_references(const DmaContents *dma, bool is_patched, Error *cause)
{
    Reference *references =
        calloc(dma->used_bytes / packet_bytes(OP_SET_SURFACE) + 1, sizeof *references);
    const bool holds = (references || FAIL_NO_MEMORY(cause)) &&
                       check_references(dma, references, is_patched, cause);
    free(references);
    return holds;
}

bool commands_check_privilege(const uint8_t *commands, uint32_t command_bytes, Error *cause)
{
    Packet packet;
    for (uint32_t at = 0; packet_decode(commands + at, command_bytes - at, &packet) == DECODE_OK;
         at += packet_bytes(packet.opcode)) {
        const PacketInfo *info = packet_info(packet.opcode);
        if (info->sender != SENDER_USER) {
            return FAIL(cause,
                        "it accepted the %s at byte %u of a user-mode buffer; refuse that with "
                        "STATUS_PRIVILEGED_INSTRUCTION",
                        info->name, at);
        }
    }
    return true;
}
