/* The public headers flipsim/registers.h and flipsim/packets.h, from the hardware's tables. */
#ifndef APP_HARDWARE_HEADERS_H
#define APP_HARDWARE_HEADERS_H

void print_registers_header(void);
void print_packets_header(void);

#endif
