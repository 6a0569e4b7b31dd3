/*
 * Text as editors, shells and spreadsheets save it, brought to one form: valid UTF-8 with LF line
 * ends, no byte-order mark, and a NUL at the end and nowhere else. It is seen through a window that
 * slides over it, so its size costs no memory.
 *
 * zlib unpacks gzip, and ICU recognises and converts Unicode. Other bytes are Windows-1252, and a
 * character that cannot be decoded becomes U+FFFD.
 *
 * A failure ends the text early and is kept for text_reader_check(), so that parsers need not ask.
 */
#ifndef SIM_UTIL_TEXT_READER_H
#define SIM_UTIL_TEXT_READER_H

#include "sim/util/error.h"

#define TEXT_AHEAD_BYTES (64 * KIB + 8)
#define TEXT_FREELY_UNPACKED_BYTES (128 * MIB)
/* applies to a gzip file that unpacks to more than TEXT_FREELY_UNPACKED_BYTES */
#define TEXT_MAX_PACKING_RATIO 400

typedef struct TextReader TextReader;

/*
 * Opens a file, a pipe, or stdin for "-". The limit holds before and after unpacking. These return
 * NULL without memory, and the path or name must outlive the reader.
 */
TextReader *text_reader_open(const char *path, uint64_t limit_bytes);
TextReader *text_reader_open_memory(const char *name, const void *bytes, size_t byte_count,
                                    uint64_t limit_bytes);
void text_reader_close(TextReader *reader); /* takes NULL */

/* The next TEXT_AHEAD_BYTES at least, or all that is left; valid until text_reader_advance(). */
const char *text_reader_peek(const TextReader *reader);
void text_reader_advance(TextReader *reader, size_t byte_count);

/* Whether the text, which has been read to its end, is that of a gzip file that was cut short. */
bool text_reader_was_cut(const TextReader *reader);

/*
 * These fail if reading did, with an error that names the file. The second also refuses gzip data
 * that was cut short.
 */
bool text_reader_check(const TextReader *reader, Error *error);
bool text_reader_check_whole(const TextReader *reader, Error *error);

/* What messages call the input at this path. */
const char *input_name(const char *path);

#endif
