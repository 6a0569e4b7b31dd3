/* Any bytes give a listing, or a one-line error. A listing that stops early marks where. */
#include <stdlib.h>
#include <string.h>

#include "analysis/raw_buffer.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = NULL;
    size_t text_bytes = 0;
    FILE *out = open_memstream(&text, &text_bytes);
    REQUIRE(out);
    Error error = {""};
    const bool whole = raw_buffer_disassemble(out, "fuzz", data, size, &error);
    fclose(out);
    const RawKind kind = raw_buffer_kind(data, size);
    const bool listed = kind == RAW_GDI || kind == RAW_DMA;
    REQUIRE(listed == (text_bytes > 0));
    REQUIRE(whole ? listed : error.text[0] && !strchr(error.text, '\n'));
    REQUIRE((strstr(text, " <-- ") != NULL) == (listed && !whole));
    REQUIRE(text_bytes <= 128 * (size + 2));
    free(text);
    return 0;
}
