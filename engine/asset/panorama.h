// Projects an equirectangular panorama onto a cube, its middle onto the front face.
#pragma once

#include "asset/image_file.h"
#include "asset/skybox.h"

// The size of face that keeps all of the panorama's detail.
int panorama_face_size(const Raster *panorama);

// Fills in the faces, which are already allocated.
void panorama_project(const Raster *panorama, Skybox *skybox, Workers *workers);
