/* GDI's six operations. They are batched, so a refusal may come from the statement that flushes. */
#include "sim/util/rop3.h"
#include "workloads/desktop/canvas.h"
#include "workloads/scenario/verbs/frames.h"
#include "workloads/scenario/verbs/verbs.h"

typedef struct GdiState {
    Gdi *gdi;
    Painter painters[FONT_LARGE + 1]; /* one for each size of text */
} GdiState;

typedef struct GdiArgs {
    Allocation *target, *source;
    MaybeRect rect, source_rect, clip;
    MaybePoint position;
    uint32_t color, rop3, alpha, mode, font;
    bool ignores_alpha, honors_alpha, mirror_x, mirror_y, mono;
    const char *text;
} GdiArgs;

typedef struct Areas {
    GdiArea target, source;
} Areas;

static void release(void *context)
{
    GdiState *state = context;
    gdi_destroy(state->gdi);
    for (size_t i = 0; i < COUNT_OF(state->painters); i++) {
        font_release(&state->painters[i].font);
    }
}

static Status prepare(Process *process, GdiArgs *args, GdiState **state)
{
    Device *device = NULL;
    *state = process_verb_state(process, VERB_STATE_GDI, sizeof **state, release);
    Status status = *state ? process_device(process, &device) : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS && device_has_commands(device)) {
        status = device_flush(device);
    }
    if (status == STATUS_SUCCESS && !(*state)->gdi) {
        status = gdi_create(device, &(*state)->gdi);
    }
    return status == STATUS_SUCCESS ? frames_target(process, args->target, &args->target) : status;
}

/* With no rectangle, a source keeps its size. */
static Areas areas_of(const GdiArgs *args)
{
    const Rect from =
        rect_or(args->source_rect, allocation_rect(args->source ? args->source : args->target));
    const Point corner = args->position.point;
    const Rect to =
        rect_or(args->rect, rect_at(corner.x, corner.y, rect_width(from), rect_height(from)));
    return (Areas){{args->target, to}, {args->source, from}};
}

static bool is_in_reach(const GdiArgs *args)
{
    return rect_fits_16_bits(args->rect.rect) && rect_fits_16_bits(args->source_rect.rect) &&
           rect_fits_16_bits(args->clip.rect) && point_fits_16_bits(args->position.point);
}

/* A call whose status is checked gets a buffer to itself. */
static Status begin_drawing(Process *process, Statement *statement, GdiState **state)
{
    GdiArgs *args = statement_arguments(statement);
    if (!is_in_reach(args)) {
        statement_fail(statement, NULL, "GDI takes coordinates from %d to %d, and no negative size",
                       INT16_MIN, INT16_MAX);
        return E_INVALIDARG;
    }
    const Status status = prepare(process, args, state);
    return status == STATUS_SUCCESS && statement->expects ? gdi_flush((*state)->gdi) : status;
}

static Status draw(Process *process, Statement *statement,
                   GdiCall (*call_of)(const GdiArgs *args, Areas areas))
{
    GdiArgs *args = statement_arguments(statement);
    GdiState *state = NULL;
    Status status = begin_drawing(process, statement, &state);
    if (status == STATUS_SUCCESS) {
        status = gdi_draw(state->gdi, call_of(args, areas_of(args)),
                          args->clip.given ? &args->clip.rect : NULL, 1);
    }
    return status == STATUS_SUCCESS && statement->expects ? gdi_flush(state->gdi) : status;
}

static GdiCall color_fill_call(const GdiArgs *args, Areas areas)
{
    return gdi_color_fill(areas.target, args->color,
                          (uint8_t)(args->rop3 == UINT32_MAX ? ROP3_PATTERN : args->rop3));
}

static GdiCall bit_blt_call(const GdiArgs *args, Areas areas)
{
    return gdi_bit_blt(areas.target, areas.source,
                       (uint8_t)(args->rop3 == UINT32_MAX ? ROP3_SOURCE : args->rop3));
}

