/* Surfaces, and what the user-mode driver draws on them. */
#include <math.h>

#include "driver/runtime/blt.h"
#include "traces/language/picture.h"
#include "workloads/scenario/verbs/frames.h"
#include "workloads/scenario/verbs/verbs.h"

#define BACKGROUND_COLOR UINT32_C(0xff3b4252)

typedef struct SurfaceArgs {
    Name name;
    Size size;
    PixelFormat format;
    const char *png;
    bool is_straight, in_system, keeps_copy, measures_compression;
    double compression;
} SurfaceArgs;

static Status open_picture(Statement *statement, const char *directory, Picture *picture)
{
    const SurfaceArgs *args = statement_arguments(statement);
    Error error;
    *picture = (Picture){0};
    return !args->png || picture_open(args->png, directory, picture, &error)
               ? STATUS_SUCCESS
               : statement_fail_value(statement, "png", &error);
}

/* A measured ratio comes from the file, so a run without pixels has the same. */
static Status choose_layout(Statement *statement, const Picture *picture, AllocationDesc *desc)
{
    const SurfaceArgs *args = statement_arguments(statement);
    double ratio = MAX(args->compression, 1);
    Error error;
    if (args->measures_compression && !args->png) {
        return statement_fail(statement, statement_word(statement, "measure-compression"),
                              "there is no picture to measure; give one with png=");
    }
    if (args->measures_compression && !picture_compression(picture, &ratio, &error)) {
        return statement_fail_value(statement, "png", &error);
    }
    desc->block_bytes = ratio > 1 ? block_bytes_at(ratio) : 0;
    return STATUS_SUCCESS;
}

static Status check_surface(Statement *statement, Scope *scope, const char *directory)
{
    Picture picture;
    const Status status = open_picture(statement, directory, &picture);
    (void)scope;
    picture_close(&picture);
    return status;
}

static Status decode_picture(Statement *statement, const Picture *picture,
                             const Allocation *staging)
{
    const SurfaceArgs *args = statement_arguments(statement);
    uint8_t *pixels = allocation_map(staging->manager, staging);
    Error error;
    if (!picture_decode(picture, pixels, staging->info.pitch_bytes, &error)) {
        return statement_fail_value(statement, "png", &error);
    }
    if (!args->is_straight) {
        picture_premultiply(picture, pixels, staging->info.pitch_bytes);
    }
    return STATUS_SUCCESS;
}

/* Uploads the picture through the blit engine, which converts and stretches it. */
static Status upload(Device *device, Statement *statement, const Picture *picture,
                     Allocation *surface)
{
    const AllocationDesc desc = {picture->size.width, picture->size.height, FORMAT_B8G8R8A8,
                                 .cpu_visible = true};
    Allocation *staging = NULL;
    Status status = device_create_allocation(device, desc, &staging);
    if (status == STATUS_SUCCESS && device_has_pixels(device)) {
        status = decode_picture(statement, picture, staging);
    }
    if (status == STATUS_SUCCESS) {
        status = device_blt(device, &(BltArgs){staging, allocation_rect(staging), surface,
                                               .target_rect = allocation_rect(surface)});
    }
    allocation_release(staging);
    return status;
}

static Size default_size(const Process *process)
{
    const SwapChain *chain = process_chain(process);
    const Rect screen = output_rect(process_output(process));
    return chain ? (Size){chain->back_buffer.width, chain->back_buffer.height}
                 : (Size){rect_width(screen), rect_height(screen)};
}

