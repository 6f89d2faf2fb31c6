#include "view/waves.h"

#define GRAVITY 9.81
// Its multiples fall evenly between 0 and 1 and never repeat.
#define GOLDEN_RATIO 1.618033988749895

static WaveTrain train(double wavelength, double heading, double travelled, dvec3 eye) {
    vec2s direction = VEC2((float)sin(heading), (float)-cos(heading));
    float frequency = (float)(1 / wavelength);
    double cycles = (direction.x * eye.x + direction.y * eye.z - travelled) * frequency;
    return (WaveTrain){direction, frequency, (float)fmod(cycles + 7 * heading, 1)};
}

void waves_at(const Water *water, double time, dvec3 eye, WaveTrain trains[WAVE_TRAINS]) {
    double heading = fmod(water->heading, 360) * GLM_PI / 180, elapsed = time * water->speed;
    for (int i = 0; i < RIPPLE_TRAINS; i++) {
        double rank = (double)i / (RIPPLE_TRAINS - 1);
        double wavelength = water->wavelength * pow(8, 1 - 2 * rank);
        // Short waves stray further from the wind, and go slower, as they do on deep water.
        double stray = (2 * fmod(i * GOLDEN_RATIO + 0.3, 1) - 1) * (0.9 + 0.6 * rank);
        double pace = 0.6 * sqrt(GRAVITY * wavelength / (2 * GLM_PI));
        trains[i] = train(wavelength, heading + stray, pace * elapsed, eye);
    }
    for (int i = 0; i < GUST_TRAINS; i++)
        trains[RIPPLE_TRAINS + i] =
            train(water->wavelength * 110 * pow(GOLDEN_RATIO, -1.7 * i),
                  heading + 0.5 - 0.55 * i * i, 0.4 * water->wavelength * elapsed, eye);
}
