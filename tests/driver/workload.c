#include "tests/driver/workload.h"

#include <stdlib.h>
#include <string.h>

#include "driver/runtime/blt.h"
#include "driver/runtime/gdi.h"
#include "driver/runtime/lock.h"

enum {
    CLIENTS = 3,
    VIDEO_SURFACES = 14,
    SURFACES = VIDEO_SURFACES + 8, /* the rest are CPU-visible */
    MIN_SIDE = 200,
    MAX_SIDE = 256,
    MAX_PIXELS = SCREEN_WIDTH * MAX_SIDE,
    MAX_DRAWN_SIDE = 40,
    BURSTS = 70,
    CARD_SIDE = 16,
};

typedef struct Picture {
    Allocation *surface;
    uint32_t width, height;
    uint32_t model[MAX_SIDE * MAX_SIDE];
} Picture;

typedef struct Client {
    Device *device, *copy_queue;
    Gdi *gdi;
    Allocation *card;
    Picture pictures[SURFACES];
} Client;

typedef struct Workload {
    Rig *rig;
    Random random;
    App *app; /* the first client's */
    Client clients[CLIENTS];
    WorkloadResult result;
    uint32_t scratch[MAX_PIXELS];
} Workload;

typedef struct Stroke {
    Picture *target, *source;
    Rect rect;
    Point origin;
    uint32_t color;
    uint8_t rop3;
    bool blends;
} Stroke;

static uint32_t below(Workload *load, uint32_t limit)
{
    return random_below(&load->random, limit);
}

static bool call(Workload *load, Status status)
{
    load->result.failed_calls += status < STATUS_SUCCESS;
    return status >= STATUS_SUCCESS;
}

static uint32_t ternary(uint8_t rop3, uint32_t pattern, uint32_t source, uint32_t target)
{
    uint32_t result = 0;
    for (unsigned term = 0; term < 8; term++) {
        if (rop3 >> term & 1) {
            result |= (term & 4 ? pattern : ~pattern) & (term & 2 ? source : ~source) &
                      (term & 1 ? target : ~target);
        }
    }
    return result;
}

static uint32_t over(uint32_t source, uint32_t target)
{
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const uint32_t kept = ((target >> shift & 255) * (255 - (source >> 24)) + 127) / 255;
        result |= MIN((source >> shift & 255) + kept, 255) << shift;
    }
    return result;
}

static void model_stroke(const Stroke *stroke, Rect part)
{
    for (int32_t y = part.top; y < part.bottom; y++) {
        uint32_t *to = stroke->target->model + (size_t)y * stroke->target->width;
        const uint32_t *from =
            stroke->source->model +
            (size_t)(stroke->origin.y + y - stroke->rect.top) * stroke->source->width;
        for (int32_t x = part.left; x < part.right; x++) {
            const uint32_t source = from[stroke->origin.x + x - stroke->rect.left];
            to[x] = stroke->blends ? over(source, to[x])
                                   : ternary(stroke->rop3, stroke->color, source, to[x]);
        }
    }
}

/* Most lie near one corner, so that they build on one another and their order shows. */
static Point random_place(Workload *load)
{
    const uint32_t reach = below(load, 4) ? MAX_DRAWN_SIDE / 2 : MIN_SIDE - MAX_DRAWN_SIDE;
    const int32_t x = (int32_t)below(load, reach);
    return (Point){x, (int32_t)below(load, reach)};
}

static Stroke random_stroke(Workload *load, Client *client, uint32_t among)
{
    const uint32_t target = below(load, among);
    const uint32_t source = (target + 1 + below(load, among - 1)) % among;
    const Point corner = random_place(load);
    const uint32_t width = 1 + below(load, MAX_DRAWN_SIDE);
    Stroke stroke = {&client->pictures[target], &client->pictures[source], .rop3 = 0xcc};
    stroke.rect = rect_at(corner.x, corner.y, width, 1 + below(load, MAX_DRAWN_SIDE));
    stroke.origin = random_place(load);
    stroke.color = (uint32_t)random_next(&load->random);
    return stroke;
}

static Status record_stroke(Workload *load, Device *device, Stroke *s)
{
    Allocation *target = s->target->surface;
    Allocation *source = s->source->surface;
    switch (below(load, 4)) {
    case 0:
        s->rop3 = 0xf0;
        return device_fill(device, target, s->rect, s->color);
    case 1:
        return device_copy(device, target, s->rect, source, s->origin);
    case 2:
        s->blends = true;
        return device_blend(device, target, s->rect, source, s->origin);
    default:
        s->rop3 = (uint8_t)below(load, 256);
        return device_rop(device, target, s->rect, source, s->origin, s->color, s->rop3);
    }
}

static void draw(Workload *load, Client *client)
{
    for (uint32_t left = 1 + below(load, 16); left > 0; left--) {
        Stroke stroke = random_stroke(load, client, SURFACES);
        call(load, record_stroke(load, client->device, &stroke));
        model_stroke(&stroke, stroke.rect);
    }
}

