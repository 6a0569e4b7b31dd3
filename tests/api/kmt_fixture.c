#include "tests/api/kmt_fixture.h"

#include <string.h>

Fixture kmt_open(uint32_t monitor_count, const char *setting)
{
    Fixture fixture = fixture_bare(monitor_count, setting);
    OK(fs_kmt_create_device(fixture.machine, 0, FS_PRIORITY_NORMAL, &fixture.device));
    return fixture;
}

FsAllocation kmt_allocate(const Fixture *fixture, FsAllocationDesc desc)
{
    FsAllocation allocation = 0;
    OK(fs_kmt_create_allocation(fixture->device, &desc, &allocation));
    return allocation;
}

void kmt_write(FsAllocation allocation, const void *bytes, size_t byte_count)
{
    FsLocked locked;
    OK(fs_kmt_lock(allocation, 0, &locked));
    memcpy(locked.bits, bytes, byte_count);
    OK(fs_kmt_unlock(allocation));
}

void kmt_read(FsAllocation allocation, void *bytes, size_t byte_count)
{
    FsLocked locked;
    OK(fs_kmt_lock(allocation, FS_KMT_LOCK_READ_ONLY, &locked));
    memcpy(bytes, locked.bits, byte_count);
    OK(fs_kmt_unlock(allocation));
}

uint32_t kmt_pixel(const Fixture *fixture, FsAllocation allocation, int32_t x, int32_t y)
{
    const FsAllocation copy =
        kmt_allocate(fixture, (FsAllocationDesc){1, 1, BGRA, .flags = CPU_VISIBLE});
    uint32_t pixel = 0;
    OK(fs_kmt_blt(fixture->device, allocation, &(FsRect){x, y, x + 1, y + 1}, copy, NULL, 0, 0));
    kmt_read(copy, &pixel, sizeof pixel);
    OK(fs_release(copy));
    return pixel;
}

FsMessage last_message(const Fixture *fixture)
{
    FsMessage message;
    OK(fs_machine_get_message(fixture->machine, &message));
    return message;
}

uint64_t now_ns(const Fixture *fixture)
{
    uint64_t time_ns = 0;
    OK(fs_machine_get_time(fixture->machine, &time_ns));
    return time_ns;
}
