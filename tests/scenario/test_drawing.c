/* The verbs that draw, against colours worked out by hand. */
#include <png.h>
#include <stdio.h>

#include "tests/scenario/runs.h"

/* A 2x2 surface: red and green over blue and white. */
#define QUAD                                                                                 \
    "surface q 2x2;fill white to=q;fill red to=q rect=0,0,1,1;fill green to=q rect=1,0,1,1;" \
    "fill blue to=q rect=0,1,1,1;"

static void fill_keeps_to_its_rectangle(void)
{
    check_holds("window;fill #102030;fill red rect=2,3,4,5;fill blue rect=60,-9,99,10;" SHOW
                "expect pixel=2,3 color=red;expect pixel=5,7 color=red;"
                "expect pixel=6,7 color=#102030;expect pixel=5,8 color=#102030;"
                "expect pixel=63,0 color=blue;expect pixel=63,1 color=#102030");
}

static void blt_stretches_crops_and_turns_counter_clockwise(void)
{
    check_holds("window;" QUAD "blt q nearest;blt q source=0,1,1,1 rect=40,0,4,4;"
                "blt q rect=10,10,2,2 rotate=90;release q;" SHOW
                "expect pixel=31,31 color=red;expect pixel=32,31 color=green;"
                "expect pixel=32,32 color=white;expect pixel=43,3 color=blue;"
                "expect pixel=10,10 color=green;expect pixel=11,10 color=white;"
                "expect pixel=10,11 color=red");
}

static void a_surface_has_the_precision_of_its_format(void)
{
    /* 0x80 is 16/31 in five bits, or 131.6, and 32/63 in six, or 129.5. */
    check_holds("window;surface a 4x4 system;surface b 4x4 format=B5G6R5;surface zeros 1x1;"
                "fill grey to=a;blt a to=b;blt b;blt zeros rect=0,0,1,1;" SHOW
                "expect pixel=1,1 color=#848284;expect pixel=0,0 color=black");
}

static void raster_operations_combine_bits(void)
{
    check_holds("window;surface s 2x2;fill #ff00ff to=s;colorfill #0f3355;"
                "colorfill #ffff00 rect=0,0,8,1 rop=PATINVERT clip=1,0,1,1;"
                "bitblt s at=10,0;bitblt s at=20,0 rop=SRCAND;bitblt s at=30,0 rop=0x66;" SHOW
                "expect pixel=0,0 color=#0f3355;expect pixel=1,0 color=#f0cc55;"
                "expect pixel=11,1 color=#ff00ff;expect pixel=12,1 color=#0f3355;"
                "expect pixel=20,0 color=#0f0055;expect pixel=30,0 color=#f033aa");
}

static void alphablend_is_source_over(void)
{
    /* An alpha of 0x33 is a fifth. */
    check_holds("window;surface s 1x1;fill 0x33320000 to=s;fill #0064c8;alphablend s;"
                "alphablend s rect=4,0,2,2 opaque alpha=51;" SHOW
                "expect pixel=0,0 color=#3250a0;expect pixel=5,1 color=#0a50a0");
}

static void stretchblt_mirrors_and_transparentblt_keys(void)
{
    check_holds("window;" QUAD "fill grey;stretchblt q rect=0,0,4,4 mirror-x;"
                "stretchblt q at=10,0 mirror-y;transparentblt q at=20,0 key=red;"
                "stretchblt q source=0,0,2,1 rect=30,0,1,1 mode=WHITEONBLACK;" SHOW
                "expect pixel=1,1 color=green;expect pixel=2,1 color=red;"
                "expect pixel=10,0 color=blue;expect pixel=20,0 color=grey;"
                "expect pixel=21,0 color=green;expect pixel=30,0 color=yellow");
}

static json_t *screen_after(const char *drawing)
{
    char text[512];
    snprintf(text, sizeof text, SMALL "duration script;window;let i=1;%s;" SHOW, drawing);
    return scenario_json(text, "");
}

static bool look_alike(const char *drawing, const char *other)
{
    json_t *reports[] = {screen_after(drawing), screen_after(other)};
    const bool alike =
        json_equal(member_at(reports[0], "heads.0.crc32"), member_at(reports[1], "heads.0.crc32"));
    json_decref(reports[0]);
    json_decref(reports[1]);
    return alike;
}

static void text_shows_its_formulas(void)
{
    CHECK(look_alike("surface s1;text \"n{i+1}\" to=s{i};blt s1", "text n2"));
    CHECK(!look_alike("text n1", "text n2"));
    CHECK(look_alike("text n1 clip=60,60,1,1", "fill 0"));
}

