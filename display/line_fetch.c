#include "display/line_fetch.h"

#define BLACK UINT32_C(0xff000000)

static uint32_t screen_width(const LineFetch *fetch)
{
    return fetch->raster->timing.horizontal.active;
}

static uint32_t screen_height(const LineFetch *fetch)
{
    return fetch->raster->timing.vertical.active;
}

/* When the beam has drained enough for the next `pixels` to fit. */
static uint64_t room_ps(const LineFetch *fetch, uint32_t fifo_pixels, uint32_t pixels)
{
    const uint32_t width = screen_width(fetch);
    const uint32_t fetched = fetch->y * width + fetch->x + pixels;
    if (fetched <= fifo_pixels) {
        return raster_prefetch_ps(fetch->raster);
    }
    const uint32_t last_drained = fetched - fifo_pixels - 1;
    return raster_pixel_ps(fetch->raster, last_drained % width + 1, last_drained / width);
}

static void request_next_run(LineFetch *fetch)
{
    const SurfaceView *view = &fetch->view;
    if (!view->pixels || fetch->y == screen_height(fetch)) {
        return;
    }
    const Memory *memory = fetch->port.memory;
    const uint32_t fifo_bytes = memory->sim->settings.display_fifo_bytes;
    const uint64_t address =
        view_row_address(view, fetch->y) + (uint64_t)fetch->x * view->pixel_bytes;
    const uint32_t line_left_bytes = (view->width - fetch->x) * view->pixel_bytes;
    const uint32_t longest_bytes = MAX(fifo_bytes / 4, DRAM_BURST_BYTES);
    const uint32_t bytes = memory_run_bytes(memory, address, MIN(line_left_bytes, longest_bytes));
    const uint64_t ready_ps =
        room_ps(fetch, fifo_bytes / view->pixel_bytes, bytes / view->pixel_bytes);
    port_request(&fetch->port,
                 (MemoryRun){.address = address, .ready_ps = ready_ps, .bytes = bytes});
}

static void note_underrun(LineFetch *fetch, uint64_t now_ps)
{
    if (!fetch->underrun) {
        fetch->underrun = true;
        fetch->hooks.first_underrun(fetch->hooks.context, now_ps);
    }
}

static void deliver(LineFetch *fetch, uint32_t pixels, const RunTiming *timing)
{
    if (timing->first_data_ps > raster_pixel_ps(fetch->raster, fetch->x, fetch->y) ||
        timing->done_ps > raster_pixel_ps(fetch->raster, fetch->x + pixels, fetch->y)) {
        note_underrun(fetch, timing->grant_ps);
        monitor_put_color(fetch->monitor, UNDERRUN_COLOR, pixels);
    } else {
        const size_t offset_bytes = (size_t)fetch->x * fetch->view.pixel_bytes;
        monitor_put_pixels(fetch->monitor, &fetch->converter,
                           view_row(&fetch->view, fetch->y) + offset_bytes, pixels);
    }
}

static void run_served(MemoryPort *port, const RunTiming *timing)
{
    LineFetch *fetch = CONTAINER_OF(port, LineFetch, port);
    const uint32_t pixels = port->run.bytes / fetch->view.pixel_bytes;
    /* A write between two runs of one refresh puts old and new pixels on the screen together. */
    fetch->torn |= fetch->watch.written && line_fetch_in_progress(fetch);
    fetch->watch.written = false;
    deliver(fetch, pixels, timing);
    fetch->x += pixels;
    if (fetch->x == screen_width(fetch)) {
        fetch->x = 0;
        if (++fetch->y < screen_height(fetch)) {
            fetch->hooks.before_line(fetch->hooks.context, timing->grant_ps);
        }
    }
    request_next_run(fetch);
}

void line_fetch_init(LineFetch *fetch, Memory *memory, const Raster *raster, Monitor *monitor,
                     FetchHooks hooks)
{
    *fetch = (LineFetch){.raster = raster, .monitor = monitor, .hooks = hooks};
    memory_add_port(memory, &fetch->port, CLIENT_SCANOUT, run_served);
    memory_add_watch(memory, &fetch->watch);
}

void line_fetch_set_surface(LineFetch *fetch, const SurfaceView *view)
{
    fetch->torn |= line_fetch_in_progress(fetch) && view->address != fetch->view.address;
    fetch->view = *view;
    if (view->pixels) {
        scanout_converter_set_format(&fetch->converter, view->format,
                                     fetch->port.memory->sim->settings.host_simd);
    }
    fetch->watch.begin = view->address;
    fetch->watch.end = view->pixels ? view_end_address(view) : view->address;
}

void line_fetch_begin_refresh(LineFetch *fetch)
{
    port_cancel(&fetch->port);
    fetch->x = fetch->y = 0;
    fetch->torn = fetch->underrun = false;
    request_next_run(fetch);
}

void line_fetch_end_refresh(LineFetch *fetch)
{
    const size_t missing =
        (size_t)(screen_height(fetch) - fetch->y) * screen_width(fetch) - fetch->x;
    if (missing > 0 && fetch->view.pixels) {
        note_underrun(fetch, fetch->port.memory->sim->now_ps);
    }
    monitor_put_color(fetch->monitor, fetch->view.pixels ? UNDERRUN_COLOR : BLACK, missing);
    port_cancel(&fetch->port);
    fetch->x = 0;
    fetch->y = screen_height(fetch);
}

bool line_fetch_in_progress(const LineFetch *fetch)
{
    return (fetch->x > 0 || fetch->y > 0) && fetch->y < screen_height(fetch);
}
