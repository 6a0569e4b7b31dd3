#include "app/study/point_row.h"

#include <math.h>

#include "app/report/steady.h"

static void join(TextBuffer *out, const char *label, const Notes *notes)
{
    for (size_t i = 0; i < notes->count; i++) {
        text_buffer_print(out, "%s%s: %s", out->length_bytes > 0 ? " | " : "", label,
                          notes->lines[i].text);
    }
}

static json_t *with_text(json_t *row, const char *key, TextBuffer *text)
{
    row = json_with_member(row, key, text->failed ? NULL : json_from_any_text(text_of(text)));
    text_buffer_free(text);
    return row;
}

static json_t *with_words(json_t *row, const RunSummary *summary)
{
    TextBuffer notes = {0};
    TextBuffer message = {0};
    join(&notes, "assumed", &summary->assumptions);
    join(&notes, "caution", &summary->cautions);
    text_buffer_print(&message, "%s", summary->message.text);
    join(&message, "warning", &summary->warnings);
    return with_text(with_text(row, "notes", &notes), "message", &message);
}

static json_t *with_totals(json_t *row, const RunSummary *summary)
{
    const struct {
        const char *key;
        uint64_t count;
    } totals[] = {
        {"presented", summary->presented},     {"displayed", summary->displayed},
        {"dropped", summary->dropped},         {"late", summary->late},
        {"torn_frames", summary->torn_frames}, {"underruns", summary->underruns},
    };
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        row = json_with_member(row, totals[i].key,
                               summary->outcome == RUN_FAILED
                                   ? json_null()
                                   : json_integer((json_int_t)totals[i].count));
    }
    return row;
}

static json_t *with_real(json_t *row, const char *key, const RunSummary *summary, double value)
{
    return json_with_member(row, key,
                            json_real_if(summary->outcome != RUN_FAILED && !isnan(value), value));
}

json_t *row_with_summary(json_t *row, const RunSummary *summary)
{
    static const char *const statuses[] = {
        [RUN_OK] = "ok", [RUN_MISMATCH] = "mismatch", [RUN_FAILED] = "failed"};
    row = json_with_member(row, "status", json_string(statuses[summary->outcome]));
    row = json_with_steady_figures(row, &summary->steady);
    row = json_with_member(row, "application",
                           summary->has_stream ? json_from_any_text(summary->application)
                                               : json_null());
    row = with_totals(with_real(row, "latency_p99_ms", summary, summary->latency_p99_ms), summary);
    row = with_real(row, "fifo_margin_ns", summary, summary->fifo_margin_ns);
    row = with_real(row, "refresh_hz", summary, summary->refresh_hz);
    row = json_with_member(row, "crc32",
                           summary->has_crc32 ? json_sprintf("%08x", summary->crc32) : json_null());
    row = json_with_member(
        row, "machine",
        summary->outcome == RUN_FAILED ? json_null() : json_from_any_text(summary->machine_name));
    return with_words(row, summary);
}

json_t *row_figure_keys(void)
{
    static const char *const words[] = {"status",  "path_taken", "application", "crc32",
                                        "machine", "notes",      "message"};
    json_t *row = row_with_summary(json_object(), &(RunSummary){.outcome = RUN_FAILED});
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        json_object_del(row, words[i]);
    }
    return row;
}
