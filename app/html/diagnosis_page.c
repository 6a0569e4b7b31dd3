#include "app/html/diagnosis_page.h"

#include <inttypes.h>
#include <math.h>

#include "analysis/limit.h"
#include "analysis/score.h"
#include "app/html/page.h"
#include "app/report/diagnosis.h"
#include "app/report/replay_report.h"
#include "sim/util/text.h"

/* A hitch's link shows this many ordinary frames on each side of it. */
#define FRAMES_BESIDE_HITCH 12

/* The gravest reason not to take the figures as they are, or NULL. */
static const char *doubt_about(const RunResult *result, size_t index)
{
    const ReplayResult *replay = &result->replay;
    const Forecast *forecast = replay->forecasts ? &replay->forecasts[index] : NULL;
    const Score score = replay_is_scored(replay) ? score_stream(&replay->log, index) : (Score){0};
    if (score.frames >= FEWEST_FRAMES_TO_JUDGE && !score_fits(&score)) {
        return "This stream does not fit the model: do not rely on its figures.";
    }
    if (forecast && isfinite(forecast->rate_error_pct) && !forecast->reproduces_recording) {
        return "The closed loop does not reproduce the recording: do not rely on the prediction.";
    }
    if (forecast && replay->changes_settings && !forecast->holds) {
        return "The capture cannot decide this what-if. The figures and charts are one plausible "
               "case, so go by the range.";
    }
    return result->streams[index].behind_record > 0
               ? "This machine could not keep up: some frames finished later than recorded."
               : NULL;
}

static void write_figure(FILE *out, const char *name, double value, int decimals, const char *unit)
{
    if (!isnan(value)) {
        fprintf(out, "<div><b>%.*f%s</b>%s</div>\n", decimals, value, unit, name);
    }
}

static void write_range(FILE *out, const char *name, FigureRange range, const char *unit)
{
    if (isfinite(range.low) && isfinite(range.high)) {
        fprintf(out, "<div><b>%.1f to %.1f%s</b>%s</div>\n", range.low, range.high, unit, name);
    }
}

/* The range comes before the single prediction, which may be no more than one case in it. */
static void write_what_if(FILE *out, const ReplayResult *replay, size_t index)
{
    if (replay->forecasts) {
        fputs("<div class=\"figures\">", out);
        write_range(out, "range of the presented rate", replay->forecasts[index].presented_fps,
                    " fps");
        write_range(out, "range of the latency", replay->forecasts[index].latency_ms, " ms");
        fputs("</div>\n", out);
    }
    page_element(out, "p", "The prediction for the settings that were asked for:");
}

static void write_figures(FILE *out, const RunResult *result, size_t index)
{
    const StreamStatistics *stream = &result->streams[index];
    fputs("<p class=\"lead\">", out);
    page_text(out, stream_limit(stream, result_period_ps(result, index)).sentence);
    fputs("</p>\n<div class=\"figures\">", out);
    write_figure(out, "displayed", stream->displayed_fps, 1, " fps");
    write_figure(out, "1% low", stream->smoothness.low_1pct_fps, 1, " fps");
    write_figure(out, "unevenness", stream->smoothness.unevenness_ms, 2, " ms");
    write_figure(out, "mean latency", stream->latency.mean_ms, 2, " ms");
    write_figure(out, "p99 latency", stream->latency.p99_ms, 2, " ms");
    write_figure(out, "late", (double)stream->late, 0, "");
    write_figure(out, "dropped", (double)stream->dropped, 0, "");
    write_figure(out, "generated", stream->generated > 0 ? (double)stream->generated : NAN, 0, "");
    fputs("</div>\n", out);
    if (diagnosis_has_cadence(result, index)) {
        fputs("<p>Cadence: ", out);
        print_cadence(out, &stream->cadence[stream->info->output]);
        fputs("</p>\n", out);
    }
}

