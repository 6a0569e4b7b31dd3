#include "display/registers.h"

static const RegisterRow rows[] = {HEAD_REGISTERS(REGISTER_ROW, FIELD_ROW)};
const RegisterTable head_register_table = {"Display head", HEAD_BASE, rows, COUNT_OF(rows)};

bool head_write_flip(RegisterBus *bus, uint32_t head, const HeadFlip *flip)
{
    register_write64(bus, head_register(head, HEAD_ADDRESS_LO), flip->address);
    register_write(bus, head_register(head, HEAD_PITCH_BYTES), flip->pitch_bytes);
    register_write(bus, head_register(head, HEAD_FORMAT), flip->format);
    register_write(bus, head_register(head, HEAD_FLIP_ID), flip->id);
    return register_write(bus, head_register(head, HEAD_FLIP),
                          flip->immediate ? HEAD_FLIP_IMMEDIATE : 0);
}
