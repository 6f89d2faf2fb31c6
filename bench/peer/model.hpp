#pragma once

#include "mesh.hpp"

#include <filesystem>

// The file's triangles as one mesh, without its materials, and simplified copies of that.
Levels model_levels(const std::filesystem::path &path);