/* Calls repeat their shape and colour on other surfaces, so that state and fragments are reused. */
static void draw_with_gdi(Workload *load, Client *client)
{
    const Stroke shape = random_stroke(load, client, VIDEO_SURFACES);
    Rect clip[8];
    for (size_t i = 0; i < COUNT_OF(clip); i++) {
        clip[i] = rect_at(shape.rect.left + 5 * (int32_t)i, shape.rect.top, 4, MAX_DRAWN_SIDE);
    }
    call(load, device_flush(client->device));
    for (uint32_t left = 1 + below(load, 12); left > 0; left--) {
        const Stroke other = random_stroke(load, client, VIDEO_SURFACES);
        const bool fills = below(load, 2);
        const Stroke s = {other.target, other.source, shape.rect,
                          shape.origin, shape.color,  .rop3 = fills ? 0x5a : 0x66};
        const GdiArea to = {s.target->surface, s.rect};
        const GdiArea from = {s.source->surface, rect_at(s.origin.x, s.origin.y, rect_width(s.rect),
                                                         rect_height(s.rect))};
        call(load,
             gdi_draw(client->gdi,
                      fills ? gdi_color_fill(to, s.color, s.rop3) : gdi_bit_blt(to, from, s.rop3),
                      clip, COUNT_OF(clip)));
        for (size_t i = 0; i < COUNT_OF(clip); i++) {
            model_stroke(&s, rect_intersection(clip[i], s.rect));
        }
    }
    call(load, gdi_flush(client->gdi));
}

static void copy_on_the_side(Workload *load, Client *client)
{
    call(load, device_wait_for(client->copy_queue, client->device));
    for (uint32_t left = 1 + below(load, 8); left > 0; left--) {
        const Stroke s = random_stroke(load, client, SURFACES);
        call(load, device_copy(client->copy_queue, s.target->surface, s.rect, s.source->surface,
                               s.origin));
        model_stroke(&s, s.rect);
    }
    call(load, device_wait_for(client->device, client->copy_queue));
}

static void work(Workload *load, Client *client)
{
    const uint32_t frame = below(load, 1000);
    const TimedWork packet = {.duration_ns = 1000 * frame, .frame = frame, .tint = frame % 256};
    call(load, device_work_on_rows(client->device, client->card, 1 + frame % CARD_SIDE, packet));
}

static void create_picture(Workload *load, Client *client, uint32_t index)
{
    Picture *picture = &client->pictures[index];
    picture->width = MIN_SIDE + below(load, MAX_SIDE - MIN_SIDE + 1);
    picture->height = MIN_SIDE + below(load, MAX_SIDE - MIN_SIDE + 1);
    AllocationDesc desc = {picture->width, picture->height, FORMAT_B8G8R8A8,
                           .gdi_type = index < VIDEO_SURFACES ? GDI_SURFACE_TEXTURE
                                                              : GDI_SURFACE_STAGING_CPUVISIBLE};
    desc.priority = ALLOCATION_MINIMUM + (int)below(load, ALLOCATION_PRIORITY_COUNT);
    desc.keeps_copy = below(load, 2);
    memset(picture->model, 0, sizeof picture->model);
    REQUIRE(device_create_allocation(client->device, desc, &picture->surface) == STATUS_SUCCESS);
}

static void digest(Workload *load, size_t pixel_count)
{
    uint64_t sum = load->result.digest;
    for (size_t i = 0; i < pixel_count; i++) {
        sum = (sum ^ load->scratch[i]) * UINT64_C(0x100000001b3);
    }
    load->result.digest = sum;
}

static void check_picture(Workload *load, Client *client, const Picture *picture)
{
    const size_t count = (size_t)picture->width * picture->height;
    if (call(load,
             BLOCKING(device_read_back, client->device, picture->surface, (void *)load->scratch))) {
        load->result.wrong_pictures += memcmp(load->scratch, picture->model, 4 * count) != 0;
        digest(load, count);
    }
}

static void replace_a_picture(Workload *load, Client *client)
{
    const uint32_t index = below(load, SURFACES);
    allocation_release(client->pictures[index].surface);
    create_picture(load, client, index);
}

static void write_through_a_lock(Workload *load, Client *client)
{
    Picture *picture = &client->pictures[VIDEO_SURFACES + below(load, SURFACES - VIDEO_SURFACES)];
    const bool discards = below(load, 2);
    const uint32_t rows = discards ? picture->height : MAX_DRAWN_SIDE;
    const size_t row_bytes = (size_t)4 * picture->width;
    random_fill(&load->random, picture->model, MAX_DRAWN_SIDE * row_bytes);
    MappedSurface mapped;
    if (call(load, BLOCKING(device_lock, client->device, &picture->surface,
                            discards ? LOCK_DISCARD : 0, &mapped))) {
        for (size_t y = 0; y < rows; y++) {
            memcpy(mapped.pixels + y * mapped.pitch_bytes, picture->model + y * picture->width,
                   row_bytes);
        }
    }
}

