#include "mesh.hpp"

#include <meshoptimizer.h>

void Mesh::join_last_rows(unsigned columns) {
    for (unsigned upper = vertices.size() - columns; upper + 1 < vertices.size(); upper++) {
        unsigned lower = upper - columns;
        indices.insert(indices.end(), {lower, lower + 1, upper, upper, lower + 1, upper + 1});
    }
}

void Mesh::append(const Mesh &other, const osg::Matrix &placement) {
    for (unsigned index : other.indices)
        indices.push_back(vertices.size() + index);
    osg::Matrix inverse = osg::Matrix::inverse(placement);
    for (const Vertex &vertex : other.vertices)
        vertices.push_back({vertex.position * placement,
                            osg::Matrix::transform3x3(inverse, vertex.normal), vertex.uv});
}

void Mesh::optimise() {
    std::vector<unsigned> kept;
    for (size_t i = 0; i < indices.size(); i += 3) {
        auto corner = [&](int which) { return vertices[indices[i + which]].position; };
        if (corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0))
            kept.insert(kept.end(), &indices[i], &indices[i] + 3);
    }
    indices = kept;
    meshopt_optimizeVertexCache(indices.data(), kept.data(), kept.size(), vertices.size());
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(),
                                                vertices.data(), vertices.size(), sizeof(Vertex)));
}

osg::ref_ptr<osg::Geometry> Mesh::geometry(bool with_uvs) const {
    osg::ref_ptr positions = new osg::Vec3Array(vertices.size());
    osg::ref_ptr normals = new osg::Vec3Array(vertices.size());
    osg::ref_ptr uvs = new osg::Vec2Array(vertices.size());
    for (size_t i = 0; i < vertices.size(); i++) {
        (*positions)[i] = vertices[i].position;
        (*normals)[i] = vertices[i].normal;
        (*uvs)[i] = vertices[i].uv;
    }
    osg::ref_ptr result = new osg::Geometry;
    result->setUseDisplayList(false);
    result->setUseVertexBufferObjects(true);
    result->setVertexArray(positions);
    result->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    if (with_uvs)
        result->setTexCoordArray(0, uvs);
    if (vertices.size() <= 0xffff)
        result->addPrimitiveSet(
            new osg::DrawElementsUShort(GL_TRIANGLES, indices.begin(), indices.end()));
    else
        result->addPrimitiveSet(
            new osg::DrawElementsUInt(GL_TRIANGLES, indices.begin(), indices.end()));
    return result;
}
