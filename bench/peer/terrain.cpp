#include "terrain.hpp"

#include "mesh.hpp"

#include <osg/LOD>

#include <algorithm>
#include <fstream>

namespace {

constexpr int TILE_CELLS = 64, COARSEST_STEP = 16;
constexpr float CELL_PIXELS = 6; // where a coarser level takes over; 8 fails the picture gate

class Heightmap {
  public:
    Heightmap(const std::filesystem::path &path, osg::Vec3 metres)
        : samples(std::filesystem::file_size(path) / 2), size(metres) {
        cells = int(std::lround(std::sqrt(samples.size()))) - 1;
        if (path.extension() != ".r16" || cells % TILE_CELLS != 0)
            throw std::runtime_error("unsupported heightmap " + path.string());
        std::ifstream(path, std::ios::binary)
            .read(reinterpret_cast<char *>(samples.data()), std::streamsize(2 * samples.size()));
    }

    int cells_a_side() const {
        return cells;
    }

    float cell_width() const {
        return size.x() / float(cells);
    }

    Vertex vertex(int column, int row) const {
        osg::Vec3 east = point(column + 1, row) - point(column - 1, row);
        osg::Vec3 normal = east ^ (point(column, row - 1) - point(column, row + 1));
        normal.normalize();
        return {point(column, row), normal, {}};
    }

  private:
    osg::Vec3 point(int column, int row) const {
        column = std::clamp(column, 0, cells);
        row = std::clamp(row, 0, cells);
        osg::Vec3 share(float(column) / float(cells) - 0.5f,
                        float(samples[row * (cells + 1) + column]) / 65535,
                        float(row) / float(cells) - 0.5f);
        return osg::componentMultiply(share, size);
    }

    std::vector<uint16_t> samples;
    osg::Vec3 size;
    int cells;
};

// A skirt hangs from the edges, to close the gaps towards tiles at other levels.
Mesh tile_mesh(const Heightmap &map, int west, int north, int step, bool with_skirt) {
    int margin = with_skirt ? step : 0;
    Mesh mesh;
    for (int z = TILE_CELLS + margin; z >= -margin; z -= step) {
        for (int x = -margin; x <= TILE_CELLS + margin; x += step) {
            int column = std::clamp(x, 0, TILE_CELLS), row = std::clamp(z, 0, TILE_CELLS);
            mesh.vertices.push_back(map.vertex(west + column, north + row));
            if (column != x || row != z)
                mesh.vertices.back().position.y() -= float(step) * map.cell_width();
        }
        if (z < TILE_CELLS + margin)
            mesh.join_last_rows((TILE_CELLS + 2 * margin) / step + 1);
    }
    return mesh;
}

} // namespace

osg::NodeList terrain_tiles(const Setup &setup, Json terrain) {
    terrain.allow_only({"type", "heightmap", "size", "material"});
    Heightmap map(setup.folder / terrain["heightmap"].text(),
                  terrain["size"].vector({100, 10, 100}));
    float reach = map.cell_width() * setup.pixels_per_metre() / CELL_PIXELS;
    int last_step = setup.reference ? 1 : COARSEST_STEP;
    osg::NodeList tiles;
    for (int north = 0; north < map.cells_a_side(); north += TILE_CELLS)
        for (int west = 0; west < map.cells_a_side(); west += TILE_CELLS) {
            osg::ref_ptr tile = new osg::LOD;
            for (int step = 1; step <= last_step; step *= 2)
                tile->addChild(tile_mesh(map, west, north, step, !setup.reference).geometry(false),
                               step == 1 ? 0 : reach * float(step),
                               step == last_step ? FLT_MAX : reach * float(2 * step));
            tiles.emplace_back(tile);
        }
    return tiles;
}