static Status create_surface(Process *process, Statement *statement)
{
    const SurfaceArgs *args = statement_arguments(statement);
    Symbol *symbol = symbols_find(&process->interpreter.scope.surfaces, &args->name);
    Device *device = NULL;
    Allocation *surface = NULL;
    Picture picture;
    Status status = open_picture(statement, process->script->program->directory, &picture);
    const Size size = args->size.width ? args->size
                      : args->png      ? picture.size
                                       : default_size(process);
    AllocationDesc desc = {size.width, size.height, args->format, args->in_system,
                           .keeps_copy = args->keeps_copy};
    allocation_release(symbol->pointer);
    if (status == STATUS_SUCCESS) {
        status = choose_layout(statement, &picture, &desc);
    }
    if (status == STATUS_SUCCESS) {
        status = frames_device(process, &device);
    }
    if (status == STATUS_SUCCESS) {
        status = device_create_allocation(device, desc, &surface);
    }
    if (status == STATUS_SUCCESS && args->png) {
        status = upload(device, statement, &picture, surface);
    }
    symbol->pointer = surface;
    picture_close(&picture);
    return status;
}

static Status release_surface(Process *process, Statement *statement)
{
    Symbols *surfaces = &process->interpreter.scope.surfaces;
    Allocation *surface = ((DrawArgs *)statement_arguments(statement))->target;
    for (size_t i = 0; i < surfaces->capacity; i++) {
        if (surfaces->slots[i].pointer == surface) {
            surfaces->slots[i].pointer = NULL;
        }
    }
    allocation_release(surface);
    return STATUS_SUCCESS;
}

/* Fills in the target, and the rectangles that were left out. */
static Status prepare(Process *process, DrawArgs *args, Device **device)
{
    const Status status = frames_prepare(process, args->target, device, &args->target);
    if (status == STATUS_SUCCESS) {
        args->rect.rect = rect_or(args->rect, allocation_rect(args->target));
        args->source_rect.rect =
            rect_or(args->source_rect, args->source ? allocation_rect(args->source) : (Rect){0});
    }
    return status;
}

static Status fill(Process *process, Statement *statement)
{
    DrawArgs *args = statement_arguments(statement);
    Device *device = NULL;
    const Status status = prepare(process, args, &device);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const Rect rect = rect_intersection(args->rect.rect, allocation_rect(args->target));
    return rect_is_empty(rect) ? STATUS_SUCCESS
                               : device_fill(device, args->target, rect, args->color);
}

static Status blt(Process *process, Statement *statement)
{
    DrawArgs *args = statement_arguments(statement);
    Device *device = NULL;
    const Status status = prepare(process, args, &device);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const Rect clip = rect_intersection(args->rect.rect, allocation_rect(args->target));
    const BltArgs call = {
        args->source,        args->source_rect.rect,  args->target, args->rect.rect, &clip,
        args->quarter_turns, .nearest = args->nearest};
    return rect_is_empty(clip) ? STATUS_SUCCESS : device_blt(device, &call);
}

static Status clear_depth(Process *process, Statement *statement)
{
    DrawArgs *args = statement_arguments(statement);
    const FormatInfo *format = format_info(args->target->info.desc.format);
    const uint32_t given = (statement_gives(statement, &args->depth) ? CLEAR_DEPTH : 0U) |
                           (statement_gives(statement, &args->stencil) ? CLEAR_STENCIL : 0U);
    const uint32_t all =
        (format->depth.bits ? CLEAR_DEPTH : 0U) | (format->stencil.bits ? CLEAR_STENCIL : 0U);
    Device *device = NULL;
    const Status status = prepare(process, args, &device);
    return status == STATUS_SUCCESS
               ? device_clear_depth(device, args->target, args->rect.rect, given ? given : all,
                                    (float)args->depth, (uint8_t)args->stencil)
               : status;
}

static Status work(Process *process, Statement *statement)
{
    const DrawArgs *args = statement_arguments(statement);
    Device *device = NULL;
    Allocation *target = NULL;
    if (!args->spins) {
        return frames_render(process, 0, frames_gpu_ps(process, args->duration_ps), 0);
    }
    Status status = frames_device(process, &device);
    if (status == STATUS_SUCCESS && process_chain(process)) {
        status = frames_back_buffer(process, &target);
    }
    return status == STATUS_SUCCESS
               ? device_work(device, target, (TimedWork){.tint = WORK_NO_TINT, .spins = true})
               : status;
}

