/* Decodes a PNG on stdin to rows of R, G and B on stdout. */
#include <png.h>
#include <stdlib.h>

int main(void)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_stdio(&image, stdin)) {
        return 1;
    }
    image.format = PNG_FORMAT_RGB;
    size_t bytes = (size_t)3 * image.width * image.height;
    void *pixels = malloc(bytes);
    int is_done = pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL) &&
                  fwrite(pixels, bytes, 1, stdout) == 1;
    free(pixels);
    return !is_done;
}
