#include "app/report/depth.h"

#include <inttypes.h>

static void print_result(FILE *out, const DepthResult *result, bool has_pixels)
{
    const FormatInfo *format = format_info(result->format);
    fprintf(out, "  %-20s %4u%c %7u", format->name, format->depth.bits,
            format->encoding == ENCODING_UNORM ? ' ' : 'f', format->stencil.bits);
    if (has_pixels) {
        fprintf(out, " %9.2e %9.2e", result->loss.worst_error, result->loss.mean_error);
    } else {
        fprintf(out, " %9s %9s", "-", "-");
    }
    fprintf(out, " %9.1f %9" PRIu64 " %9" PRIu64 "\n", from_ps(result->read_back_ps, PS_PER_US),
            result->video_bytes, result->link_bytes);
}

void report_print_depth(const RunResult *run, FILE *out)
{
    const DepthResults *results = run->depth;
    if (!results) {
        return;
    }
    fprintf(out, "\n%-22s %13s %19s %9s %19s\n", "depth read-back", "bits", "error in depth",
            "time", "bytes moved");
    char size[32];
    snprintf(size, sizeof size, "of %ux%u pixels", results->width, results->height);
    fprintf(out, "%-22s %5s %7s %9s %9s %9s %9s %9s\n", size, "depth", "stencil", "worst", "mean",
            "us", "video", "link");
    for (size_t i = 0; i < results->count; i++) {
        print_result(out, &results->formats[i], run->has_pixels);
    }
    if (results->count < results->planned_count) {
        fprintf(out, "  the run ended after %zu of %zu formats; raise --seconds\n", results->count,
                results->planned_count);
    }
}

static json_t *json_from_result(const RunResult *run, const DepthResult *result)
{
    const FormatInfo *format = format_info(result->format);
    const DepthLoss *loss = &result->loss;
    const bool has_pixels = run->has_pixels;
    /* clang-format off */
    return json_pack("{ss si si si si so so so sf sI sI}",
        "format", format->name,
        "depth_bits", (int)format->depth.bits,
        "stencil_bits", (int)format->stencil.bits,
        "width", (int)run->depth->width,
        "height", (int)run->depth->height,
        "worst_error", has_pixels ? json_real(loss->worst_error) : json_null(),
        "mean_error", has_pixels ? json_real(loss->mean_error) : json_null(),
        "stencil_changed_pixels",
            has_pixels ? json_integer((json_int_t)loss->stencil_changed_pixels) : json_null(),
        "read_back_us", from_ps(result->read_back_ps, PS_PER_US),
        "video_bytes", (json_int_t)result->video_bytes,
        "link_bytes", (json_int_t)result->link_bytes);
    /* clang-format on */
}

json_t *json_with_depth(json_t *document, const RunResult *run)
{
    if (!run->depth) {
        return document;
    }
    json_t *formats = json_array();
    for (size_t i = 0; i < run->depth->count; i++) {
        formats = json_with_item(formats, json_from_result(run, &run->depth->formats[i]));
    }
    return json_with_member(document, "depth", formats);
}
