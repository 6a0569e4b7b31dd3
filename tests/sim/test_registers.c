#include "tests/support/rig.h"

static void access_rules_and_masks_hold(void)
{
    Rig *rig = rig_create("", false);
    RegisterBus *bus = &rig->fabric.bus;
    rig_write(rig, CP_BASE + CP_SCRATCH, 0xdeadbeef);
    CHECK_EQUAL(rig_read(rig, CP_BASE + CP_SCRATCH), 0xdeadbeef);
    rig_write(rig, CP_BASE + CP_BLIT_CLIENT, UINT32_MAX);
    CHECK_EQUAL(rig_read(rig, CP_BASE + CP_BLIT_CLIENT), 1);
    rig_write(rig, CP_BASE + CP_RESET, 1);
    CHECK_EQUAL(rig_read(rig, CP_BASE + CP_RESET), 0);
    static const uint32_t unwritable[] = {CP_BASE + CP_FAULT_CODE, CP_BASE + CP_SCRATCH + 1,
                                          CP_BASE + 0xfc, 0x4108, 0xfffffffc};
    for (size_t i = 0; i < COUNT_OF(unwritable); i++) {
        CHECK(!register_write(bus, unwritable[i], 1));
        CHECK_EQUAL(rig_read(rig, unwritable[i]), 0);
    }
    register_write64(bus, HEAD_BASE + HEAD_FLIP_NS_LO, 0x1122334455667788);
    CHECK_EQUAL(rig_read(rig, HEAD_BASE + HEAD_FLIP_NS_HI), 0x11223344);
    CHECK_EQUAL(register_read64(bus, HEAD_BASE + HEAD_FLIP_NS_LO), 0x1122334455667788);
    rig_destroy(rig);
}

static void registers_and_fields_do_not_overlap(void)
{
    const RegisterTable *tables[] = {&control_register_table, &stall_register_table,
                                     &cp_register_table, &head_register_table};
    for (size_t t = 0; t < COUNT_OF(tables); t++) {
        bool declared[REGISTERS_PER_BANK] = {0};
        uint32_t claimed[REGISTERS_PER_BANK] = {0};
        for (size_t i = 0; i < tables[t]->row_count; i++) {
            const RegisterRow *row = &tables[t]->rows[i];
            REQUIRE(row->offset % 4 == 0 && row->offset < REGISTER_BANK_BYTES);
            CHECK_EQUAL(declared[row->offset / 4], row->field_mask != 0);
            CHECK_EQUAL(claimed[row->offset / 4] & row->field_mask, 0);
            declared[row->offset / 4] = true;
            claimed[row->offset / 4] |= row->field_mask;
        }
    }
}

static void count_call(void *calls)
{
    ++*(uint64_t *)calls;
}

static void the_interrupt_line_is_level_triggered(void)
{
    Rig *rig = rig_create("driver.interrupt_latency_us=3", false);
    uint64_t calls[1] = {0};
    rig->fabric.interrupts.handler = (Callback){count_call, calls};
    interrupts_raise(&rig->fabric.interrupts, IRQ_STATUS_FENCE | IRQ_STATUS_FAULT);
    rig_run_for(rig, PS_PER_MS);
    CHECK_EQUAL(*calls, 0);
    rig_write(rig, IRQ_BASE + IRQ_ENABLE, IRQ_STATUS_FENCE);
    rig_run_for(rig, 3 * PS_PER_US - 1);
    interrupts_raise(&rig->fabric.interrupts, IRQ_STATUS_FENCE);
    CHECK_EQUAL(*calls, 0);
    rig_run_for(rig, 1);
    CHECK_EQUAL(*calls, 1);
    rig_run_for(rig, 4 * PS_PER_US);
    CHECK_EQUAL(*calls, 2);
    rig_write(rig, IRQ_BASE + IRQ_STATUS, IRQ_STATUS_FENCE);
    rig_run_for(rig, PS_PER_MS);
    CHECK_EQUAL(*calls, 2);
    CHECK_EQUAL(rig_read(rig, IRQ_BASE + IRQ_STATUS), IRQ_STATUS_FAULT);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(access_rules_and_masks_hold),
        TEST(registers_and_fields_do_not_overlap),
        TEST(the_interrupt_line_is_level_triggered),
    };
    return RUN_TESTS(cases);
}
