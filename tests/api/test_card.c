/* The bare card, the generated headers, and the pointer's calls. */
#include <stdlib.h>
#include <string.h>

#include "dmaengine/packets.h"
#include "flipsim/packets.h"
#include "flipsim/registers.h"
#include "tests/api/fixture.h"

static FsCard start_head(uint32_t head)
{
    /* A line takes 100 us, and a refresh 10 ms, of which the blank is the first. */
    static const uint32_t mode[] = {1000000, 80, 5, 5, 10, 90, 2, 2, 6};
    static const char *const settings[] = {"display.fifo_bytes=1024", NULL};
    FsCard card = 0;
    OK(fs_card_create(&(FsCardDesc){NULL, settings, .head_count = head + 1}, &card, NULL));
    for (uint32_t i = 0; i < COUNT_OF(mode); i++) {
        OK(fs_card_write_register(card, FS_HEAD_PIXEL_CLOCK_HZ + FS_HEAD_OFFSET(head) + 4 * i,
                                  mode[i]));
    }
    OK(fs_card_write_register(card, FS_HEAD_CONTROL + FS_HEAD_OFFSET(head),
                              FS_HEAD_CONTROL_ENABLE));
    return card;
}

static void an_interrupt_ends_the_wait_and_stays_until_it_is_cleared(void)
{
    const FsCard card = start_head(1);
    const uint32_t vsync = 2U << FS_IRQ_STATUS_VSYNC_SHIFT;
    uint32_t status = 1;
    uint64_t time_ns = 0;
    CHECK_EQUAL(fs_card_wait_for_interrupt(card, 25000000, &status), FS_STATUS_TIMEOUT);
    CHECK_EQUAL(status, 0);
    OK(fs_card_write_register(card, FS_IRQ_STATUS, UINT32_MAX));
    OK(fs_card_write_register(card, FS_IRQ_ENABLE, UINT32_MAX));
    for (int i = 0; i < 2; i++) {
        OK(fs_card_wait_for_interrupt(card, 25000000, &status));
        OK(fs_card_get_time(card, &time_ns));
        CHECK_EQUAL(status, vsync);
        CHECK_EQUAL(time_ns, 30000000);
    }
    OK(fs_card_write_register(card, FS_IRQ_STATUS, status));
    OK(fs_card_advance(card, 3550000));
    OK(fs_card_read_register(card, FS_HEAD_SCAN_LINE + FS_HEAD_OFFSET(1), &status));
    CHECK_EQUAL(status, 25);
    OK(fs_release(card));
}

static void the_screen_follows_the_processors_writes(void)
{
    const FsCard card = start_head(0);
    const uint32_t plane[] = {0, 1, 4 * 80, FS_PIXEL_B8G8R8X8};
    void *mapped = NULL;
    FsScreen screen;
    uint64_t bytes = 0;
    CHECK_EQUAL(fs_card_get_screen(card, 0, &screen), FS_ERR_NOTFOUND);
    for (uint32_t i = 0; i < COUNT_OF(plane); i++) {
        OK(fs_card_write_register(card, FS_PLANE_ADDRESS_LO + 4 * i, plane[i]));
    }
    OK(fs_card_write_register(card, FS_HEAD_FLIP, 1));
    OK(fs_card_advance(card, 50000000));
    OK(fs_card_map(card, FS_VIDEO_MEMORY_BASE, UINT64_C(4) * 80 * 90, &mapped));
    for (uint32_t color = 1; color < 4; color++) {
        /* The beam is at line 40, so it has yet to reach only the second of these. */
        OK(fs_card_advance(card, 5000000));
        ((uint32_t *)mapped)[0] = ((uint32_t *)mapped)[80 * 90 - 1] = color;
        OK(fs_card_advance(card, 5000000));
        OK(fs_card_get_screen(card, 0, &screen));
        CHECK_EQUAL(screen_at(screen, 0, 0), 0xff000000 | (color - 1));
        CHECK_EQUAL(screen_at(screen, 79, 89), 0xff000000 | color);
    }
    OK(fs_card_get_counter(card, "total_bytes", &bytes));
    CHECK_NEAR(bytes, 7.5 * 4 * 80 * 90, 0.5 * 4 * 80 * 90);
    OK(fs_release(card));
}

static void bad_arguments_are_refused(void)
{
    const FsCard card = start_head(0);
    const Fixture fixture = fixture_bare(1, NULL);
    const FsHandle wrong[] = {0, fixture.machine, card + 1};
    FsCard other = 1;
    FsMessage why_not;
    uint32_t value = 0;
    uint64_t wide = 0;
    void *pointer = NULL;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        CHECK_EQUAL(fs_card_read_register(wrong[i], 0, &value), FS_ERR_INVALIDCALL);
        CHECK_EQUAL(fs_card_write_register(wrong[i], 0, 0), FS_ERR_INVALIDCALL);
        CHECK_EQUAL(fs_card_map(wrong[i], FS_VIDEO_MEMORY_BASE, 4, &pointer), FS_ERR_INVALIDCALL);
        CHECK_EQUAL(fs_card_advance(wrong[i], 1), FS_ERR_INVALIDCALL);
        CHECK_EQUAL(fs_card_wait_for_interrupt(wrong[i], 1, &value), FS_ERR_INVALIDCALL);
        CHECK_EQUAL(fs_card_get_time(wrong[i], &wide), FS_ERR_INVALIDCALL);
        CHECK_EQUAL(fs_card_get_screen(wrong[i], 0, &(FsScreen){0}), FS_ERR_INVALIDCALL);
        CHECK_EQUAL(fs_card_get_counter(wrong[i], "flips", &wide), FS_ERR_INVALIDCALL);
    }
    CHECK_EQUAL(fs_machine_advance(card, 1), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_kmt_create_device(card, 0, 0, &other), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_card_advance(card, UINT64_MAX), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_card_read_register(card, FS_HEAD_STATUS + FS_HEAD_OFFSET(1), &value),
                FS_ERR_NOTFOUND);
    CHECK_EQUAL(fs_card_write_register(card, FS_HEAD_STATUS, 0), FS_ERR_NOTFOUND);
    CHECK_EQUAL(fs_card_map(card, FS_APERTURE_BASE, 4, &pointer), FS_ERR_NOTFOUND);
    CHECK_EQUAL(fs_card_map(card, FS_VIDEO_MEMORY_BASE, UINT64_MAX, &pointer), FS_ERR_NOTFOUND);
    CHECK_EQUAL(fs_card_create(&(FsCardDesc){.head_count = 5}, &other, &why_not),
                FS_ERR_NOTAVAILABLE);
    CHECK_CONTAINS(why_not.text, "1 to 4 heads");
    CHECK_EQUAL(other, 0);
    OK(fs_release(card));
    CHECK_EQUAL(fs_card_advance(card, 1), FS_ERR_INVALIDCALL);
    fixture_close(&fixture);
}

