/* A small machine with a kernel device, made through the public API alone. */
#ifndef TESTS_API_KMT_FIXTURE_H
#define TESTS_API_KMT_FIXTURE_H

#include "tests/api/fixture.h"

enum {
    BGRA = FS_DXGI_FORMAT_B8G8R8A8_UNORM,
    CPU_VISIBLE = FS_ALLOCATION_CPU_VISIBLE,
};

/* Its `device` is a kernel device. The monitors and `setting` are those of fixture_bare(). */
Fixture kmt_open(uint32_t monitor_count, const char *setting);

FsAllocation kmt_allocate(const Fixture *fixture, FsAllocationDesc desc);

/* These take the first bytes of a CPU-visible allocation's top row. */
void kmt_write(FsAllocation allocation, const void *bytes, size_t byte_count);
void kmt_read(FsAllocation allocation, void *bytes, size_t byte_count);

/* Of an allocation with 32-bit colour pixels, wherever it is. */
uint32_t kmt_pixel(const Fixture *fixture, FsAllocation allocation, int32_t x, int32_t y);

FsMessage last_message(const Fixture *fixture);
uint64_t now_ns(const Fixture *fixture);

#endif
