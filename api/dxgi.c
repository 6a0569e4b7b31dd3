/* The public DXGI calls, and the kinds of parameter that only they take. */
#include "api/dxgi.h"

#include "api/kinds.h"
#include "api/kmt.h"

static const Choice swap_effect_choices[] = {
    {"discard", FS_DXGI_SWAP_EFFECT_DISCARD},
    {"sequential", FS_DXGI_SWAP_EFFECT_SEQUENTIAL},
    {"flip_sequential", FS_DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL},
    {"flip_discard", FS_DXGI_SWAP_EFFECT_FLIP_DISCARD},
    {0}};

static const Choice usage_choices[] = {{"shader_input", FS_DXGI_USAGE_SHADER_INPUT},
                                       {"render_target_output", FS_DXGI_USAGE_RENDER_TARGET_OUTPUT},
                                       {"back_buffer", FS_DXGI_USAGE_BACK_BUFFER},
                                       {"shared", FS_DXGI_USAGE_SHARED},
                                       {"read_only", FS_DXGI_USAGE_READ_ONLY},
                                       {"discard_on_present", FS_DXGI_USAGE_DISCARD_ON_PRESENT},
                                       {"unordered_access", FS_DXGI_USAGE_UNORDERED_ACCESS},
                                       {0}};

static const Choice bind_choices[] = {{"shader_resource", FS_DXGI_BIND_SHADER_RESOURCE},
                                      {"render_target", FS_DXGI_BIND_RENDER_TARGET},
                                      {"depth_stencil", FS_DXGI_BIND_DEPTH_STENCIL},
                                      {"unordered_access", FS_DXGI_BIND_UNORDERED_ACCESS},
                                      {0}};

static const Choice scaling_choices[] = {
    {"stretch", FS_DXGI_SCALING_STRETCH},
    {"none", FS_DXGI_SCALING_NONE},
    {"aspect_ratio_stretch", FS_DXGI_SCALING_ASPECT_RATIO_STRETCH},
    {0}};

static const Choice alpha_mode_choices[] = {{"unspecified", FS_DXGI_ALPHA_MODE_UNSPECIFIED},
                                            {"premultiplied", FS_DXGI_ALPHA_MODE_PREMULTIPLIED},
                                            {"straight", FS_DXGI_ALPHA_MODE_STRAIGHT},
                                            {"ignore", FS_DXGI_ALPHA_MODE_IGNORE},
                                            {0}};

static const Choice chain_flag_choices[] = {
    {"nonprerotated", FS_DXGI_SWAP_CHAIN_FLAG_NONPREROTATED},
    {"allow_mode_switch", FS_DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH},
    {"frame_latency_waitable_object", FS_DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT},
    {"allow_tearing", FS_DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING},
    {0}};

static const Choice present_flag_choices[] = {{"test", FS_DXGI_PRESENT_TEST},
                                              {"do_not_sequence", FS_DXGI_PRESENT_DO_NOT_SEQUENCE},
                                              {"restart", FS_DXGI_PRESENT_RESTART},
                                              {"do_not_wait", FS_DXGI_PRESENT_DO_NOT_WAIT},
                                              {"use_duration", FS_DXGI_PRESENT_USE_DURATION},
                                              {"allow_tearing", FS_DXGI_PRESENT_ALLOW_TEARING},
                                              {0}};

/* clang-format off */
API_KIND(dxgi_format,   FsDxgiFormat, API_CODE(dxgi_format_choices))
API_KIND(swap_effect,   uint32_t,     API_CODE(swap_effect_choices))
API_KIND(usage,         uint32_t,     API_CODE(usage_choices))
API_KIND(bind_flags,    uint32_t,     API_CODE(bind_choices))
API_KIND(scaling,       uint32_t,     API_CODE(scaling_choices))
API_KIND(alpha_mode,    uint32_t,     API_CODE(alpha_mode_choices))
API_KIND(chain_flags,   uint32_t,     API_CODE(chain_flag_choices))
API_KIND(present_flags, uint32_t,     API_CODE(present_flag_choices))
API_KIND(statistics,    FsDxgiFrameStatistics *, API_OUTPUT_OF(FsDxgiFrameStatistics))
API_KIND(gamma,         const FsDxgiGammaControl *, API_BYTES, &type_verbatim,
                        .element_bytes = sizeof(FsDxgiGammaControl))

#define DESC(member, ...) API_MEMBER(FsDxgiSwapChainDesc1, member, #member, __VA_ARGS__)

static const ApiMember desc_members[] = {
    DESC(width, count, "The buffers' width; 0 takes the window's"),
    DESC(height, count, "The buffers' height; 0 takes the window's"),
    DESC(format, dxgi_format, "The buffers' pixel format"),
    DESC(stereo, integer, "Whether the buffers are stereo pairs, which is refused"),
    API_MEMBER(FsDxgiSwapChainDesc1, sample_desc.count, "sample_count", count,
               "The samples in a pixel; 1 by default", API_DEFAULT(uint32_t, 1)),
    API_MEMBER(FsDxgiSwapChainDesc1, sample_desc.quality, "sample_quality", count,
               "The quality level of the multisampling, which must be 0"),
    DESC(buffer_usage, usage, "The DXGI_USAGE flags"),
    DESC(buffer_count, count, "The number of buffers, up to 16; the flip model needs at least 2"),
    DESC(scaling, scaling, "How buffers of another size are fitted to the window"),
    DESC(swap_effect, swap_effect, "The swap effect"),
    DESC(alpha_mode, alpha_mode, "What the buffers' alpha means"),
    DESC(flags, chain_flags, "The DXGI_SWAP_CHAIN_FLAG flags"),
    {0},
};

#define GIVEN(member, ...) API_MEMBER(FsDxgiPresentParameters, member, #member, __VA_ARGS__)

static const ApiMember present_members[] = {
    GIVEN(dirty_rects_count, length, "The number of dirty rectangles"),
    GIVEN(dirty_rects, rects, "All that was drawn; the whole buffer by default",
          .length = "dirty_rects_count"),
    GIVEN(scroll_rect, rect, "The rectangle that scrolled, which is refused"),
    GIVEN(scroll_offset, point, "How far that rectangle scrolled, which is refused"),
    {0},
};

API_KIND(desc_value, FsDxgiSwapChainDesc1, API_STRUCTURE, .members = desc_members)
API_KIND(chain_desc, const FsDxgiSwapChainDesc1 *, API_POINTER, .element = &api_kind_desc_value)
API_KIND(present_value, FsDxgiPresentParameters, API_STRUCTURE, .members = present_members)
API_KIND(present_parameters, const FsDxgiPresentParameters *, API_POINTER,
         .element = &api_kind_present_value)
/* clang-format on */

DXGI_CALLS(API_DEFINE_CALL, API_DEFINE_WAITING_CALL)