static const Picture *present(Workload *load)
{
    Client *client = &load->clients[0];
    const Picture *picture = &client->pictures[below(load, SURFACES)];
    Allocation *buffer = NULL;
    if (call(load, swap_chain_back_buffer(load->app->chain, &buffer))) {
        call(load, device_copy(client->device, buffer, allocation_rect(buffer), picture->surface,
                               (Point){0}));
        call(load,
             BLOCKING(swap_chain_present, load->app->chain, &(PresentArgs){.never_tear = true}));
    }
    return picture;
}

static void check_screen(Workload *load)
{
    const Picture *picture = present(load);
    for (size_t i = 0; i < CLIENTS; i++) {
        call(load, BLOCKING(device_finish, load->clients[i].device));
    }
    rig_run_refreshes(load->rig, 4);
    uint32_t differences = 0;
    for (uint32_t y = 0; y < MIN_SIDE; y++) {
        for (uint32_t x = 0; x < MIN_SIDE; x++) {
            differences |=
                rig_screen_pixel(load->rig, x, y) ^ picture->model[y * picture->width + x];
        }
    }
    load->result.wrong_pictures += (differences & 0xffffff) != 0;
}

static void run_burst(Workload *load)
{
    static void (*const bursts[])(Workload *, Client *) = {draw,
                                                           draw,
                                                           draw,
                                                           draw_with_gdi,
                                                           draw_with_gdi,
                                                           copy_on_the_side,
                                                           work,
                                                           replace_a_picture,
                                                           write_through_a_lock};
    Client *client = &load->clients[below(load, CLIENTS)];
    bursts[below(load, COUNT_OF(bursts))](load, client);
    if (below(load, 2)) {
        call(load, device_flush(client->device));
    }
    if (below(load, 8) == 0) {
        present(load);
    }
    rig_run_to(load->rig, sim_now_ps(load->rig->sim) + (PS_PER_US << below(load, 11)));
}

static void open_client(Workload *load, Client *client, Device *device)
{
    const AllocationDesc card = {CARD_SIDE, CARD_SIDE, .format = FORMAT_B8G8R8A8};
    client->device = device;
    REQUIRE(device_create_copy_queue(device, &client->copy_queue) == STATUS_SUCCESS);
    REQUIRE(gdi_create(device, &client->gdi) == STATUS_SUCCESS);
    REQUIRE(device_create_allocation(device, card, &client->card) == STATUS_SUCCESS);
    for (uint32_t i = 0; i < SURFACES; i++) {
        create_picture(load, client, i);
    }
}

static void check_working_set(const Workload *load)
{
    uint64_t bytes[SEGMENT_COUNT] = {0};
    for (size_t i = 0; i < (size_t)CLIENTS * SURFACES; i++) {
        const AllocationInfo *info =
            &load->clients[i / SURFACES].pictures[i % SURFACES].surface->info;
        bytes[info->segment] += info->size_bytes;
    }
    CHECK(bytes[SEGMENT_VIDEO] >= 8 * MIB && bytes[SEGMENT_APERTURE] >= 4 * MIB);
}

static void check_and_close(Workload *load, Client *client)
{
    for (uint32_t i = 0; i < SURFACES; i++) {
        check_picture(load, client, &client->pictures[i]);
        allocation_release(client->pictures[i].surface);
    }
    call(load, BLOCKING(device_read_back, client->device, client->card, (void *)load->scratch));
    digest(load, (size_t)CARD_SIDE * CARD_SIDE);
    allocation_release(client->card);
    gdi_destroy(client->gdi);
    device_destroy(client->copy_queue);
}

WorkloadResult workload_run(uint64_t seed, const char *settings)
{
    Workload *load = calloc(1, sizeof *load);
    REQUIRE(load);
    load->rig = rig_create(settings);
    load->random = (Random){seed};
    load->app = app_open(load->rig, (AppDesc){{MIN_SIDE, MIN_SIDE, .format = FORMAT_B8G8R8X8},
                                              .buffers = 2,
                                              .copies = seed % 2});
    open_client(load, &load->clients[0], load->app->device);
    open_client(load, &load->clients[1], rig_device(load->rig, PRIORITY_APPLICATION));
    open_client(load, &load->clients[2], rig_device(load->rig, PRIORITY_ABOVE_NORMAL));
    check_working_set(load);
    for (uint32_t i = 0; i < BURSTS; i++) {
        run_burst(load);
    }
    check_screen(load);
    for (size_t i = 0; i < CLIENTS; i++) {
        check_and_close(load, &load->clients[i]);
    }
    device_destroy(load->clients[1].device);
    device_destroy(load->clients[2].device);
    load->result.counters = *load->rig->sim->counters;
    app_close_with_rig(load->app);
    const WorkloadResult result = load->result;
    free(load);
    return result;
}
