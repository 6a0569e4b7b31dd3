/* Describes a link, and says what would fit when a mode does not. */
#include <math.h>

#include "sim/output_link.h"
#include "sim/util/text.h"

/* A mode that was refused, and the remedies found for it so far. */
typedef struct Misfit {
    LinkRequest request;
    const MonitorInfo *monitor;
    const VideoTiming *mode;
    char remedies[512];
} Misfit;

#define ADD_REMEDY(misfit, format, ...)                                    \
    text_append((misfit)->remedies, sizeof(misfit)->remedies, "%s" format, \
                *(misfit)->remedies ? ", or " : "", __VA_ARGS__)

LinkText link_describe(const LinkUse *use)
{
    LinkText name = {""};
    if (link_is_hdmi(use->kind)) {
        const bool is_frl = use->kind >= OUTPUT_LINK_FRL3;
        text_append(name.text, sizeof name.text, "%s%s", is_frl ? "HDMI " : "",
                    link_name(use->kind));
    } else {
        text_append(name.text, sizeof name.text, "DisplayPort %s x%u", link_name(use->kind),
                    use->lanes);
    }
    if (use->is_compressed) {
        text_append(name.text, sizeof name.text, " with DSC at %u bits a pixel",
                    use->bits_per_pixel);
    }
    return name;
}

static LinkUse use_with(const Misfit *misfit, LinkRequest request)
{
    return link_use(request, &misfit->monitor->input, misfit->mode);
}

static void suggest_dsc(Misfit *misfit)
{
    LinkRequest request = misfit->request;
    request.dsc = OUTPUT_DSC_ON;
    request.dsc_bits = 0;
    const LinkUse use = use_with(misfit, request);
    if (use.fits) {
        ADD_REMEDY(misfit, "%soutput.dsc_bits=%u",
                   misfit->request.dsc == OUTPUT_DSC_OFF ? "output.dsc=on and " : "",
                   use.bits_per_pixel);
    }
}

/* It stays with the same connector, and adds DSC only if no link is fast enough without. */
static void suggest_link(Misfit *misfit, bool is_hdmi)
{
    LinkRequest request = misfit->request;
    for (request.kind = OUTPUT_LINK_RBR; request.kind < OUTPUT_LINK_COUNT; request.kind++) {
        if (link_is_hdmi(request.kind) == is_hdmi && use_with(misfit, request).fits) {
            ADD_REMEDY(misfit, "output.link=%s", link_name(request.kind));
            return;
        }
    }
    const LinkUse least = link_least(request, &misfit->monitor->input, misfit->mode, is_hdmi);
    request.kind = least.kind;
    request.dsc = OUTPUT_DSC_ON;
    if (!*misfit->remedies && least.fits && use_with(misfit, request).fits) {
        ADD_REMEDY(misfit, "output.link=%s and output.dsc=on", link_name(request.kind));
    }
}

static void suggest_lanes(Misfit *misfit)
{
    for (LinkRequest request = misfit->request; (request.lanes *= 2) <= LINK_MOST_LANES;) {
        if (use_with(misfit, request).fits) {
            ADD_REMEDY(misfit, "output.lanes=%u", request.lanes);
            return;
        }
    }
}

static void suggest_fewer_bits(Misfit *misfit)
{
    for (LinkRequest request = misfit->request; (request.bits_per_component -= 2) >= 6;) {
        if (use_with(misfit, request).fits) {
            ADD_REMEDY(misfit, "output.bits_per_component=%u", request.bits_per_component);
            break;
        }
    }
    for (LinkRequest request = misfit->request; ++request.encoding <= OUTPUT_YCBCR420;) {
        if (use_with(misfit, request).fits) {
            ADD_REMEDY(misfit, "output.encoding=ycbcr%d",
                       request.encoding == OUTPUT_YCBCR422 ? 422 : 420);
            break;
        }
    }
}

static void suggest_rate(Misfit *misfit, const LinkUse *use)
{
    const MonitorInfo *monitor = misfit->monitor;
    const Size size = {misfit->mode->horizontal.active, misfit->mode->vertical.active};
    const double most_hz =
        timing_refresh_hz(misfit->mode) * use->capacity_gbit_s / use->needed_gbit_s;
    ADD_REMEDY(misfit, "at most %.1f Hz with these porches", floor(most_hz * 10) / 10);
    for (uint32_t i = monitor->mode_count; i-- > 0;) {
        const MonitorMode *mode = &monitor->modes[i];
        if (!mode->interlaced && monitor_mode_has_size(mode, size) &&
            link_use(misfit->request, &monitor->input, &mode->timing).fits) {
            ADD_REMEDY(misfit, "the monitor's mode at %.5g Hz", monitor_mode_hz(mode));
            return;
        }
    }
}

bool link_check(const Settings *settings, const MonitorInfo *monitor, const VideoTiming *mode,
                Error *error)
{
    Misfit misfit = {link_request(settings), monitor, mode, ""};
    const LinkUse use = use_with(&misfit, misfit.request);
    if (use.fits) {
        return true;
    }
    if (use.capacity_gbit_s == 0) {
        return FAIL(error, "output.dsc is on, and %s has no DSC; set it to auto or off",
                    use.is_monitor_limited ? "the monitor's HDMI input" : link_name(use.kind));
    }
    suggest_dsc(&misfit);
    suggest_lanes(&misfit);
    suggest_link(&misfit, link_is_hdmi(use.kind));
    suggest_fewer_bits(&misfit);
    suggest_rate(&misfit, &use);
    return FAIL(error,
                "%ux%u at %.6g Hz needs %.2f Gbit/s, and %s carries %.2f%s; it would fit with %s",
                mode->horizontal.active, mode->vertical.active, timing_refresh_hz(mode),
                use.needed_gbit_s, link_describe(&use).text, use.capacity_gbit_s,
                use.is_monitor_limited ? " to this monitor, by its EDID" : "", misfit.remedies);
}