/* The public structures have the members of the hardware's, in the same order. */
static void the_public_packers_write_what_the_hardware_reads(void)
{
    Random random = {1};
    for (int round = 0; round < 20; round++) {
        uint32_t packed[PACKET_MAX_DWORDS];
        uint8_t encoded[PACKET_MAX_BYTES];
        Packet packet;
        random_fill(&random, &packet, sizeof packet);
#define P(name, type, member, ...)                                                  \
    {                                                                               \
        Fs##type##Packet fields;                                                    \
        memcpy(&fields, &packet.member, sizeof fields);                             \
        packet.opcode = OP_##name;                                                  \
        packet_encode(&packet, encoded);                                            \
        CHECK(fs_pack_##member(packed, fields) == packed + FS_OP_##name##_DWORDS && \
              memcmp(packed, encoded, packet_bytes(OP_##name)) == 0);               \
    }
        PACKETS(P)
#undef P
    }
}

/* Two columns of two rows give the four pairs of bits that Microsoft's table lists. */
static void a_monochrome_pointer_is_black_white_clear_and_inverse(void)
{
    static const uint8_t masks[] = {0x00, 0xc0, 0x40, 0x40};
    const Fixture fixture = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsPointerShape shape = {FS_POINTER_MONOCHROME, 2, 2, 1, masks, .pixels_size = sizeof masks};
    CHECK_EQUAL(fs_kmt_set_pointer_position(fixture.machine, 0, 0, 0, true),
                FS_STATUS_INVALID_PARAMETER);
    fixture_show(&fixture, 0xff204060);
    OK(fs_kmt_set_pointer_shape(fixture.machine, 0, &shape));
    OK(fs_kmt_set_pointer_position(fixture.machine, 0, WINDOW_LEFT, WINDOW_TOP, true));
    const FsScreen screen = fixture_screen(&fixture, 0);
    CHECK_EQUAL(screen_at(screen, WINDOW_LEFT, WINDOW_TOP), 0xff000000);
    CHECK_EQUAL(screen_at(screen, WINDOW_LEFT + 1, WINDOW_TOP), 0xffffffff);
    CHECK_EQUAL(screen_at(screen, WINDOW_LEFT, WINDOW_TOP + 1), 0xff204060);
    CHECK_EQUAL(screen_at(screen, WINDOW_LEFT + 1, WINDOW_TOP + 1), 0xffdfbf9f);
    shape.pixels_size--;
    CHECK_EQUAL(fs_kmt_set_pointer_shape(fixture.machine, 0, &shape), FS_STATUS_INVALID_PARAMETER);
    shape = (FsPointerShape){FS_POINTER_COLOR, 257, 1, 4 * 257, masks, .pixels_size = 4 * 257};
    CHECK_EQUAL(fs_kmt_set_pointer_shape(fixture.machine, 0, &shape), FS_STATUS_INVALID_PARAMETER);
    fixture_close(&fixture);
}

static void a_program_loads_a_miniport_and_is_told_what_it_broke(void)
{
    FsMachine machine = 0;
    FsKmtDevice device = 0;
    FsAllocation allocation = 0;
    FsMessage message;
    CHECK_EQUAL(fs_machine_create_with_miniport(NULL, "nothing.so", &machine, &message),
                FS_ERR_NOTAVAILABLE);
    CHECK_CONTAINS(message.text, "miniport nothing.so: No such file");
    setenv("BUG", "no-chroma", 1);
    OK(fs_machine_create_with_miniport(NULL, BUGGY, &machine, NULL));
    OK(fs_kmt_create_device(machine, 0, FS_PRIORITY_NORMAL, &device));
    CHECK(fs_kmt_create_allocation(device,
                                   &(FsAllocationDesc){256, 256, .format = FS_DXGI_FORMAT_NV12},
                                   &allocation) < 0);
    CHECK_EQUAL(fs_machine_advance(machine, 1), FS_ERR_DRIVERINTERNALERROR);
    OK(fs_machine_get_message(machine, &message));
    CHECK_CONTAINS(message.text, "DxgkDdiCreateAllocation");
    OK(fs_release(machine));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(an_interrupt_ends_the_wait_and_stays_until_it_is_cleared),
        TEST(the_screen_follows_the_processors_writes),
        TEST(bad_arguments_are_refused),
        TEST(the_public_packers_write_what_the_hardware_reads),
        TEST(a_monochrome_pointer_is_black_white_clear_and_inverse),
        TEST(a_program_loads_a_miniport_and_is_told_what_it_broke),
    };
    return RUN_TESTS(cases);
}
