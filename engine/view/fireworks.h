// The rockets that are in the air at one instant. Their sparks are left to shaders/fireworks/.
#pragma once

#include "view/view.h"

// No spark is drawn larger than this many times its size.
#define LARGEST_SPARK 2.0f

// A burst's smoke is gone after this many times its sparks' life.
#define SMOKE_LIVES 3.5f

// A rocket and its burst, in the world's units and along its axes.
typedef struct {
    const char *name;
    BurstShape shape;
    uint32_t seed;
    vec3s color;
    dvec3 center; // where it bursts
    vec3s climb;  // from where it left to `center`
    mat3s axes;   // take the shape, of radius 1, to its full size
    float radius; // no less than any direction's length under `axes`
    float age;    // since the burst; negative on the way up
    float rise, life;
    float gravity;
    float spark_radius;
    float trail, tail; // seconds of streak behind a spark, and behind the rocket
    float glow, smoke;
    uint32_t sparks;
    uint32_t stars; // the first sparks, which have trails and which the others accompany
} Rocket;

typedef ARRAY(Rocket) Rockets;

typedef struct {
    Rockets rockets;
    Rockets smoking; // bursts whose smoke is in the air
    size_t sparks;   // alive, whether in view or not
} Display;

// Replaces what `display` held.
void display_gather(Display *display, Pose *pose);
void display_free(Display *display);

// A sphere, measured from the eye.
typedef struct {
    vec3s center;
    float radius;
} Ball;

// Holds a burst's sparks and their trails, as they are now.
Ball burst_bounds(const Rocket *rocket, dvec3 eye);
// Holds a rocket, its tail, its flash and its haze.
Ball shell_bounds(const Rocket *rocket, dvec3 eye);
// About where a rocket has climbed to, or where the middle of its burst has sunk to.
dvec3 rocket_middle(const Rocket *rocket);