static void built_in_content_draws_something(void)
{
    CHECK(!look_alike("test-card", "fill 0"));
    CHECK(!look_alike("desktop", "fill 0"));
    CHECK(!look_alike("test-card scene=0", "test-card scene=0.5s"));
}

static void write_png(void)
{
    static const uint8_t pixels[] = {10, 20, 30, 255, 200, 100, 50, 51};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGBA};
    REQUIRE(
        png_image_write_to_file(&image, scratch_path("two pixels.png").text, 0, pixels, 0, NULL));
}

static void a_png_beside_the_scenario_is_premultiplied(void)
{
    write_png();
    check_holds("window;surface a png=\"two pixels.png\";surface b png=\"two pixels.png\" straight;"
                "bitblt a;bitblt b at=0,1;" SHOW
                "expect pixel=0,0 color=#0a141e;expect pixel=1,0 color=#28140a;"
                "expect pixel=1,1 color=#c86432;expect pixel=2,0 color=black");
}

static void raw_packets_draw_or_are_refused(void)
{
    check_holds(
        "window;surface s 2x2;bind target s;packet FILL width=2 height=2 color=cyan;"
        "bind target;packet fill x=1+2 y=4 width=5 height=1 color=red;submit-dma expect=S_OK;"
        "packet SET_REGISTER address=0 value=1;submit-dma expect=STATUS_PRIVILEGED_INSTRUCTION;"
        "dwords 0 0;submit-dma expect=STATUS_ILLEGAL_INSTRUCTION;bitblt s at=20,20;" SHOW
        "expect pixel=3,4 color=red;expect pixel=7,4 color=red;expect pixel=8,4 color=black;"
        "expect pixel=21,21 color=cyan");
}

static void only_a_depth_surface_takes_a_depth_clear(void)
{
    check_holds("surface z 8x8 format=D24S8;surface c 8x8;clear-depth z depth=0.5 expect=S_OK;"
                "clear-depth c expect=D3DERR_INVALIDCALL");
}

static void windows_move_stack_blend_and_close(void)
{
    check_holds("application a;window 8x8 at=0,0;fill red;present;wait until=45ms;raise;"
                "wait until=95ms;move 40,40;wait until=145ms;close;end;"
                "application b;window 8x8 at=4,4 translucent;fill 0x33000032;present;end;"
                "process c;window back;fill green;present;end;"
                "wait until=40ms;expect pixel=5,5 color=#cc0032;expect pixel=20,20 color=green;"
                "wait until=90ms;expect pixel=5,5 color=red;"
                "wait until=140ms;expect pixel=0,0 color=green;expect pixel=47,47 color=red;"
                "wait until=190ms;expect pixel=47,47 color=green");
}

static void direct3d_clears_and_draws_a_texture(void)
{
    write_png();
    check_holds(
        "fs_window_create 0,0,64,64 as=w;fs_direct3d_create as=d;"
        "present-parameters width=64 height=64 format=X8R8G8B8 count=1 effect=discard;"
        "fs_create_device d 0 hal w hardware_vertexprocessing as=v;"
        "fs_clear v flags=target color=blue;fs_clear v 0,8,4,4 target red;"
        "fs_create_texture v 2 1 1 0 X8R8G8B8 managed as=t;fs_get_level t as=s;"
        "fs_lock_rect s;write s png=\"two pixels.png\";fs_unlock s;"
        "fs_begin_scene v;fs_draw_texture v t 0,0,2,1;fs_end_scene v;"
        "fs_end_scene v expect=FS_ERR_INVALIDCALL;fs_present v;wait 50ms;"
        "expect pixel=0,0 color=#0a141e;expect pixel=3,11 color=red;expect pixel=4,11 color=blue");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(fill_keeps_to_its_rectangle),
        TEST(blt_stretches_crops_and_turns_counter_clockwise),
        TEST(a_surface_has_the_precision_of_its_format),
        TEST(raster_operations_combine_bits),
        TEST(alphablend_is_source_over),
        TEST(stretchblt_mirrors_and_transparentblt_keys),
        TEST(text_shows_its_formulas),
        TEST(built_in_content_draws_something),
        TEST(a_png_beside_the_scenario_is_premultiplied),
        TEST(raw_packets_draw_or_are_refused),
        TEST(only_a_depth_surface_takes_a_depth_clear),
        TEST(windows_move_stack_blend_and_close),
        TEST(direct3d_clears_and_draws_a_texture),
    };
    return RUN_TESTS(cases);
}
