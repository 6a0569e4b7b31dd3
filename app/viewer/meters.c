/* The memory traffic by client, the power, and the display's FIFO. */
#include <math.h>

#include "app/viewer/view.h"

#define ROW_HEIGHT 17.0F
#define LABEL_WIDTH 82.0F
#define FIFO_HEIGHT 30.0F

static uint32_t client_color(size_t client)
{
    return client == CLIENT_SCANOUT      ? COLOR_GOOD
           : client == CLIENT_COMPOSITOR ? COLOR_COMPOSITOR
           : client == CLIENT_RENDER     ? COLOR_BUSY
                                         : COLOR_QUEUED;
}

/* Three clients always have a row, so that the user can see when one of them falls idle. */
static bool has_row(size_t client, double gb_s)
{
    return client == CLIENT_SCANOUT || client == CLIENT_COMPOSITOR || client == CLIENT_RENDER ||
           gb_s >= 0.005;
}

static void draw_traffic(const Viewer *viewer, Box box)
{
    const Paint *paint = &viewer->paint;
    const Tally recent = history_recent(&viewer->history);
    const VideoTiming mode = viewer_refresh(viewer).timing;
    double rates_gb_s[CLIENT_COUNT];
    double total_gb_s = 0;
    /* The scale holds still until a client moves more than two screens a refresh. */
    double full_gb_s =
        2.1 * 4 * mode.horizontal.active * mode.vertical.active * timing_refresh_hz(&mode) / 1e9;
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        rates_gb_s[client] =
            (double)recent.traffic.client_bytes[client] * 1e3 / (double)MAX(recent.time_ps, 1);
        total_gb_s += rates_gb_s[client];
        full_gb_s = fmax(full_gb_s, rates_gb_s[client]);
    }
    const float x = paint_text(paint, box.x, box.y + 5, TEXT_BODY, COLOR_DIM, "Memory traffic");
    paint_text(paint, x + 10, box.y, TEXT_TITLE, COLOR_TEXT, "%.2f GB/s", total_gb_s);
    float y = box.y + 25;
    for (size_t client = 0; client < CLIENT_COUNT && y + ROW_HEIGHT <= box.y + box.h + 1;
         client++) {
        if (has_row(client, rates_gb_s[client])) {
            const float length =
                (box.w - LABEL_WIDTH - 46) * (float)(rates_gb_s[client] / full_gb_s);
            paint_text(paint, box.x, y, TEXT_BODY, COLOR_TEXT, "%s", memory_clients[client].name);
            paint_fill(paint, (Box){box.x + LABEL_WIDTH, y + 3, length, ROW_HEIGHT - 6},
                       client_color(client));
            paint_text(paint, box.x + LABEL_WIDTH + length + 6, y, TEXT_BODY, COLOR_DIM, "%.2f",
                       rates_gb_s[client]);
            y += ROW_HEIGHT;
        }
    }
}

static void draw_fifo(const Viewer *viewer, Box box)
{
    const Paint *paint = &viewer->paint;
    const History *history = &viewer->history;
    const uint32_t size_bytes = run_setup(viewer->run)->config.settings.display_fifo_bytes;
    const Box chart = {box.x, box.y + ROW_HEIGHT + 1, box.w, FIFO_HEIGHT};
    const float bin_width = chart.w / FIFO_BINS;
    uint32_t least_bytes = size_bytes;
    paint_fill(paint, chart, COLOR_WINDOW);
    if (!history->has_fifo) {
        paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_DIM,
                   "Display FIFO: nothing to watch in the last refresh");
        return;
    }
    for (uint32_t bin = 0; bin < FIFO_BINS; bin++) {
        const float share = fminf((float)history->fifo_bytes[bin] / (float)size_bytes, 1);
        const bool is_stale =
            viewer_shows_beam(viewer) && history->has_level && bin > history->fifo_bin;
        const uint32_t color = share < 0.25F ? COLOR_BAD : is_stale ? 0xff275f48 : 0xff2f7d5b;
        const float height = fmaxf(chart.h * share, 2);
        paint_fill(
            paint,
            (Box){chart.x + (float)bin * bin_width, chart.y + chart.h - height, bin_width, height},
            color);
        least_bytes = MIN(least_bytes, history->fifo_bytes[bin]);
    }
    const bool is_live = viewer_shows_beam(viewer) && history->has_level;
    if (is_live) {
        paint_fill(paint,
                   (Box){chart.x + (float)history->fifo_bin * bin_width, chart.y, 2, chart.h},
                   COLOR_BEAM);
    }
    paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_DIM,
               "Display FIFO, line by line: %s %.1f of %.4g KiB", is_live ? "now" : "least",
               (is_live ? history->level_bytes : least_bytes) / 1024.0, size_bytes / 1024.0);
}

static void draw_power(const Viewer *viewer, Box box)
{
    const Paint *paint = &viewer->paint;
    const Power power = history_recent_power(&viewer->history);
    float x = paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_DIM, "Power ");
    x = paint_text(paint, x, box.y, TEXT_BODY, COLOR_TEXT, "%.3g W", power.total_mw / 1000);
    if (!isnan(power.battery_minutes)) {
        x = paint_text(paint, x, box.y, TEXT_BODY, COLOR_TEXT, ", %.0f min", power.battery_minutes);
    }
    paint_text(paint, x, box.y, TEXT_BODY, COLOR_DIM, "; DRAM %.0f mW, %.0f%% awake",
               power.mw[POWER_DRAM], power.dram_state_pct[DRAM_AWAKE]);
}

void draw_meters(const Viewer *viewer, Box box)
{
    const float fifo_height = ROW_HEIGHT + FIFO_HEIGHT + 3;
    draw_traffic(viewer, (Box){box.x, box.y, box.w, box.h - fifo_height - ROW_HEIGHT - 4});
    draw_power(viewer, (Box){box.x, box.y + box.h - fifo_height - ROW_HEIGHT, box.w, ROW_HEIGHT});
    draw_fifo(viewer, (Box){box.x, box.y + box.h - fifo_height, box.w, fifo_height});
}
