#include "app/study/bench_figures.h"

#include <math.h>

#include "app/report/json.h"

/* The expected traffic, in screens for each frame and screens for each refresh. */
typedef struct ClosedForm {
    double each_frame, each_refresh;
} ClosedForm;

static ClosedForm closed_form(const Workload *workload, const json_t *row, const Settings *settings,
                              bool self_refreshes)
{
    const double size = workload->frame_screens;
    const double damage = workload->damage > 0 ? workload->damage : 1;
    const bool is_copied = row_is(row, "path_taken", "copy");
    const bool is_composed = is_copied || row_is(row, "path_taken", "composed");
    const double scanned = is_composed ? 1 : size;
    const double references =
        workload->is_decoded ? NV12_SCREENS * decoder_reference_eighths(settings) / 8 : 0;
    const double moved = size * damage + references + workload->other_screens +
                         (is_composed ? (size + 1) * damage : 0) + (is_copied ? 2 * damage : 0);
    return (ClosedForm){workload->is_still ? 0 : moved + (self_refreshes ? scanned : 0),
                        self_refreshes ? 0 : scanned};
}

static json_t *json_from_form(ClosedForm form)
{
    char text[48] = "";
    if (form.each_frame > 0) {
        text_append(text, sizeof text, form.each_frame == 1 ? "f" : "%gf", form.each_frame);
    }
    if (form.each_refresh > 0) {
        text_append(text, sizeof text, "%s", *text ? " + " : "");
        text_append(text, sizeof text, form.each_refresh == 1 ? "R" : "%gR", form.each_refresh);
    }
    return json_string(*text ? text : "0");
}

/* Either end of the measured time may cut off a frame. */
static bool shows_about(const json_t *row, double fps)
{
    return !(fabs(row_number(row, "displayed_fps") - fps) >
             fmax(1.5 / row_number(row, "measured_s"), fps / 100));
}

static double wanted_fps(const json_t *row)
{
    const double fps = row_number(row, "fps");
    return isnan(fps) ? fps : fmin(fps, row_number(row, "refresh_hz"));
}

static const char *pace_of(const json_t *row, const json_t *baseline)
{
    if (row_number(row, "displayed_fps") < wanted_fps(row) && !shows_about(row, wanted_fps(row))) {
        return "behind";
    }
    return shows_about(row, row_number(baseline, "displayed_fps")) ? "" : "unequal";
}

static json_t *with_closed_form(json_t *row, const BenchResults *results, const BenchPoint *point)
{
    const Options *options = results->study.options;
    const Workload *workload = point->workload;
    const ClosedForm form =
        closed_form(workload, row, &options->config.settings,
                    point->route->self_refresh || options->config.settings.display_self_refresh);
    const Size size = results->sizes[point->mode];
    const double fps =
        row_is(row, "pace", "behind") ? row_number(row, "displayed_fps") : fmax(wanted_fps(row), 0);
    const double gb_s = 4e-9 * size.width * size.height *
                        (form.each_frame * fps + form.each_refresh * row_number(row, "refresh_hz"));
    /* Under variable refresh the rate is a result, and not a given. */
    const bool has_form = workload->frame_screens > 0 && !isnan(gb_s) && !point->squeeze &&
                          options->config.settings.driver_compression == 1 &&
                          !run_desc_gives_vrr(&options->run) &&
                          (workload->is_still || !row_is(row, "path_taken", ""));
    row = json_with_member(row, "closed_form", has_form ? json_from_form(form) : json_string(""));
    return json_with_member(row, "closed_form_gb_s", json_real_if(has_form, gb_s));
}

static double saving_pct(const json_t *row, const json_t *baseline, const char *key)
{
    return 100 * (1 - row_number(row, key) / row_number(baseline, key));
}

static const char *claim_verdict(const BenchPoint *point, const json_t *row, const json_t *baseline)
{
    const double saved_pct = round(saving_pct(row, baseline, "gb_s"));
    if (point->route->path != PATH_DIRECT || point->squeeze || !isfinite(saved_pct) ||
        row_is(row, "path_taken", "")) {
        return "";
    }
    if (row_is(row, "path_taken", "composed")) {
        return "refused";
    }
    if (!shows_about(row, row_number(baseline, "displayed_fps"))) {
        return "unequal";
    }
    return saved_pct < CLAIM_MIN_PCT ? "less" : saved_pct > CLAIM_MAX_PCT ? "more" : "holds";
}

/* Less than a hundredth of the device's power is not worth the name. */
static json_t *with_savings(json_t *row, const json_t *baseline)
{
    static const struct {
        const char *key, *of;
        double sign;
    } savings[] = {{"saved_gb_s", "gb_s", 1},
                   {"saved_dram_mw", "dram_mw", 1},
                   {"saved_mw", "total_mw", 1},
                   {"gained_minutes", "battery_minutes", -1}};
    for (size_t i = 0; i < COUNT_OF(savings); i++) {
        const double saved = savings[i].sign *
                             (row_number(baseline, savings[i].of) - row_number(row, savings[i].of));
        row = json_with_member(row, savings[i].key, json_real_if(isfinite(saved), saved));
    }
    const double saved_pct = saving_pct(row, baseline, "total_mw");
    const char *pays = row == baseline || !isfinite(saved_pct) ? ""
                       : !row_is(row, "pace", "")              ? "unequal"
                       : saved_pct >= 1                        ? "yes"
                       : saved_pct > 0.05                      ? "barely"
                                                               : "no";
    return json_with_member(row, "pays", json_string(pays));
}

json_t *row_with_figures(json_t *row, const BenchResults *results, const BenchPoint *point,
                         const json_t *baseline)
{
    const double saved_pct = saving_pct(row, baseline, "gb_s");
    const double energy_pct = saving_pct(row, baseline, "dram_mw");
    row = json_with_member(row, "pace", json_string(pace_of(row, baseline)));
    row = with_closed_form(row, results, point);
    row = json_with_member(row, "saving_pct", json_real_if(isfinite(saved_pct), saved_pct));
    row =
        json_with_member(row, "energy_saving_pct", json_real_if(isfinite(energy_pct), energy_pct));
    row = json_with_member(row, "compression",
                           json_string(point->squeeze ? point->squeeze->name : ""));
    row = with_savings(row, baseline);
    return json_with_member(row, "claim", json_string(claim_verdict(point, row, baseline)));
}
