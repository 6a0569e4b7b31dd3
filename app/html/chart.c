#include "app/html/chart.h"

#include <math.h>

#define WIDTH 960.0
#define PLOT_HEIGHT 190.0
#define PLOT_LEFT 56.0
#define PLOT_TOP 10.0
#define BARS_LEFT 270.0
#define BARS_WIDTH 520.0
#define BAR_PITCH 19.0

/* An axis that runs from 0 in round steps. */
typedef struct Scale {
    double most, step;
} Scale;

static Scale scale_for(double most)
{
    const double rough = (most > 0 ? most : 1) / 5;
    const double decade = pow(10, floor(log10(rough)));
    const double step = decade * (rough <= decade       ? 1
                                  : rough <= 2 * decade ? 2
                                  : rough <= 5 * decade ? 5
                                                        : 10);
    return (Scale){step * ceil(5 * rough / step - 1e-9), step};
}

static int tick_count(Scale scale)
{
    return (int)lround(scale.most / scale.step) + 1;
}

static void begin_figure(FILE *out, const char *title, const char *const *names, size_t count,
                         uint32_t shown, double height)
{
    fputs("<figure>", out);
    page_element(out, "figcaption", "%s", title);
    fputs("<div class=\"key\">", out);
    for (size_t i = 0; names && i < count; i++) {
        if (shown >> i & 1) {
            fprintf(out, "<span><i class=\"c%zu\"></i>", i);
            page_text(out, names[i]);
            fputs("</span> ", out);
        }
    }
    fprintf(out, "</div>\n<svg viewBox=\"0 0 %.0f %.0f\" role=\"img\" aria-label=\"", WIDTH,
            height);
    page_text(out, title);
    fputs("\">\n", out);
}

static void write_label(FILE *out, double x, double y, const char *anchor, bool is_dim,
                        const char *text)
{
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\"%s>", x, y + 4, anchor,
            is_dim ? " class=\"dim\"" : "");
    page_text(out, text);
    fputs("</text>\n", out);
}

static void write_number(FILE *out, double x, double y, const char *anchor, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%g", number);
    write_label(out, x, y, anchor, true, text);
}

static void write_rule(FILE *out, const char *style, double x, double y, double width,
                       double height)
{
    fprintf(out, "<path class=\"%s\" d=\"M%.1f %.1fl%.1f %.1f\"/>\n", style, x, y, width, height);
}

static double x_at(const LineChart *chart, double point)
{
    return PLOT_LEFT + (WIDTH - PLOT_LEFT - 20) * (point + 0.5) / (double)chart->point_count;
}

static double y_at(Scale scale, double value)
{
    return PLOT_TOP + PLOT_HEIGHT * (1 - value / scale.most);
}

static void write_axes(FILE *out, const LineChart *chart, Scale scale)
{
    const double below = PLOT_TOP + PLOT_HEIGHT + 12;
    for (int i = 0; i < tick_count(scale); i++) {
        write_rule(out, "grid", PLOT_LEFT, y_at(scale, i * scale.step), WIDTH - PLOT_LEFT - 20, 0);
        write_number(out, PLOT_LEFT - 6, y_at(scale, i * scale.step), "end", i * scale.step);
    }
    for (size_t i = 0; i < chart->point_count; i += divide_round_up(chart->point_count, 12)) {
        write_label(out, x_at(chart, (double)i), below, "middle", true, chart->categories[i]);
    }
    write_label(out, (WIDTH + PLOT_LEFT) / 2, below + 16, "middle", true, chart->x_name);
}

