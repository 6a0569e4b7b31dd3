#include "app/report/json.h"

#include <inttypes.h>

#include "app/report/depth.h"

json_t *json_with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *json_with_member(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *json_from_memory(const Memory *memory)
{
    json_t *clients = json_object();
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        const ClientTraffic *traffic = &memory->traffic[client];
        clients =
            json_with_member(clients, memory_clients[client].name,
                             json_pack("{sI sI}", "read_bytes", (json_int_t)traffic->read_bytes,
                                       "write_bytes", (json_int_t)traffic->write_bytes));
    }
    return json_pack("{sI so}", "total_bytes", (json_int_t)memory_total_bytes(memory), "clients",
                     clients);
}

json_t *json_from_mode(const VideoTiming *mode)
{
    return json_pack("{si si sf}", "width", (int)mode->horizontal.active, "height",
                     (int)mode->vertical.active, "refresh_hz", timing_refresh_hz(mode));
}

json_t *json_from_latency(const StreamStatistics *stream)
{
    const LatencySummary *latency = &stream->latency;
    if (stream->displayed == 0) {
        return json_pack("{sn sn sn}", "mean", "p50", "p99");
    }
    return json_pack("{sf sf sf}", "mean", latency->mean_ms, "p50", latency->p50_ms, "p99",
                     latency->p99_ms);
}

static json_t *json_from_paths(const StreamStatistics *stream)
{
    json_t *paths = json_object();
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        if (stream->displayed_by_mode[mode] > 0) {
            paths = json_with_member(paths, present_mode_info(mode)->path,
                                     json_integer((json_int_t)stream->displayed_by_mode[mode]));
        }
    }
    return paths;
}

static json_t *json_from_stream(const StreamStatistics *stream)
{
    /* clang-format off */
    return json_pack("{ss sI so sI sI sI sf so so ss? sI}",
        "application", stream->info->application,
        "process_id", (json_int_t)stream->info->process_id,
        "swap_chain_address", json_sprintf("0x%016" PRIX64, stream->info->swap_chain_address),
        "presented", (json_int_t)stream->presented,
        "displayed", (json_int_t)stream->displayed,
        "dropped", (json_int_t)stream->dropped,
        "displayed_fps", stream->displayed_fps,
        "latency_ms", json_from_latency(stream),
        "displayed_by_path", json_from_paths(stream),
        "direct_flip_refusal", stream->refusal,
        "late_frames", (json_int_t)stream->late_frames);
    /* clang-format on */
}

static json_t *json_from_head(const Report *report)
{
    const HeadStatistics *head = &report->statistics->head;
    const bool has_pixels = report->machine->fabric.sim.has_pixels;
    /* clang-format off */
    return json_pack("{so sI sI sI so}",
        "mode", json_from_mode(&report->machine->kernel.source.mode),
        "refreshes", (json_int_t)head->refreshes,
        "torn_frames", (json_int_t)head->torn_frames,
        "underruns", (json_int_t)head->underruns,
        "crc32", has_pixels ? json_sprintf("%08x", head->last.running_crc32) : json_null());
    /* clang-format on */
}

static json_t *json_from_counters(const Counters *counters)
{
    json_t *object = json_object();
#define X(name, meaning) \
    object = json_with_member(object, #name, json_integer((json_int_t)counters->name));
    COUNTERS(X)
#undef X
    return object;
}

bool json_write_document(json_t *document, FILE *out, Error *error)
{
    if (!document) {
        return FAIL_NO_MEMORY(error);
    }
    /* A failed write shows when the stream is closed. */
    const bool dumped =
        json_dumpf(document, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0 || ferror(out);
    fputc('\n', out);
    json_decref(document);
    return dumped || FAIL_NO_MEMORY(error);
}

bool report_write_json(const Report *report, FILE *out, Error *error)
{
    const Fabric *fabric = &report->machine->fabric;
    json_t *streams = json_array();
    for (size_t i = 0; i < report->statistics->stream_count; i++) {
        streams = json_with_item(streams, json_from_stream(&report->statistics->streams[i]));
    }
    /* clang-format off */
    json_t *document = json_pack("{si sf sf s[s*] so so s[o] so}",
        "version", JSON_FORMAT_VERSION,
        "simulated_s", from_ps(fabric->sim.now_ps, PS_PER_S),
        "host_s", report->host_s,
        "assumptions", report->assumption,
        "streams", streams,
        "memory", json_from_memory(&fabric->memory),
        "heads", json_from_head(report),
        "counters", json_from_counters(&fabric->sim.counters));
    /* clang-format on */
    return json_write_document(json_with_depth(document, report), out, error);
}
