#include "replay/term/palette.h"

#include <stdlib.h>

enum { CUBE_FIRST = 16, CUBE_SIDE = 6, GREY_FIRST = 232, GREYS = 24 };

/* xterm's 256 colours hold a cube with the levels 0, 95, 135 ... 255, and greys 8, 18 ... 238. */
static int among_256(const int parts[3])
{
    int grey = (int)min64(max64((parts[0] + parts[1] + parts[2]) / 3 - 3, 0) / 10, GREYS - 1);
    int cube = 0, cube_error = 0, grey_error = 0;
    for (int i = 0; i < 3; i++) {
        int step = parts[i] < 48 ? 0 : (int)max64(1, (parts[i] - 35) / 40);
        cube = cube * CUBE_SIDE + step;
        cube_error += abs(parts[i] - (step ? 55 + 40 * step : 0));
        grey_error += abs(parts[i] - (8 + 10 * grey));
    }
    return grey_error < cube_error ? GREY_FIRST + grey : CUBE_FIRST + cube;
}

/* Only the hue is kept. Black or white could be the background, so a grey is the default. */
static int among_8(const int parts[3])
{
    enum { LEAST_HUE = 60 };
    int64_t high = max64(parts[0], max64(parts[1], parts[2]));
    int64_t low = min64(parts[0], min64(parts[1], parts[2]));
    int number = 0;
    for (int i = 0; i < 3; i++)
        number |= (3 * (parts[i] - low) > high - low) << i;
    return high - low < LEAST_HUE ? -1 : number;
}

int palette_number(int32_t colour, int colours)
{
    if (colour == KARST_UNCOLOURED || colours < 8)
        return -1;
    if (!(colour & KARST_EXACT_COLOUR))
        return colour;
    if (colours >= KARST_EXACT_COLOUR)
        return colour & ~KARST_EXACT_COLOUR;
    const int parts[3] = {colour >> 16 & 0xff, colour >> 8 & 0xff, colour & 0xff};
    return colours >= CANVAS_RICH ? among_256(parts) : among_8(parts);
}
