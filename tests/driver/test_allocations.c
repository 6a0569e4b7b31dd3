/* Allocations, and their places in the segments. */
#include "tests/driver/rig.h"

static Status create(Rig *rig, AllocationDesc desc, Allocation **allocation)
{
    return allocation_create(&rig->kernel->memory, &desc, allocation);
}

static void check_place(const Allocation *made, Allocation *const *others, size_t count)
{
    const AllocationDesc *desc = &made->info.desc;
    const uint64_t base = desc->cpu_visible ? SYSTEM_MEMORY_BASE : VIDEO_MEMORY_BASE;
    const uint64_t begin = allocation_home(made)->address;
    const uint64_t end = begin + (uint64_t)made->info.pitch_bytes * desc->height;
    CHECK(made->info.pitch_bytes >= 4 * desc->width);
    CHECK_EQUAL(begin % PAGE_BYTES, 0);
    CHECK(begin >= base && end <= base + (desc->cpu_visible ? 128 : 32) * MIB);
    for (size_t i = 0; i < count; i++) {
        if (others[i] && others[i] != made) {
            const Range *other = allocation_home(others[i]);
            CHECK(end <= other->address || other->address + other->size_bytes <= begin);
        }
    }
}

static void live_allocations_never_overlap(void)
{
    Rig *rig = rig_create(NULL);
    Allocation *live[32] = {0};
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        Allocation **slot = &live[random_below(&random, COUNT_OF(live))];
        allocation_release(*slot);
        AllocationDesc desc = {.format = FORMAT_B8G8R8A8};
        desc.width = 1 + random_below(&random, 400);
        desc.height = 1 + random_below(&random, 400);
        desc.cpu_visible = random_below(&random, 2);
        REQUIRE(create(rig, desc, slot) == STATUS_SUCCESS);
        check_place(*slot, live, COUNT_OF(live));
        CHECK_EQUAL(allocation_map(&rig->kernel->memory, *slot) != NULL, desc.cpu_visible);
    }
    for (size_t i = 0; i < COUNT_OF(live); i++) {
        allocation_release(live[i]);
    }
    rig_destroy(rig);
}

/* The driver's own share is under 2 MiB. Video memory is not the limit: what backs it is. */
static void exhaust(bool cpu_visible)
{
    Rig *rig = rig_create("memory.video_mib=2 memory.aperture_mib=2 memory.system_mib=5");
    const AllocationDesc mebibyte = {512, 512, FORMAT_B8G8R8A8, .cpu_visible = cpu_visible};
    Allocation *made[5] = {0};
    size_t count = 0;
    while (count < COUNT_OF(made) && create(rig, mebibyte, &made[count]) == STATUS_SUCCESS) {
        count++;
    }
    REQUIRE(count == 3 || count == 4);
    CHECK_EQUAL(create(rig, mebibyte, &made[count]), STATUS_NO_MEMORY);
    CHECK(!made[count]);
    const uint64_t hole = made[1]->backing.address;
    allocation_release(made[1]);
    REQUIRE(create(rig, mebibyte, &made[1]) == STATUS_SUCCESS);
    CHECK_EQUAL(made[1]->backing.address, hole);
    for (size_t i = 0; i < count; i++) {
        allocation_release(made[i]);
    }
    rig_destroy(rig);
}

static void full_memory_refuses_until_something_is_freed(void)
{
    exhaust(false);
    exhaust(true);
}

static void impossible_surfaces_are_refused(void)
{
    static const AllocationDesc descs[] = {
        {0, 1, FORMAT_B8G8R8A8, .cpu_visible = false},
        {1, 0, FORMAT_B8G8R8A8, .cpu_visible = false},
        {16385, 1, FORMAT_B8G8R8A8, .cpu_visible = false},
        {1, 16385, FORMAT_B8G8R8A8, .cpu_visible = false},
        {0x40000001, 1, FORMAT_B8G8R8A8, .cpu_visible = false},
        {1, 1, FORMAT_NONE, .cpu_visible = false},
        {1, 1, FORMAT_COUNT, .cpu_visible = false},
    };
    Rig *rig = rig_create(NULL);
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        Allocation *made = NULL;
        rig->message[0] = '\0';
        CHECK_EQUAL(create(rig, descs[i], &made), STATUS_INVALID_PARAMETER);
        CHECK_CONTAINS(rig->message, "CreateAllocation");
    }
    rig_destroy(rig);
}

static void queued_work_keeps_a_released_allocation_in_place(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *released = rig_canvas(rig, 16, 16);
    const uint64_t address = released->backing.address;
    CHECK_EQUAL(device_fill(device, released, rect_at(0, 0, 16, 16), RED), STATUS_SUCCESS);
    CHECK_EQUAL(device_flush(device), STATUS_SUCCESS);
    allocation_release(released);
    Allocation *during = rig_canvas(rig, 16, 16);
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    CHECK_EQUAL(rig_canvas_pixel(rig, during, 0, 0), 0);
    rig_run_refreshes(rig, 1);
    Allocation *after = rig_canvas(rig, 16, 16);
    CHECK_EQUAL(after->backing.address, address);
    allocation_release(during);
    allocation_release(after);
    device_destroy(device);
    rig_destroy(rig);
}

static void a_machine_too_small_for_its_mode_says_so(void)
{
    MachineConfig config = {.settings = settings_default(),
                            .monitors[0].mode = {148500000, {1920, 88, 44, 148}, {1080, 4, 5, 36}},
                            .monitor_count = 1,
                            .timing_only = true};
    /* Room for no surface of 8 MiB, and for two of the three. */
    for (uint32_t mib = 1; mib <= 17; mib += 16) {
        Error error;
        config.settings.memory_video_mib = mib;
        CHECK(!machine_create(&config, &error));
        CHECK_CONTAINS(error.text, "raise memory.video_mib");
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(live_allocations_never_overlap),
        TEST(full_memory_refuses_until_something_is_freed),
        TEST(impossible_surfaces_are_refused),
        TEST(queued_work_keeps_a_released_allocation_in_place),
        TEST(a_machine_too_small_for_its_mode_says_so),
    };
    return RUN_TESTS(cases);
}
