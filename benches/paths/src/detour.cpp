// A C interface to Detour's path queries for detour.rs, which passes its handle by reference.

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>

#include <vector>

#include "../../src/contenders/recast.h"

// The most that a query's pool of nodes can hold.
constexpr int NODES = 65535;

struct Finder {
    Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(NODES);
    std::vector<float> corners = std::vector<float>(3 * NODES);
};

extern "C" {

Finder* finder_new(const bool* open, int columns, int rows, float radius, float height) {
    Owned<rcPolyMesh> baked(mesh_bake(open, columns, rows, radius, 1), rcFreePolyMesh);
    auto made = std::make_unique<Finder>();
    const bool ok = baked && load(*made->mesh, *baked, radius, height) &&
                    dtStatusSucceed(made->query->init(made->mesh.get(), NODES));
    return ok ? made.release() : nullptr;
}

// Negative if the path does not reach the goal.
float finder_length(Finder*& self, const float* from, const float* to) {
    const float extents[3] = {1, 1, 1};
    float start[3], end[3];
    dtPolyRef first = 0, last = 0;
    self->query->findNearestPoly(from, extents, &self->filter, &first, start);
    self->query->findNearestPoly(to, extents, &self->filter, &last, end);
    int polygons = 0, count = 0;
    dtPolyRef* corridor = self->corridor.data();
    self->query->findPath(first, last, start, end, &self->filter, corridor, &polygons, NODES);
    if (polygons == 0 || corridor[polygons - 1] != last) return -1;
    float* corners = self->corners.data();
    self->query->findStraightPath(start, end, corridor, polygons, corners, nullptr, nullptr, &count, NODES);
    float length = 0;
    for (int i = 1; i < count; i++) length += dtVdist2D(corners + 3 * (i - 1), corners + 3 * i);
    return length;
}

void finder_free(Finder* const& self) { delete self; }
}
