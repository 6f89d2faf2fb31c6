// The built-in shapes, each one unit across and centred on the origin.
#pragma once

#include "asset/mesh.h"

Mesh *box_mesh(void);
Mesh *plane_mesh(void);
Mesh *pyramid_mesh(void);
Mesh *tetrahedron_mesh(void); // its corners lie on the sphere

Mesh *sphere_mesh(int subdivisions);
Mesh *sphere_outline_mesh(float radius);

Mesh *cylinder_mesh(int segments);
Mesh *cone_mesh(int segments);
Mesh *disk_mesh(int segments);
Mesh *capsule_mesh(int segments, float height);
Mesh *torus_mesh(int segments, float thickness); // the middle of the tube is one unit across

// A polygon or polyhedron with its corners on a circle or sphere of radius 1 comes as close to the
// centre as its inradius. Enlarged a little, a coarse one lies as far outside a finer one as inside
// it, which halves its error and keeps its apparent size.
typedef struct {
    float growth, error;
} Straddle;

static inline Straddle straddle(float inradius, float finest_inradius) {
    float growth = (1 + finest_inradius) / (1 + inradius);
    return (Straddle){growth, growth - finest_inradius};
}