bool diagnosis_write_html(FILE *out, const RunResult *result, size_t index)
{
    const StreamInfo *info = result->streams[index].info;
    const char *doubt = doubt_about(result, index);
    page_element(out, "h2", "%.200s, process %u, swap chain 0x%" PRIx64,
                 *info->application ? info->application : "(no name)", info->process_id,
                 info->swap_chain_address);
    if (doubt) {
        fprintf(out, "<p class=\"doubt\">%s</p>\n", doubt);
    }
    if (result->replay.changes_settings) {
        write_what_if(out, &result->replay, index);
    }
    if (result->streams[index].displayed > 0) {
        write_figures(out, result, index);
    } else {
        page_element(out, "p", "No frame was displayed.");
    }
    Printout fit;
    if (printout_open(&fit)) {
        print_replayed_stream(fit.stream, &result->replay, index);
    }
    return printout_close(&fit, out, NULL, 0);
}

static void write_notes(FILE *out, const RunResult *result, const char *opening, const Error *notes,
                        size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Error note = notes[i];
        text_remove_folders(note.text, result->input_name);
        text_remove_folders(note.text, result->machine_name);
        fputs(opening, out);
        page_text(out, note.text);
        fputs("</p>\n", out);
    }
}

bool diagnosis_write_notes(FILE *out, const Report *report)
{
    static const char caution[] = "<p class=\"doubt\">Caution: ";
    const RunResult *result = report->result;
    write_notes(out, result, caution, result->cautions.lines, result->cautions.count);
    if (result->replay.fitted) {
        const Capture *capture = result->replay.fitted->capture;
        write_notes(out, result, caution, capture->warnings, capture->warning_count);
    }
    write_notes(out, result, "<p class=\"note\">Assumed: ", result->assumptions.lines,
                result->assumptions.count);
    Printout advice;
    if (printout_open(&advice)) {
        print_advice(advice.stream, report);
    }
    return printout_close(&advice, out, NULL, 0);
}

static void write_hitch(FILE *out, const RunResult *result, const Hitch *hitch, double margin_s)
{
    const double time_s = hitch_time_s(result, hitch);
    fprintf(out, "<tr><td><a href=\"#zoom=%.4f-%.4f\">%.1f ms at %.3f s</a></td>",
            time_s - from_ps(hitch->interval_ps, PS_PER_S) - margin_s, time_s + margin_s,
            from_ps(hitch->interval_ps, PS_PER_MS), time_s);
    page_element(out, "td", "%s", frame_causes[hitch->cause].words);
    fprintf(out,
            "<td class=\"n\">%" PRIu64 "</td><td class=\"n\">%.1f</td><td class=\"n\">%.1f</td>"
            "<td class=\"n\">%.1f</td></tr>\n",
            hitch->number, from_ps(hitch->cpu_ps, PS_PER_MS), from_ps(hitch->gpu_ps, PS_PER_MS),
            from_ps(hitch->in_present_ps, PS_PER_MS));
}

void diagnosis_write_hitches(FILE *out, const RunResult *result, size_t index)
{
    const StreamStatistics *stream = &result->streams[index];
    const size_t count = diagnosis_hitch_count(result, index);
    if (count == 0) {
        return;
    }
    fputs("<div class=\"wide\"><table><tr><th>Worst hitches: click to zoom</th><th>cause</th>"
          "<th class=\"n\">frame</th><th class=\"n\">CPU ms</th><th class=\"n\">GPU ms</th>"
          "<th class=\"n\">ms in Present</th></tr>\n",
          out);
    const double frame_s =
        from_ps(stream->last_displayed_ps - stream->first_displayed_ps, PS_PER_S) /
        (double)stream->displayed;
    for (size_t i = 0; i < count; i++) {
        write_hitch(out, result, &stream->hitches[i], FRAMES_BESIDE_HITCH * frame_s);
    }
    fputs("</table></div>\n", out);
}
