#include "common/math/angle.h"

#include "common/math/scalar.h"

/* Each series has enough terms for the next one to be lost in rounding. */
enum { TAYLOR_TERMS = 9, ARCTANGENT_TERMS = 12, HALVINGS = 2 };

/* 1 - x²/(n(n+1)) × (1 - x²/((n+2)(n+3)) × ...): the cosine for n = 1, and sine / x for n = 2. */
static double taylor_series(double radians, int first) {
    double square = radians * radians, sum = 1;
    for (int n = first + 2 * (TAYLOR_TERMS - 1); n >= first; n -= 2)
        sum = 1 - square / (n * (n + 1)) * sum;
    return sum;
}

static double sine_after_quarters(double degrees, int extra_quarters) {
    double within_a_turn = fmod(degrees, 360), quarters = round_half_up(within_a_turn / 90);
    double radians = (within_a_turn - quarters * 90) * RADIANS_PER_DEGREE;
    int quadrant = ((int)quarters + 4 + extra_quarters) % 4;
    double magnitude =
        quadrant % 2 ? taylor_series(radians, 1) : radians * taylor_series(radians, 2);
    return quadrant < 2 ? magnitude : 0 - magnitude;
}

double sin_deg(double degrees) {
    return sine_after_quarters(degrees, 0);
}

double cos_deg(double degrees) {
    return sine_after_quarters(degrees, 1);
}

static double atan_deg(double slope) {
    if (slope == 1) return 45;
    for (int i = 0; i < HALVINGS; i++) slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int n = 2 * ARCTANGENT_TERMS - 1; n > 0; n -= 2) sum = 1.0 / n - slope * slope * sum;
    return slope * sum * (1 << HALVINGS) / RADIANS_PER_DEGREE;
}

double atan2_deg(double y, double x) {
    double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0) return 0;
    double angle = rise <= run ? atan_deg(rise / run) : 90 - atan_deg(run / rise);
    if (x < 0) angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

double degrees_wrap(double degrees) {
    double wrapped = fmod(degrees, 360);
    if (wrapped < 0) wrapped += 360;
    return wrapped < 360 ? wrapped : 0;
}

double degrees_between(double from, double to) {
    double turn = degrees_wrap(to - from);
    return turn > 180 ? turn - 360 : turn;
}
