/* Writes the man page, for `flipsim reference man`. */
#ifndef APP_MAN_PAGE_H
#define APP_MAN_PAGE_H

void print_man_page(void);

#endif
