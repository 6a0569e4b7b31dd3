#include "app/report/json.h"
#include "app/report/launch_report.h"

#include <stdlib.h>
#include <string.h>

#include "app/report/depth.h"
#include "app/report/diagnosis.h"
#include "app/report/head_report.h"
#include "app/report/memory_report.h"
#include "app/report/power_report.h"
#include "app/report/replay_report.h"
#include "app/report/steady.h"
#include "app/report/stream_report.h"
#include "app/report/verdict.h"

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

json_t *json_from_any_text(const char *text)
{
    json_t *string = json_string(text);
    char *plain = string ? NULL : strdup(text);
    for (char *next = plain; next && *next; next++) {
        *next = (char)(*next & 0x80 ? '?' : *next);
    }
    string = plain ? json_string(plain) : string;
    free(plain);
    return string;
}

json_t *json_from_mode(const VideoTiming *mode)
{
    return json_pack("{si si sf}", "width", (int)mode->horizontal.active, "height",
                     (int)mode->vertical.active, "refresh_hz", timing_refresh_hz(mode));
}

json_t *json_from_notes(const Notes *notes)
{
    json_t *array = json_array();
    for (size_t i = 0; i < notes->count; i++) {
        array = json_with_item(array, json_from_any_text(notes->lines[i].text));
    }
    return array;
}

json_t *json_with_interruption(json_t *document, bool is_interrupted)
{
    return is_interrupted ? json_with_member(document, "interrupted", json_true()) : document;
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
        json_dumpf(document, out, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12)) ==
            0 ||
        ferror(out);
    fputc('\n', out);
    json_decref(document);
    return dumped || FAIL_NO_MEMORY(error);
}

static json_t *json_with_more_cards(json_t *document, const RunResult *result)
{
    if (result->card_count == 1) {
        return document;
    }
    json_t *cards = json_array();
    for (uint32_t i = 1; i < result->card_count; i++) {
        const CardResult *card = &result->cards[i];
        /* clang-format off */
        cards = json_with_item(cards, json_pack("{si so so so}",
            "card", (int)i,
            "memory", json_from_memory(result, card),
            "engines", json_from_engines(result, card),
            "counters", json_from_counters(&card->counters)));
        /* clang-format on */
    }
    return json_with_member(document, "more_cards", cards);
}

bool report_write_json(const Report *report, FILE *out, Error *error)
{
    const RunResult *result = report->result;
    const CardResult *card = &result->cards[0];
    json_t *streams = json_array();
    for (size_t i = 0; i < result->stream_count; i++) {
        json_t *stream = json_from_stream(&result->streams[i], result_period_ps(result, i));
        stream = json_with_diagnosis(stream, result, i);
        streams = json_with_item(streams, json_with_replayed_stream(stream, &result->replay, i));
    }
    /* clang-format off */
    json_t *document = json_pack("{si so sf sf so so so so so so so}",
        "version", JSON_FORMAT_VERSION,
        "machine", json_from_any_text(result->machine_name),
        "simulated_s", from_ps(result->simulated_ps, PS_PER_S),
        "host_s", report->host_s,
        "assumptions", json_from_notes(&result->assumptions),
        "warnings", json_from_notes(&result->warnings),
        "streams", streams,
        "memory", json_from_memory(result, card),
        "heads", json_from_heads(result),
        "engines", json_from_engines(result, card),
        "counters", json_from_counters(&card->counters));
    /* clang-format on */
    document = json_with_replay(json_with_more_cards(document, result), report);
    document =
        json_with_member(document, "power", json_with_power(json_object(), &result->power, true));
    document = json_with_verdict(json_with_launch(document, report), &result->verdict);
    if (result->steady.measured_s > 0) {
        document = json_with_member(document, "steady",
                                    json_with_steady_figures(json_object(), &result->steady));
    }
    document = json_with_interruption(json_with_depth(document, result), result->is_interrupted);
    return json_write_document(document, out, error);
}
