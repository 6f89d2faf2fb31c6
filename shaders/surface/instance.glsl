// What each instance of a mesh brings with it.
layout(location = 4) in mat3x4 instance_rows; // from the mesh to the eye-relative world
layout(location = 7) in vec4 instance_color;