static Status test_card_on(Process *process, DrawArgs *args, uint64_t scene_ps)
{
    const SwapChain *chain = process_chain(process);
    const TimedWork card = {
        .tint = args->tint,
        .duration_ns = args->duration_ps == NEVER_PS ? 0 : low_dword(args->duration_ps / PS_PER_NS),
        .frame = chain ? low_dword(chain->queue->presented) : 0,
        .scene_us = low_dword(scene_ps / PS_PER_US)};
    Device *device = NULL;
    const Status status = prepare(process, args, &device);
    return status == STATUS_SUCCESS ? device_work(device, args->target, card) : status;
}

/*
 * The first frame fills the rows below the damaged ones, and Present carries them to later frames.
 */
static Status test_card(Process *process, Statement *statement)
{
    DrawArgs *args = statement_arguments(statement);
    const uint64_t scene_ps = args->scene_ps == NEVER_PS ? process->app.scene_ps : args->scene_ps;
    if (args->target) {
        return test_card_on(process, args, scene_ps);
    }
    Device *device = NULL;
    Allocation *target = NULL;
    Status status = frames_device(process, &device);
    if (status != STATUS_SUCCESS ||
        (status = frames_back_buffer(process, &target)) != STATUS_SUCCESS) {
        return status;
    }
    const PresentQueue *queue = process_chain(process)->queue;
    Rect rest = allocation_rect(target);
    rest.top = (int32_t)lround(rest.bottom * process_config(process).damage_pct / 100);
    process_use_settings(process, CONFIG_BIT(damage_pct));
    if (!rect_is_empty(rest) && queue->presented == 0) {
        status = device_fill(device, target, rest, BACKGROUND_COLOR);
    } else if (!rect_is_empty(rest)) {
        process->app.frame.dirty = (Rect){0, 0, rest.right, rest.top};
        process->app.frame.has_dirty = true;
    }
    return status == STATUS_SUCCESS
               ? frames_render(process, (uint32_t)rest.top,
                               frames_gpu_ps(process, args->duration_ps), scene_ps)
               : status;
}

static Status flush(Process *process, Statement *statement)
{
    (void)statement;
    return frames_flush(process);
}

static const DrawArgs default_draw = {.depth = 1, .duration_ps = NEVER_PS, .scene_ps = NEVER_PS};

#define SURFACE(member) offsetof(SurfaceArgs, member)
#define AT(member) offsetof(DrawArgs, member)
#define DRAWS status_choices, .defaults = &default_draw, .defaults_bytes = sizeof default_draw

/* clang-format off */
#define TO {"to", &type_surface, AT(target), .meaning = "The surface to draw on; by default the back buffer"}
#define RECT {"rect", &type_rect, AT(rect), .meaning = "The pixels to draw, clipped to the target; by default the "      \
     "whole target"}