static GdiCall alpha_blend_call(const GdiArgs *args, Areas areas)
{
    return gdi_alpha_blend(areas.target, areas.source, (uint8_t)args->alpha, !args->ignores_alpha);
}

static GdiCall stretch_blt_call(const GdiArgs *args, Areas areas)
{
    return gdi_stretch_blt(areas.target, areas.source, args->mode, args->mirror_x, args->mirror_y);
}

/* Without `honor-alpha`, the source's alpha counts as 0, so the key's must be 0 too. */
static GdiCall transparent_blt_call(const GdiArgs *args, Areas areas)
{
    return gdi_transparent_blt(areas.target, areas.source,
                               args->honors_alpha ? args->color : args->color & 0xffffff,
                               args->honors_alpha);
}

#define DRAWING_VERB(name)                                     \
    static Status name(Process *process, Statement *statement) \
    {                                                          \
        return draw(process, statement, name##_call);          \
    }

DRAWING_VERB(color_fill)
DRAWING_VERB(bit_blt)
DRAWING_VERB(alpha_blend)
DRAWING_VERB(stretch_blt)
DRAWING_VERB(transparent_blt)

static Status text(Process *process, Statement *statement)
{
    GdiArgs *args = statement_arguments(statement);
    GdiState *state = NULL;
    Status status = begin_drawing(process, statement, &state);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    Painter *painter = &state->painters[args->font];
    if (!painter->gdi) {
        painter->gdi = state->gdi;
        painter->status = font_load(&painter->font, state->gdi, (FontSize)args->font);
    }
    const Canvas canvas = {painter, args->target,
                           region_of(rect_or(args->clip, allocation_rect(args->target)))};
    if (painter->status == STATUS_SUCCESS) {
        canvas_text(&canvas, args->position.point,
                    (TextStyle){args->mono ? FACE_MONO : FACE_SANS, args->color, true}, args->text);
    }
    return painter->status == STATUS_SUCCESS && statement->expects ? gdi_flush(state->gdi)
                                                                   : painter->status;
}

static bool parse_rop(const Parameter *parameter, const char *word, Scope *scope, void *value,
                      Error *error)
{
    return type_code.parse(parameter, word, scope, value, error) &&
           (*(uint32_t *)value <= UINT8_MAX || FAIL(error, "give a ROP3 from 0 to 0xff"));
}

static const ValueType type_rop = {NULL, sizeof(uint32_t), .parse = parse_rop};

static const Choice rops[] = {{"SRCCOPY", 0xcc},   {"SRCPAINT", 0xee},  {"SRCAND", 0x88},
                              {"SRCINVERT", 0x66}, {"SRCERASE", 0x44},  {"NOTSRCCOPY", 0x33},
                              {"PATCOPY", 0xf0},   {"PATINVERT", 0x5a}, {"DSTINVERT", 0x55},
                              {"BLACKNESS", 0x00}, {"WHITENESS", 0xff}, {0}};
static const Choice stretch_modes[] = {{"COLORONCOLOR", GDI_COLORONCOLOR},
                                       {"BLACKONWHITE", GDI_BLACKONWHITE},
                                       {"WHITEONBLACK", GDI_WHITEONBLACK},
                                       {0}};
static const Choice fonts[] = {
    {"small", FONT_SMALL}, {"medium", FONT_MEDIUM}, {"large", FONT_LARGE}, {0}};
static const GdiArgs default_gdi = {.color = UINT32_MAX,
                                    .rop3 = UINT32_MAX,
                                    .alpha = UINT8_MAX,
                                    .mode = GDI_COLORONCOLOR,
                                    .font = FONT_MEDIUM};

#define AT(member) offsetof(GdiArgs, member)
#define DRAWS status_choices, .defaults = &default_gdi, .defaults_bytes = sizeof default_gdi

/* clang-format off */
#define TARGET                                                                                                           \
    {"to", &type_surface, AT(target), .meaning = "The surface to draw on; by default the back buffer"},                  \
    {"clip", &type_rect, AT(clip), .meaning = "The clipping rectangle, in pixels; by default the whole target"}
#define SOURCE                                                                                                           \
    {"from", &type_surface, AT(source), "The surface to copy from", .flags = SUBJECT},                                   \
    {"source", &type_rect, AT(source_rect), .meaning = "The pixels to copy from the source; by default all of them"},    \
    {"at", &type_point, AT(position), .meaning = "The top left corner in the target, in pixels (default 0,0)"}
#define STRETCHED {"rect", &type_rect, AT(rect), .meaning = "The pixels of the target to stretch the source over, "      \
     "in place of `at`"}

