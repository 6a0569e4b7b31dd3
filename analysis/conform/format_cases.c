/* The formats that the display scans and that Present converts, and the gamma ramp. */
#include "analysis/conform/cases.h"
#include "driver/kmt/formats.h"

static Pane open_full_screen(Trial *trial, PixelFormat format)
{
    Pane pane = pane_open(trial, (PaneDesc){.chain.format = format_to_dxgi(format)});
    CALL(fs_release(pane.back_buffer));
    CALL(fs_dxgi_set_fullscreen_state(pane.chain, true));
    CALL(fs_dxgi_resize_buffers(pane.chain, 0, 0, 0, 0, 0));
    CALL(fs_dxgi_get_buffer(pane.chain, 0, &pane.back_buffer));
    return pane;
}

/* Returns what the screen should show. */
static Bitmap show_pattern(Trial *trial, const Pane *pane, PixelFormat format, Size size)
{
    const Bitmap pattern = bitmap_pattern(trial, size, format);
    const Bitmap picture = bitmap_convert(trial, &pattern, format);
    pane_show(trial, pane, &picture);
    return bitmap_convert(trial, &picture, FORMAT_B8G8R8A8);
}

static void scan_format(Trial *trial, const Case *self)
{
    const PixelFormat format = self->arguments[0];
    const Pane pane = open_full_screen(trial, format);
    const Bitmap expected = show_pattern(trial, &pane, format, trial->screen);
    trial_note_call(trial, "DxgkDdiSetVidPnSourceAddress with a %s surface",
                    format_info(format)->name);
    expect_screen(trial, 0, &expected, 0);
    expect_path(trial, &pane, FS_DXGI_PATH_EXCLUSIVE);
}

static void convert_format(Trial *trial, const Case *self)
{
    const PixelFormat format = self->arguments[0];
    const Pane pane =
        pane_open(trial, (PaneDesc){.copies = true, .chain.format = format_to_dxgi(format)});
    const Bitmap expected = show_pattern(trial, &pane, format, trial->screen);
    trial_note_call(trial, "DxgkDdiPresent with a blt from %s", format_info(format)->name);
    expect_screen(trial, 0, &expected, 0);
    expect_path(trial, &pane, FS_DXGI_PATH_COPY);
}

/* The blit engine's conversion of the same picture says what the plane must show. */
static void scan_video(Trial *trial, const Case *self)
{
    const PixelFormat format = self->arguments[0];
    if (trial->adapter.max_overlay_planes < 2) {
        trial_skip(trial, "it offers no overlay planes");
    }
    const Pane pane = pane_open(trial, (PaneDesc){.chain.format = format_to_dxgi(format)});
    const FsAllocation converted =
        allocation_make(trial, allocation_desc(FORMAT_B8G8R8A8, trial->screen, 0));
    CALL(fs_kmt_draw_work(trial->device, pane.back_buffer, 1000, 7));
    CALL(fs_kmt_blt(trial->device, pane.back_buffer, NULL, converted, NULL, 0,
                    FS_ROTATION_IDENTITY));
    const Bitmap expected = download(trial, converted);
    CALL(fs_dxgi_present(pane.chain, 1, 0));
    trial_note_call(trial, "DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay with %s",
                    format_info(format)->name);
    expect_screen(trial, 0, &expected, 0);
    expect_path(trial, &pane, FS_DXGI_PATH_OVERLAY);
}

static void set_gamma(Trial *trial, const Case *self)
{
    const Pane pane = open_full_screen(trial, FORMAT_B8G8R8A8);
    const Bitmap plain = show_pattern(trial, &pane, FORMAT_B8G8R8A8, trial->screen);
    const Bitmap ramped = bitmap_convert(trial, &plain, FORMAT_B8G8R8A8);
    FsDxgiGammaControl control = {.scale = {1, 1, 1}};
    (void)self;
    for (uint32_t i = 0; i < 256; i++) {
        control.gamma_curve[i] = (FsDxgiRgb){(float)(255 - i) / 255, (float)i / 255, 0};
    }
    for (uint32_t i = 0; i < plain.size.width * plain.size.height; i++) {
        bitmap_pixels(&ramped)[i] = (bitmap_pixels(&plain)[i] ^ 0xff0000) & 0xffffff00;
    }
    CALL(fs_dxgi_set_gamma_control(pane.chain, &control));
    trial_note_call(trial, "DxgkDdiUpdateActiveVidPnPresentPath with a ramp");
    expect_screen(trial, 0, &ramped, 0);
    pane_close(trial, &pane);
    const Pane next = pane_open(trial, (PaneDesc){0});
    pane_show(trial, &next, &plain);
    trial_note_call(trial, "DxgkDdiUpdateActiveVidPnPresentPath with no ramp");
    expect_screen(trial, 0, &plain, 0);
}

/* The cases present through DXGI, which has no name for some of Direct3D 9's formats. */
static bool chain_takes(PixelFormat format, uint32_t support)
{
    return format_supports(format, support) && format_to_dxgi(format);
}

void add_format_cases(CaseList *list)
{
    /* At this width a surface's pitch is more than its row. */
    static const char mode[] = "328x240@60";
    for (PixelFormat format = 1; format < FORMAT_COUNT; format++) {
        if (chain_takes(format, SUPPORT_DISPLAY)) {
            case_add(list,
                     (Case){.meaning = "The display scans the format in full screen",
                            scan_format,
                            .mode = mode,
                            .arguments = {format}},
                     "scanout/%s", format_info(format)->name);
        } else if (chain_takes(format, SUPPORT_VIDEO)) {
            case_add(list,
                     (Case){.meaning = "A plane scans the video format",
                            scan_video,
                            "driver.direct_flip=full",
                            mode,
                            .arguments = {format}},
                     "scanout/%s", format_info(format)->name);
        }
    }
    case_add(list, (Case){.meaning = "A gamma ramp applies, and ends with full screen", set_gamma},
             "scanout/gamma");
    for (PixelFormat format = 1; format < FORMAT_COUNT; format++) {
        if (chain_takes(format, SUPPORT_DISPLAY)) {
            case_add(list,
                     (Case){.meaning = "Present's blt converts the format for the desktop",
                            convert_format,
                            .mode = mode,
                            .arguments = {format}},
                     "present/%s", format_info(format)->name);
        }
    }
}
