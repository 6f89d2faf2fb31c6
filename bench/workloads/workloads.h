#pragma once

#include "base/array.h"
#include "props.h"

// Writes the members of a scene's top level. What `size` counts is up to the workload.
typedef void WorkloadWriter(Writer *writer, int size);

typedef struct {
    const char *name;
    WorkloadWriter *write;
    int size;
} Workload;

typedef LIST(Workload) Workloads;

extern const Workloads BASIC_WORKLOADS;   // each stresses one part of a renderer
extern const Workloads PLACE_WORKLOADS;   // mixed scenes, where the easy shortcuts do not apply
extern const Workloads FEATURE_WORKLOADS; // textures and MSAA, shadows, and effects
extern const Workloads SCALE_WORKLOADS;   // for Diorama alone

// The basic workloads that are also run at other sizes.
WorkloadWriter write_lights, write_fireworks;

#define WRITE_CAMERA(writer, far, ...)                                                             \
    write_camera(writer, far, (Shot[]){__VA_ARGS__}, sizeof((Shot[]){__VA_ARGS__}) / sizeof(Shot))