const Verb draw_verbs[] = {
    [VERB_TEST_CARD] = {"test-card", "Draws a frame number, bars and a ball, as GPU work that writes each pixel "
     "once", IN_PROCESS, test_card, PARAMETERS(
         {"time", &type_time, AT(duration_ps), "The GPU time, up to 4 s; by default `gpu-ms`, or with `to` only "
          "what memory needs", POSITIONAL,
          .most = LONGEST_WORK_PS}, TO,
         {"scene", &type_time, AT(scene_ps), .meaning = "The moment of the animation to draw; by default the "
          "variable `scene`"},
         {"tint", &type_count, AT(tint), "A number from 0 to 255 that picks the background (default 0); it applies "
          "only with `to`", .most = UINT8_MAX}), DRAWS},
    [VERB_WORK] = {"work", "Gives the GPU work that takes time and draws nothing", IN_PROCESS, work, PARAMETERS(
         {"time", &type_time, AT(duration_ps), "The GPU time, up to 4 s; by default `gpu-ms`", POSITIONAL,
          .most = LONGEST_WORK_PS},
         {"hang", &type_flag, AT(spins), .meaning = "Makes the work run for ever, and never yield to preemption"}),
          DRAWS},
    [VERB_FLUSH] = {"flush", "Sends the drawing so far to the GPU. `wait flushes=1` waits for it", IN_PROCESS, flush,
     .results = status_choices},
    {"surface", "Makes a surface, which reads as zeros or holds a picture", IN_PROCESS, create_surface, PARAMETERS(
         {"name", &type_new_surface, SURFACE(name), "The name of the new surface, which replaces any surface of "
          "that name", .flags = SUBJECT},
         {"size", &type_size, SURFACE(size), "The size in pixels; by default the picture's, or else the variables "
          "`width` and `height`", .flags = POSITIONAL},
         {"format", &type_format, SURFACE(format), .meaning = "The pixel [format](formats.md) (default B8G8R8A8)"},
         {"png", &type_verbatim, SURFACE(png), .meaning = "A PNG file beside the scenario to fill the surface with; "
          "its colours are multiplied by its alpha"},
         {"straight", &type_flag, SURFACE(is_straight), .meaning = "Loads the picture without multiplying its "
          "colours by its alpha"},
         {"system", &type_flag, SURFACE(in_system), .meaning = "Puts the surface in system memory, and not in video "
          "memory"},
         {"keep-copy", &type_flag, SURFACE(keeps_copy), .meaning = "Keeps a copy in system memory, so that eviction "
          "discards the surface unless it was written"},
         {"compression", &type_real, SURFACE(compression), "The [compression](../model/compression.md) ratio of an "
          "RGB surface in video memory (default 1)", .least = 1, MAX_COMPRESSION},
         {"measure-compression", &type_flag, SURFACE(measures_compression), .meaning = "Takes the compression ratio "
          "from `png`, by coding it"}),
     status_choices, DEFAULTS(SurfaceArgs, .format = FORMAT_B8G8R8A8), .check = check_surface},
    {"release", "Releases a surface", IN_PROCESS, release_surface,
     .parameters = PARAMETERS({"surface", &type_surface, AT(target), "The surface to release", .flags = SUBJECT})},
    {"fill", "Fills a rectangle of a surface whose format has four 8-bit channels", IN_PROCESS, fill,
     PARAMETERS({"color", &type_color, AT(color), "The colour to fill with", .flags = SUBJECT}, RECT, TO), DRAWS},
    {"blt", "Copies between surfaces, converting, stretching and rotating as needed. It also copies depth and "
     "stencil", IN_PROCESS, blt, PARAMETERS(
         {"from", &type_surface, AT(source), "The surface to copy from", .flags = SUBJECT},
         {"source", &type_rect, AT(source_rect), .meaning = "The pixels to copy from the source; by default all of "
          "them"}, RECT, TO,
         {"rotate", &type_choice, AT(quarter_turns), "The counter-clockwise rotation, in degrees (default 0)",
          .choices = rotation_choices},
         {"nearest", &type_flag, AT(nearest), .meaning = "Stretches by taking the nearest pixel, without "
          "filtering"}), DRAWS},
    {"clear-depth", "Clears whichever of depth and stencil is given, or both if neither is", IN_PROCESS,
     clear_depth, PARAMETERS(
         {"to", &type_surface, AT(target), "The depth/stencil surface to clear", .flags = SUBJECT},
         {"rect", &type_rect, AT(rect), .meaning = "The pixels to clear; by default the whole surface"},
         {"depth", &type_real, AT(depth), "The depth value, from 0 to 1 (default 1)", .most = 1},
         {"stencil", &type_count, AT(stencil), "The stencil value, from 0 to 255 (default 0)", .most = UINT8_MAX}),
          DRAWS},
    {0},
};
/* clang-format on */