const Verb gdi_verbs[] = {
    {"colorfill", "Fills a rectangle, with GDI's ColorFill", IN_PROCESS, color_fill, PARAMETERS(
         {"color", &type_color, AT(color), "The colour of the brush", .flags = SUBJECT},
         {"rect", &type_rect, AT(rect), .meaning = "The pixels to fill; by default the whole target"},
         {"rop", &type_rop, AT(rop3), "The raster operation, as a name or a ROP3 code (default PATCOPY)",
          .choices = rops}, TARGET), DRAWS},
    {"bitblt", "Copies a rectangle through a raster operation, with GDI's BitBlt", IN_PROCESS, bit_blt,
     PARAMETERS(SOURCE,
         {"rop", &type_rop, AT(rop3), "The raster operation, as a name or a ROP3 code (default SRCCOPY)",
          .choices = rops}, TARGET), DRAWS},
    {"alphablend", "Blends a surface over the target, with GDI's AlphaBlend", IN_PROCESS, alpha_blend,
     PARAMETERS(SOURCE, STRETCHED,
         {"alpha", &type_count, AT(alpha), "The constant alpha, from 0 to 255 (default 255)", .most = UINT8_MAX},
         {"opaque", &type_flag, AT(ignores_alpha), .meaning = "Ignores the source's own alpha"}, TARGET), DRAWS},
    {"stretchblt", "Copies a rectangle to another size, with GDI's StretchBlt", IN_PROCESS, stretch_blt,
     PARAMETERS(SOURCE, STRETCHED,
         {"mode", &type_choice, AT(mode), "The stretch mode, which combines pixels when shrinking (default "
          "COLORONCOLOR)", .choices = stretch_modes},
         {"mirror-x", &type_flag, AT(mirror_x), .meaning = "Mirrors the source from left to right"},
         {"mirror-y", &type_flag, AT(mirror_y), .meaning = "Mirrors the source from top to bottom"}, TARGET), DRAWS},
    {"transparentblt", "Copies all but one colour of a surface, with GDI's TransparentBlt", IN_PROCESS,
     transparent_blt, PARAMETERS(SOURCE, STRETCHED,
         {"key", &type_color, AT(color), "The colour of the source pixels that are not copied", .flags = REQUIRED},
         {"honor-alpha", &type_flag, AT(honors_alpha), .meaning = "Compares alpha with the key too, and not only "
          "red, green and blue"}, TARGET), DRAWS},
    {"text", "Draws a line of ASCII text, with GDI's ClearTypeBlend", IN_PROCESS, text, PARAMETERS(
         {"text", &type_text, AT(text), "The text to draw", .flags = SUBJECT},
         {"at", &type_point, AT(position), .meaning = "The top left corner of the text, in pixels (default 0,0)"},
         {"color", &type_color, AT(color), .meaning = "The colour of the text (default white)"},
         {"size", &type_choice, AT(font), "The font size, which is 12, 17 or 32 pixels (default medium)",
          .choices = fonts},
         {"mono", &type_flag, AT(mono), .meaning = "Uses the monospaced font"}, TARGET), DRAWS},
    {0},
};
/* clang-format on */
