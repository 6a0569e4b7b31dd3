#include "sim/output_link.h"

typedef enum LinkCoding {
    CODING_NONE,
    CODING_DP_8B10B,
    CODING_DP_128B132B,
    CODING_TMDS,
    CODING_FRL,
} LinkCoding;

/* The share of the line rate that is left for pixels, without and with DSC. */
static const double efficiencies[][2] = {
    [CODING_DP_8B10B] = {0.8, 0.8 * 0.972261}, /* DSC needs forward error correction here */
    [CODING_DP_128B132B] = {0.9671, 0.9671},
    [CODING_TMDS] = {0.8, 0},
    [CODING_FRL] = {16.0 / 18 * 0.978, 16.0 / 18 * 0.978}, /* less error correction and framing */
};

#define LINK_ROW(constant, name, coding, lanes, lane_gbit_s) \
    [OUTPUT_LINK_##constant] = {name, CODING_##coding, lanes, lane_gbit_s},

static const struct {
    const char *name;
    LinkCoding coding;
    uint32_t lanes;
    double lane_gbit_s;
} links[] = {[OUTPUT_LINK_ANY] = {.name = "any"},
             [OUTPUT_LINK_EDID] = {.name = "edid"},
             OUTPUT_LINKS(LINK_ROW)};

/* How much of a line FRL may send late, during the horizontal blank: 400 groups of three bytes. */
#define FRL_BORROWED_BITS (400 * 24.0)

/* A mode that fills a link exactly must not be refused for the rounding of a double. */
#define ROUNDING 1e-12

LinkRequest link_request(const Settings *settings)
{
    const uint32_t dsc_choice = settings->output_dsc_bits;
    return (LinkRequest){settings->output_link,
                         settings->output_lanes,
                         6 + 2 * settings->output_bits_per_component,
                         settings->output_encoding,
                         settings->output_dsc,
                         dsc_choice ? LINK_DSC_LEAST_BITS + dsc_choice - 1 : 0};
}

const char *link_name(OutputLink kind)
{
    return links[kind].name;
}

bool link_is_hdmi(OutputLink kind)
{
    return links[kind].coding >= CODING_TMDS;
}

static OutputLink frl_link(uint32_t code)
{
    return MIN(OUTPUT_LINK_FRL3 + code - 1, OUTPUT_LINK_FRL12);
}

/* The slowest FRL rate carries less than TMDS does above 340 MHz. */
OutputLink link_of_monitor(const MonitorInput *input)
{
    const bool has_fast_tmds = input->tmds_mhz > links[OUTPUT_LINK_HDMI_1_4].lane_gbit_s * 100;
    if (input->frl_code > (has_fast_tmds ? 1 : 0)) {
        return frl_link(input->frl_code);
    }
    if (input->tmds_mhz == 0) {
        return OUTPUT_LINK_ANY;
    }
    return has_fast_tmds ? OUTPUT_LINK_HDMI_2_0 : OUTPUT_LINK_HDMI_1_4;
}

/* HDMI has no depth below 8 bits, and TMDS sends 4:2:2 of up to 12 bits in 24 bits a pixel. */
static void choose_depth(LinkUse *use, LinkRequest request, const MonitorInput *input)
{
    static const uint32_t samples_in_two_pixels[] = {
        [OUTPUT_RGB] = 6, [OUTPUT_YCBCR422] = 4, [OUTPUT_YCBCR420] = 3};
    const uint32_t most = input->bits_per_component ? input->bits_per_component : UINT32_MAX;
    const bool is_hdmi = link_is_hdmi(use->kind);
    use->bits_per_component = MAX(MIN(request.bits_per_component, most), is_hdmi ? 8U : 6U);
    use->bits_per_pixel =
        is_hdmi && request.encoding == OUTPUT_YCBCR422
            ? 24
            : use->bits_per_component * samples_in_two_pixels[request.encoding] / 2;
}

/* Chooses the link that both ends can run, and gives its rates. */
static LinkUse train(LinkRequest request, const MonitorInput *input, bool is_compressed)
{
    const OutputLink stated = link_of_monitor(input);
    const OutputLink named = request.kind == OUTPUT_LINK_EDID ? stated : request.kind;
    const bool is_bound = link_is_hdmi(named) && stated != OUTPUT_LINK_ANY;
    const bool lacks_dsc = is_bound && is_compressed && input->dsc_frl_code == 0;
    const OutputLink most = is_compressed && !lacks_dsc ? frl_link(input->dsc_frl_code) : stated;
    LinkUse use = {.kind = is_bound ? MIN(named, most) : named, .is_compressed = is_compressed};
    const LinkCoding coding = links[use.kind].coding;
    double lane_gbit_s = links[use.kind].lane_gbit_s;
    if (coding == CODING_TMDS && is_bound && input->tmds_mhz > 0) {
        lane_gbit_s = MIN(lane_gbit_s, input->tmds_mhz / 100.0);
    }
    use.lanes =
        coding == CODING_NONE || link_is_hdmi(use.kind) ? links[use.kind].lanes : request.lanes;
    use.line_gbit_s = use.lanes * lane_gbit_s;
    use.capacity_gbit_s = lacks_dsc ? 0 : use.line_gbit_s * efficiencies[coding][is_compressed];
    use.is_monitor_limited =
        lacks_dsc || use.kind != named || lane_gbit_s < links[named].lane_gbit_s;
    choose_depth(&use, request, input);
    return use;
}

static void load(LinkUse *use, const VideoTiming *mode)
{
    const TimingAxis line = mode->horizontal;
    use->needed_gbit_s = (double)mode->pixel_clock_hz * use->bits_per_pixel / 1e9;
    if (links[use->kind].coding == CODING_FRL) {
        const double borrowed_px = MIN(timing_blank(line), FRL_BORROWED_BITS / use->bits_per_pixel);
        use->needed_gbit_s *= line.active / (line.active + borrowed_px);
    }
    use->fits =
        use->kind == OUTPUT_LINK_ANY || use->needed_gbit_s <= use->capacity_gbit_s * (1 + ROUNDING);
}

static LinkUse compress(LinkRequest request, const MonitorInput *input, const VideoTiming *mode)
{
    LinkUse use = train(request, input, true);
    const uint32_t least = request.dsc_bits ? request.dsc_bits : LINK_DSC_LEAST_BITS;
    use.bits_per_pixel =
        request.dsc_bits ? request.dsc_bits : MIN(LINK_DSC_MOST_BITS, use.bits_per_pixel - 1);
    for (load(&use, mode); !use.fits && use.bits_per_pixel > least; load(&use, mode)) {
        use.bits_per_pixel--;
    }
    return use;
}

LinkUse link_use(LinkRequest request, const MonitorInput *input, const VideoTiming *mode)
{
    LinkUse plain = train(request, input, false);
    load(&plain, mode);
    if (request.dsc == OUTPUT_DSC_OFF || (request.dsc == OUTPUT_DSC_AUTO && plain.fits)) {
        return plain;
    }
    const LinkUse compressed = compress(request, input, mode);
    return request.dsc == OUTPUT_DSC_ON || compressed.capacity_gbit_s > 0 ? compressed : plain;
}

LinkUse link_least(LinkRequest request, const MonitorInput *input, const VideoTiming *mode,
                   bool is_hdmi)
{
    const MonitorInput depth_alone = {.bits_per_component = input->bits_per_component};
    for (int is_compressed = request.dsc == OUTPUT_DSC_ON; is_compressed <= 1; is_compressed++) {
        request.dsc = is_compressed ? OUTPUT_DSC_ON : OUTPUT_DSC_OFF;
        for (request.kind = OUTPUT_LINK_RBR; request.kind < OUTPUT_LINK_COUNT; request.kind++) {
            const LinkUse use = link_use(request, &depth_alone, mode);
            if (use.fits && link_is_hdmi(use.kind) == is_hdmi) {
                return use;
            }
        }
    }
    return (LinkUse){0};
}
