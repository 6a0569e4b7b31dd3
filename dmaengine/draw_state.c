#include "dmaengine/draw_state.h"

static Rect unsigned_rect(uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    return rect_at((int32_t)x, (int32_t)y, width, height);
}

#define TARGET(p) .target_rect = unsigned_rect((p).x, (p).y, (p).width, (p).height)
#define RECTS(p) \
    TARGET(p), .source_rect = unsigned_rect((p).source_x, (p).source_y, (p).width, (p).height)

static Blit operation_of(const Packet *packet)
{
    const BlendPacket *blend = &packet->blend;
    const StretchPacket *stretch = &packet->stretch;
    const TransparentPacket *transparent = &packet->transparent;
    const CleartypePacket *text = &packet->cleartype;
    switch (packet->opcode) {
    case OP_COPY:
        return (Blit){BLIT_COPY, RECTS(packet->copy)};
    case OP_BLEND:
        return (Blit){blend->ignore_alpha ? BLIT_MIX : BLIT_BLEND, RECTS(*blend),
                      .stretched = blend->stretched, .alpha = (uint8_t)(255 - blend->fade)};
    case OP_ROP:
        return (Blit){BLIT_ROP, RECTS(packet->rop), .rop3 = (uint8_t)packet->rop.rop3};
    case OP_STRETCH:
        return (Blit){BLIT_COPY,
                      TARGET(*stretch),
                      .stretched = true,
                      .mirror_x = stretch->mirror_x,
                      .mirror_y = stretch->mirror_y,
                      .shrink = !stretch->merge     ? SHRINK_DROP
                                : stretch->merge_or ? SHRINK_OR
                                                    : SHRINK_AND};
    case OP_TRANSPARENT:
        return (Blit){BLIT_KEY, RECTS(*transparent), .stretched = transparent->stretched,
                      .honor_alpha = transparent->honor_alpha};
    case OP_CLEARTYPE:
        return (Blit){text->use_gamma ? BLIT_TEXT_GAMMA : BLIT_TEXT, RECTS(*text),
                      .gamma_row = text->gamma_row};
    case OP_CONVERT:
        return (Blit){BLIT_CONVERT,
                      TARGET(packet->convert),
                      .stretched = true,
                      .quarter_turns = packet->convert.quarter_turns,
                      .nearest = packet->convert.nearest,
                      .color_rules = {packet->convert.keeps_range, packet->convert.raw_float}};
    default:
        return (Blit){BLIT_FILL, TARGET(packet->fill)};
    }
}

Blit blit_from_packet(const DrawState *state, const Packet *packet)
{
    const SetMappingPacket *mapping = &state->mapping;
    Blit blit = operation_of(packet);
    blit.target = state->surfaces[SLOT_TARGET];
    blit.source = state->surfaces[SLOT_SOURCE];
    blit.gamma = state->surfaces[SLOT_GAMMA];
    blit.color = packet->opcode == OP_FILL ? packet->fill.color : state->colors.color;
    blit.color2 = state->colors.color2;
    if (blit.stretched) {
        blit.source_rect = unsigned_rect(mapping->source_x, mapping->source_y,
                                         mapping->source_width, mapping->source_height);
        blit.mapped_rect = (Rect){mapping->left, mapping->top, mapping->right, mapping->bottom};
    }
    return blit;
}

DepthOperation depth_operation_from_packet(const DrawState *state, const Packet *packet)
{
    const Surface *target = &state->surfaces[SLOT_TARGET];
    const DepthClearPacket *clear = &packet->depth_clear;
    if (packet->opcode == OP_DEPTH_COPY) {
        return (DepthOperation){target, RECTS(packet->depth_copy),
                                .source = &state->surfaces[SLOT_SOURCE]};
    }
    return (DepthOperation){
        target, TARGET(*clear),
        .clear = {clear->sets_depth, clear->sets_stencil, clear->depth, (uint8_t)clear->stencil}};
}

Fault surface_fault(SurfaceError error)
{
    static const Fault faults[] = {
        [SURFACE_OK] = FAULT_NONE,
        [SURFACE_BAD_FORMAT] = FAULT_BAD_FORMAT,
        [SURFACE_BAD_LAYOUT] = FAULT_BAD_SURFACE,
        [SURFACE_BAD_RECT] = FAULT_BAD_RECT,
        [SURFACE_BAD_ADDRESS] = FAULT_BAD_ADDRESS,
    };
    return faults[error];
}
