/*
 * A display driver in one page, on a card that has none. It sets a mode, builds a ring, and then
 * moves a square across the screen, with a flip at each vertical blank.
 */
#include <flipsim/card.h>
#include <flipsim/packets.h>
#include <flipsim/registers.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
    PITCH_BYTES = 4 * WIDTH,
    RING_DWORDS = 256,
    FRAME_COUNT = 60,
    SQUARE_SIDE = 40,
    STEP = 10,
    TIMEOUT_NS = 100000000,
};

#define RING_ADDRESS FS_SYSTEM_MEMORY_BASE
#define BUFFER_ADDRESS(index) (FS_VIDEO_MEMORY_BASE + (uint64_t)(index)*PITCH_BYTES * HEIGHT)
#define NAVY 0xff102040U
#define ORANGE 0xffff8000U

typedef struct Driver {
    FsCard card;
    uint32_t *ring;
    uint32_t write_index;
} Driver;

static void check(FsResult result)
{
    if (result != FS_OK) {
        fprintf(stderr, "%s\n", fs_result_name(result));
        exit(EXIT_FAILURE);
    }
}

static void write_register(const Driver *driver, uint32_t address, uint32_t value)
{
    check(fs_card_write_register(driver->card, address, value));
}

static uint32_t read_register(const Driver *driver, uint32_t address)
{
    uint32_t value = 0;
    check(fs_card_read_register(driver->card, address, &value));
    return value;
}

/* VGA's 640x480 at 59.94 Hz. */
static void set_mode(const Driver *driver)
{
    static const uint32_t writes[][2] = {
        {FS_HEAD_PIXEL_CLOCK_HZ, 25175000}, {FS_HEAD_H_ACTIVE, WIDTH},
        {FS_HEAD_H_FRONT_PORCH, 16},        {FS_HEAD_H_SYNC, 96},
        {FS_HEAD_H_BACK_PORCH, 48},         {FS_HEAD_V_ACTIVE, HEIGHT},
        {FS_HEAD_V_FRONT_PORCH, 10},        {FS_HEAD_V_SYNC, 2},
        {FS_HEAD_V_BACK_PORCH, 33},         {FS_HEAD_CONTROL, FS_HEAD_CONTROL_ENABLE},
    };
    for (size_t i = 0; i < sizeof writes / sizeof *writes; i++) {
        write_register(driver, writes[i][0], writes[i][1]);
    }
}

static void start_ring(Driver *driver)
{
    void *ring = NULL;
    check(fs_card_map(driver->card, RING_ADDRESS, sizeof(uint32_t) * RING_DWORDS, &ring));
    driver->ring = ring;
    write_register(driver, FS_CP_RING_BASE_LO, (uint32_t)RING_ADDRESS);
    write_register(driver, FS_CP_RING_BASE_HI, (uint32_t)(RING_ADDRESS >> 32));
    write_register(driver, FS_CP_RING_DWORDS, RING_DWORDS);
}

/* A packet may wrap around the ring's end. Writing the index is the doorbell. */
static void submit(Driver *driver, const uint32_t *dwords, const uint32_t *end)
{
    for (; dwords < end; dwords++) {
        driver->ring[driver->write_index] = *dwords;
        driver->write_index = (driver->write_index + 1) % RING_DWORDS;
    }
    write_register(driver, FS_CP_RING_WRITE, driver->write_index);
}

static void draw_and_flip(Driver *driver, uint32_t frame)
{
    const uint64_t address = BUFFER_ADDRESS(frame % 2);
    uint32_t dwords[32];
    uint32_t *end = dwords;
    end = fs_pack_set_surface(end, (FsSetSurfacePacket){.format = FS_PIXEL_B8G8R8X8,
                                                        .address = address,
                                                        .pitch_bytes = PITCH_BYTES,
                                                        .width = WIDTH,
                                                        .height = HEIGHT});
    end = fs_pack_fill(end, (FsFillPacket){0, 0, WIDTH, HEIGHT, NAVY});
    end = fs_pack_fill(end, (FsFillPacket){frame * STEP, 0, SQUARE_SIDE, SQUARE_SIDE, ORANGE});
    end = fs_pack_flip(end, (FsFlipPacket){.format = FS_PIXEL_B8G8R8X8,
                                           .address = address,
                                           .pitch_bytes = PITCH_BYTES,
                                           .id = frame});
    submit(driver, dwords, end);
}

/* This is the interrupt routine. It returns at the next vertical blank. */
static void wait_for_vertical_blank(const Driver *driver)
{
    uint32_t status = 0;
    check(fs_card_wait_for_interrupt(driver->card, TIMEOUT_NS, &status));
    write_register(driver, FS_IRQ_STATUS, status);
    if (status & FS_IRQ_STATUS_FAULT) {
        fprintf(stderr, "the card reports fault %u\n", read_register(driver, FS_CP_FAULT_CODE));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    Driver driver = {0};
    check(fs_card_create(NULL, &driver.card, NULL));
    set_mode(&driver);
    start_ring(&driver);
    write_register(&driver, FS_IRQ_ENABLE, FS_IRQ_STATUS_VSYNC | FS_IRQ_STATUS_FAULT);

    for (uint32_t frame = 1; frame <= FRAME_COUNT; frame++) {
        draw_and_flip(&driver, frame);
        /* The other buffer is free to draw on once this one is being shown. */
        while (read_register(&driver, FS_HEAD_SHOWN_ID) != frame) {
            wait_for_vertical_blank(&driver);
        }
    }
    wait_for_vertical_blank(&driver);

    FsScreen screen;
    uint64_t time_ns = 0;
    check(fs_card_get_screen(driver.card, 0, &screen));
    check(fs_card_get_time(driver.card, &time_ns));
    const uint32_t *edge = screen.pixels + (size_t)FRAME_COUNT * STEP;
    const bool is_right = edge[-1] == NAVY && edge[0] == ORANGE && !screen.torn;
    printf("%d flips in %.3f s; the square is %s\n", FRAME_COUNT, (double)time_ns / 1e9,
           is_right ? "where it should be" : "lost");
    check(fs_release(driver.card));
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
