/* The display's colour converter, through its registers and the miniport's gamma ramp. */
#include "tests/driver/rig.h"

static void write_head(const Rig *rig, uint32_t offset, uint32_t value)
{
    CHECK(register_write(&rig->machine->cards[0]->fabric.bus, head_register(0, offset), value));
}

static uint32_t read_head(const Rig *rig, uint32_t offset)
{
    return register_read(&rig->machine->cards[0]->fabric.bus, head_register(0, offset));
}

/* A machine that scans out a B8G8R8A8 surface of one value. */
static App *open_showing(uint32_t pixel)
{
    Rig *rig = rig_create(NULL);
    App *app = app_open(rig, (AppDesc){{SCREEN_WIDTH, SCREEN_HEIGHT, .format = FORMAT_B8G8R8A8},
                                       .exclusive = true});
    app_present(app, pixel, 1);
    rig_run_refreshes(rig, 2);
    return app;
}

static void close_showing(App *app)
{
    Rig *rig = app->rig;
    app_close(app);
    rig_destroy(rig);
}

/* The beam is a quarter of the way down, and that refresh must finish as it began. */
static void check_latches(Rig *rig, uint32_t expected)
{
    const uint32_t before = rig_screen_pixel(rig, 0, 0);
    rig_run_refreshes(rig, 1);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, SCREEN_HEIGHT - 1), before);
    rig_run_refreshes(rig, 1);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), expected);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, SCREEN_HEIGHT - 1), expected);
}

static void flip_to_format(const Rig *rig, PixelFormat format)
{
    REQUIRE(register_write(&rig->machine->cards[0]->fabric.bus,
                           plane_register(0, PRIMARY_PLANE, PLANE_FORMAT), format));
    write_head(rig, HEAD_FLIP, 1U << PRIMARY_PLANE);
}

static void the_mode_says_how_the_same_bytes_are_read(void)
{
    static const struct {
        PixelFormat format;
        uint32_t shown;
    } cases[] = {
        {FORMAT_R8G8B8A8, 0xff1f841f},    {FORMAT_B8G8R8X8, 0xff1f841f},
        {FORMAT_B5G6R5, 0xff8482ff},      /* 16/31, 32/63, 31/31 */
        {FORMAT_B5G5R5A1, 0xff0800ff},    /* 1/31, 0, 31/31 */
        {FORMAT_R10G10B10A2, 0xff07f810}, /* the top 8 bits of 0x01f, 0x3e1 and 0x041 */
    };
    App *app = open_showing(0x841f841f);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        flip_to_format(app->rig, cases[i].format);
        check_latches(app->rig, cases[i].shown);
    }
    close_showing(app);
}

static void a_mode_that_cannot_be_scanned_gives_black(void)
{
    static const PixelFormat formats[] = {FORMAT_D32_LOCKABLE, FORMAT_R8G8B8X8, FORMAT_COUNT};
    App *app = open_showing(RED);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        flip_to_format(app->rig, formats[i]);
        check_latches(app->rig, BLACK);
        CHECK(read_head(app->rig, HEAD_STATUS) & HEAD_STATUS_NO_SURFACE);
    }
    close_showing(app);
}

static void alpha_is_filled_unless_it_is_there_and_kept(void)
{
    App *app = open_showing(0x40102030);
    Rig *rig = app->rig;
    CHECK_EQUAL(read_head(rig, HEAD_COLOR), 0xff);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), 0xff102030);
    write_head(rig, HEAD_COLOR, 0x5a);
    check_latches(rig, 0x5a102030);
    write_head(rig, HEAD_COLOR, 0x5a | HEAD_COLOR_KEEP_ALPHA);
    check_latches(rig, 0x40102030);
    flip_to_format(rig, FORMAT_R8G8B8A8);
    check_latches(rig, 0x40302010);
    flip_to_format(rig, FORMAT_B8G8R8X8);
    check_latches(rig, 0x5a102030);
    close_showing(app);
}

static void the_gamma_table_maps_each_channel_after_conversion(void)
{
    App *app = open_showing(0x40102030);
    Rig *rig = app->rig;
    uint32_t ramp[HEAD_GAMMA_ENTRIES];
    for (uint32_t i = 0; i < COUNT_OF(ramp); i++) {
        ramp[i] = (255 - i) << 16 | i / 2 << 8 | (i + 1) % 256;
    }
    write_head(rig, HEAD_COLOR, 0x77);
    miniport_set_gamma_ramp(rig->kernel->memory.miniport, 0, ramp);
    check_latches(rig, 0x77ef1031);
    CHECK_EQUAL(read_head(rig, HEAD_GAMMA_INDEX), 0);
    flip_to_format(rig, FORMAT_R8G8B8A8);
    check_latches(rig, 0x77cf1011);

    write_head(rig, HEAD_GAMMA_INDEX, 0xffffff20); /* only its low 8 bits exist */
    write_head(rig, HEAD_GAMMA_DATA, 0x00aabbcc);
    CHECK_EQUAL(read_head(rig, HEAD_GAMMA_INDEX), 0x21);
    check_latches(rig, 0x77cfbb11);

    miniport_set_gamma_ramp(rig->kernel->memory.miniport, 0, NULL);
    check_latches(rig, 0x77302010);
    close_showing(app);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_mode_says_how_the_same_bytes_are_read),
        TEST(a_mode_that_cannot_be_scanned_gives_black),
        TEST(alpha_is_filled_unless_it_is_there_and_kept),
        TEST(the_gamma_table_maps_each_channel_after_conversion),
    };
    return RUN_TESTS(cases);
}