static void write_line(FILE *out, const LineChart *chart, Scale scale, size_t series)
{
    const double *values = chart->values[series];
    fprintf(out, "<g class=\"c%zu\"><path class=\"line\" d=\"", series);
    for (size_t i = 0; i < chart->point_count; i++) {
        if (!isnan(values[i])) {
            fprintf(out, "%c%.1f %.1f", i > 0 && !isnan(values[i - 1]) ? 'L' : 'M',
                    x_at(chart, (double)i), y_at(scale, values[i]));
        }
    }
    fputs("\"/>", out);
    for (size_t i = 0; i < chart->point_count; i++) {
        const double value = values[i];
        if (!isnan(value)) {
            fprintf(out,
                    "<circle class=\"area\" r=\"3.5\" cx=\"%.1f\" "
                    "cy=\"%.1f\"><title>%g</title></circle>",
                    x_at(chart, (double)i), y_at(scale, value), value);
        }
    }
    fputs("</g>\n", out);
}

void chart_lines(FILE *out, const LineChart *chart)
{
    double most = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        for (size_t i = 0; i < chart->point_count; i++) {
            most = fmax(most, chart->values[series][i]);
        }
    }
    begin_figure(out, chart->title, chart->names, chart->series_count, UINT32_MAX,
                 PLOT_TOP + PLOT_HEIGHT + 38);
    write_axes(out, chart, scale_for(most));
    for (size_t series = chart->series_count; series-- > 0;) {
        write_line(out, chart, scale_for(most), series);
    }
    fputs("</svg></figure>\n", out);
}

static double length_of(const BarChart *chart, const Bar *bar)
{
    double sum = 0;
    for (size_t part = 0; part < chart->part_count; part++) {
        sum += fmax(bar->parts[part], 0);
    }
    return sum;
}

static void write_bar(FILE *out, const BarChart *chart, const Bar *bar, double zoom, double y)
{
    double x = BARS_LEFT;
    write_label(out, BARS_LEFT - 8, y, "end", false, bar->label);
    for (size_t part = 0; part < chart->part_count; part++) {
        const double width = fmax(bar->parts[part], 0) * zoom;
        if (width >= 0.05) {
            fprintf(out,
                    "<rect class=\"area c%zu\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" "
                    "height=\"14\"><title>%.4g</title></rect>",
                    part, x, y - 7, width, bar->parts[part]);
        }
        x += width;
    }
    if (bar->mark > 0) {
        write_rule(out, "mark", BARS_LEFT + bar->mark * zoom, y - 8, 0, 16);
    }
    write_label(out, fmax(x, BARS_LEFT + bar->mark * zoom) + 7, y, "start", true, bar->note);
}

void chart_bars(FILE *out, const BarChart *chart)
{
    double most = chart->band_to;
    double height = 0;
    uint32_t shown = 0;
    for (size_t i = 0; i < chart->bar_count; i++) {
        const Bar *bar = &chart->bars[i];
        most = fmax(most, fmax(length_of(chart, bar), bar->mark));
        height += BAR_PITCH * (bar->starts_group && i > 0 ? 1.5 : 1);
        for (size_t part = 0; part < chart->part_count; part++) {
            shown |= (uint32_t)(bar->parts[part] > length_of(chart, bar) / 200) << part;
        }
    }
    const Scale scale = scale_for(most);
    const double zoom = BARS_WIDTH / scale.most;
    begin_figure(out, chart->title, chart->names, chart->part_count, shown, height + 24);
    fprintf(out, "<rect class=\"band\" x=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
            BARS_LEFT + chart->band_from * zoom, (chart->band_to - chart->band_from) * zoom,
            height);
    for (int i = 0; i < tick_count(scale); i++) {
        write_rule(out, "grid", BARS_LEFT + i * scale.step * zoom, 0, 0, height);
        write_number(out, BARS_LEFT + i * scale.step * zoom, height + 12, "middle", i * scale.step);
    }
    double y = -BAR_PITCH / 2;
    for (size_t i = 0; i < chart->bar_count; i++) {
        y += BAR_PITCH * (chart->bars[i].starts_group && i > 0 ? 1.5 : 1);
        write_bar(out, chart, &chart->bars[i], zoom, y);
    }
    fputs("</svg></figure>\n", out);
}
