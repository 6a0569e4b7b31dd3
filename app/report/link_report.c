#include "app/report/link_report.h"

static const char *const interface_names[] = {[INTERFACE_UNSTATED] = NULL,
                                              [INTERFACE_ANALOG] = "analog",
                                              [INTERFACE_DVI] = "DVI",
                                              [INTERFACE_HDMI] = "HDMI",
                                              [INTERFACE_DISPLAYPORT] = "DisplayPort"};

void print_link(FILE *out, const Settings *settings, const MonitorInput *input,
                const VideoTiming *mode)
{
    const LinkRequest request = link_request(settings);
    const LinkUse use = link_use(request, input, mode);
    fprintf(out, "%.2f Gbit/s", use.needed_gbit_s);
    if (!use.is_compressed || use.kind == OUTPUT_LINK_ANY) {
        fprintf(out, " at %u bits a pixel", use.bits_per_pixel);
    }
    if (use.kind != OUTPUT_LINK_ANY) {
        fprintf(out, ", %.1f%% of %s%s\n", 100 * use.needed_gbit_s / use.capacity_gbit_s,
                link_describe(&use).text, use.is_monitor_limited ? ", as the EDID limits it" : "");
        return;
    }
    const LinkUse displayport = link_least(request, input, mode, false);
    const LinkUse hdmi = link_least(request, input, mode, true);
    fprintf(out, "; %s%s%s%s%s\n",
            displayport.fits || hdmi.fits ? "needs " : "no link carries that",
            displayport.fits ? link_describe(&displayport).text : "",
            displayport.fits && hdmi.fits ? " or " : "", hdmi.fits ? link_describe(&hdmi).text : "",
            request.kind == OUTPUT_LINK_EDID ? " (no EDID states a rate)" : "");
}

void print_monitor_input(FILE *out, const MonitorInput *input)
{
    const char *name = interface_names[input->interface];
    fputs(name ? name : "not stated", out);
    if (input->bits_per_component > 0) {
        fprintf(out, ", %u bits a component", input->bits_per_component);
    }
    if (input->tmds_mhz > 0) {
        fprintf(out, ", TMDS up to %u MHz", input->tmds_mhz);
    }
    if (link_of_monitor(input) >= OUTPUT_LINK_FRL3) {
        fprintf(out, ", %s", link_name(link_of_monitor(input)));
    }
    fputs(input->dsc_frl_code > 0 ? ", DSC\n" : "\n", out);
}

static json_t *json_count_if_stated(uint32_t count)
{
    return count > 0 ? json_integer(count) : json_null();
}

/* clang-format off */
static json_t *json_from_use(LinkUse use)
{
    if (use.kind == OUTPUT_LINK_ANY) {
        return json_null();
    }
    return json_pack("{ss si sb si sf sf}",
        "name", link_name(use.kind),
        "lanes", (int)use.lanes,
        "dsc", use.is_compressed,
        "bits_per_pixel", (int)use.bits_per_pixel,
        "capacity_gbit_s", use.capacity_gbit_s,
        "used_pct", 100 * use.needed_gbit_s / use.capacity_gbit_s);
}

json_t *json_from_link(const Settings *settings, const MonitorInput *input, const VideoTiming *mode)
{
    const LinkRequest request = link_request(settings);
    const LinkUse use = link_use(request, input, mode);
    return json_pack("{sf si si so so so}",
        "needed_gbit_s", use.needed_gbit_s,
        "bits_per_component", (int)use.bits_per_component,
        "bits_per_pixel", (int)use.bits_per_pixel,
        "named", json_from_use(use),
        "least_displayport", json_from_use(link_least(request, input, mode, false)),
        "least_hdmi", json_from_use(link_least(request, input, mode, true)));
}

json_t *json_from_monitor_input(const MonitorInput *input)
{
    const OutputLink link = link_of_monitor(input);
    return json_pack("{ss? so so ss? so}",
        "interface", interface_names[input->interface],
        "bits_per_component", json_count_if_stated(input->bits_per_component),
        "tmds_mhz", json_count_if_stated(input->tmds_mhz),
        "link", link == OUTPUT_LINK_ANY ? NULL : link_name(link),
        "dsc", link == OUTPUT_LINK_ANY ? json_null() : json_boolean(input->dsc_frl_code > 0));
}
/* clang-format on */
