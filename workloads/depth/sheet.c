#include "workloads/depth/sheet.h"

#include <stdlib.h>

#include "sim/util/rop3.h"
#include "workloads/depth/spheres.h"

#define BACKGROUND_COLOR 0xff10141b
#define LABEL_COLOR 0xff232a36

enum {
    PICTURE_ASPECT = 2,
    FEWEST_LINES_A_CELL = 4, /* with fewer, text would crowd out the picture */
    LARGE_FONT_CELL_PX = 800,
    MEDIUM_FONT_CELL_PX = 420,
};

static const TextStyle name_style = {FACE_SANS, 0xfff2f5fa, true};
static const TextStyle note_style = {FACE_SANS, 0xffa3b0c4, true};

static int32_t rows_for(int32_t picture_count, int32_t columns)
{
    return (picture_count + columns - 1) / columns;
}

/* The width of the largest picture of the scene's own shape that a cell could hold. */
static int32_t useful_width_px(Rect screen, int32_t picture_count, int32_t columns)
{
    return MIN(screen.right / columns,
               screen.bottom / rows_for(picture_count, columns) * PICTURE_ASPECT);
}

static int32_t best_columns(Rect screen, int32_t picture_count)
{
    int32_t best = 1;
    for (int32_t columns = 2; columns <= picture_count; columns++) {
        if (useful_width_px(screen, picture_count, columns) >=
            useful_width_px(screen, picture_count, best)) {
            best = columns;
        }
    }
    return best;
}

static FontSize font_size_for(int32_t cell_px)
{
    if (cell_px >= LARGE_FONT_CELL_PX) {
        return FONT_LARGE;
    }
    return cell_px >= MEDIUM_FONT_CELL_PX ? FONT_MEDIUM : FONT_SMALL;
}

/* The heading takes as much height as a label. */
static void lay_out(Sheet *sheet, Rect screen, int32_t rows)
{
    const int32_t line_px = sheet->painter.font.metrics.line_px;
    const bool has_text = screen.bottom / rows >= FEWEST_LINES_A_CELL * line_px;
    sheet->label_px = has_text ? line_px * 5 / 4 : 0;
    sheet->gap_px = has_text ? line_px / 3 : 1;
    const int32_t top_px = sheet->label_px + sheet->gap_px;
    sheet->cell =
        (Point){(screen.right - sheet->gap_px) / sheet->columns, (screen.bottom - top_px) / rows};
    sheet->origin =
        (Point){(screen.right + sheet->gap_px - sheet->columns * sheet->cell.x) / 2, top_px};
}

/* The note goes at the right, if there is room for it. */
static void paint_label(Sheet *sheet, Rect rect, const char *name, const char *note)
{
    const Font *font = &sheet->painter.font;
    const Canvas canvas = {&sheet->painter, sheet->screen, region_of(rect)};
    const Point name_at = {rect.left + sheet->gap_px,
                           (rect.top + rect.bottom - font->metrics.line_px) / 2};
    const Point note_at = {rect.right - sheet->gap_px -
                               font_width_px(&font->metrics, note_style.face, note),
                           name_at.y};
    canvas_text(&canvas, name_at, name_style, name);
    if (note_at.x >
        name_at.x + font_width_px(&font->metrics, name_style.face, name) + sheet->gap_px) {
        canvas_text(&canvas, note_at, note_style, note);
    }
}

static Status flush(Sheet *sheet)
{
    const Painter *painter = &sheet->painter;
    return painter->status == STATUS_SUCCESS ? gdi_flush(painter->gdi) : painter->status;
}

static Status paint_background(Sheet *sheet, Rect screen)
{
    canvas_fill(&(Canvas){&sheet->painter, sheet->screen, region_of(screen)}, screen,
                BACKGROUND_COLOR);
    if (sheet->label_px > 0) {
        const Rect heading = {sheet->origin.x, 0, screen.right - sheet->origin.x, sheet->origin.y};
        paint_label(sheet, heading, "One depth buffer, read back from each format",
                    "Lit from depth: terraces and grain are lost precision. "
                    "Coloured from stencil: grey is a lost bit.");
    }
    return flush(sheet);
}

static Status create_surfaces(Sheet *sheet, Rect screen)
{
    Gdi *gdi = sheet->painter.gdi;
    const uint32_t width = (uint32_t)(sheet->cell.x - sheet->gap_px);
    const uint32_t height = (uint32_t)(sheet->cell.y - sheet->gap_px - sheet->label_px);
    sheet->pixels = calloc((size_t)width * height, format_info(FORMAT_B8G8R8A8)->pixel_bytes);
    if (!sheet->pixels) {
        return STATUS_NO_MEMORY;
    }
    const Status status = gdi_create_surface(gdi, GDI_SURFACE_TEXTURE, width, height,
                                             FORMAT_B8G8R8A8, &sheet->picture);
    return status == STATUS_SUCCESS
               ? gdi_create_surface(gdi, GDI_SURFACE_TEXTURE, rect_width(screen),
                                    rect_height(screen), FORMAT_B8G8R8A8, &sheet->screen)
               : status;
}

Status sheet_init(Sheet *sheet, Device *device, Rect screen, int32_t picture_count)
{
    Painter *painter = &sheet->painter;
    sheet->columns = best_columns(screen, picture_count);
    Status status = gdi_create(device, &painter->gdi);
    if (status == STATUS_SUCCESS) {
        status = font_load(&painter->font, painter->gdi,
                           font_size_for(useful_width_px(screen, picture_count, sheet->columns)));
    }
    if (status == STATUS_SUCCESS) {
        lay_out(sheet, screen, rows_for(picture_count, sheet->columns));
        status = create_surfaces(sheet, screen);
    }
    return status == STATUS_SUCCESS ? paint_background(sheet, screen) : status;
}

void sheet_release(Sheet *sheet)
{
    gdi_destroy(sheet->painter.gdi);
    font_release(&sheet->painter.font);
    allocation_release(sheet->screen);
    allocation_release(sheet->picture);
    free(sheet->pixels);
}

Status sheet_add(Sheet *sheet, const DepthImage *image, const char *name, const char *note)
{
    Gdi *gdi = sheet->painter.gdi;
    if (gdi->device->kernel->sim->has_pixels) {
        spheres_shade(image, sheet->pixels);
    }
    const Status status = gdi_upload(gdi, sheet->picture, sheet->pixels);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const GdiArea source = gdi_whole(sheet->picture);
    const Rect place =
        rect_moved(source.rect, sheet->origin.x + sheet->added % sheet->columns * sheet->cell.x,
                   sheet->origin.y + sheet->added / sheet->columns * sheet->cell.y);
    const Canvas canvas = {&sheet->painter, sheet->screen,
                           region_of(allocation_rect(sheet->screen))};
    canvas_draw(&canvas, gdi_bit_blt(canvas_area(&canvas, place), source, ROP3_SOURCE));
    if (sheet->label_px > 0) {
        const Rect label = {place.left, place.bottom, place.right, place.bottom + sheet->label_px};
        canvas_fill(&canvas, label, LABEL_COLOR);
        paint_label(sheet, label, name, note);
    }
    sheet->added++;
    return flush(sheet);
}
