// Bakes a grid of open cells with the settings of Recast's own demo. Each benchmark's one C++ file
// includes this.

#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <memory>

namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// The floor is flat, so heights only need to be consistent.
constexpr float CELL_HEIGHT = 0.2f;
constexpr int HEAD_ROOM_CELLS = 10;
constexpr int CLIMB_CELLS = 4;

constexpr int LEAST_REGION_CELLS = 8 * 8;
constexpr int MERGED_REGION_CELLS = 20 * 20;
constexpr float EDGE_ERROR_CELLS = 1.3f;
constexpr float LONGEST_EDGE = 12.0f;

bool load(dtNavMesh& into, const rcPolyMesh& mesh, float radius, float height) {
    dtNavMeshCreateParams tile{};
    tile.verts = mesh.verts;
    tile.vertCount = mesh.nverts;
    tile.polys = mesh.polys;
    tile.polyAreas = mesh.areas;
    tile.polyFlags = mesh.flags;
    tile.polyCount = mesh.npolys;
    tile.nvp = mesh.nvp;
    tile.walkableHeight = height;
    tile.walkableRadius = radius;
    tile.walkableClimb = CLIMB_CELLS * CELL_HEIGHT;
    rcVcopy(tile.bmin, mesh.bmin);
    rcVcopy(tile.bmax, mesh.bmax);
    tile.cs = mesh.cs;
    tile.ch = mesh.ch;
    tile.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &data, &size) &&
           dtStatusSucceed(into.init(data, size, DT_TILE_FREE_DATA));
}

}  // namespace

extern "C" rcPolyMesh* mesh_bake(const bool* open, int columns, int rows, float cell, int erosion) {
    rcContext context(false);
    Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);

    const float low[3] = {0, -CELL_HEIGHT, 0}, high[3] = {columns * cell, 1, rows * cell};
    bool ok = rcCreateHeightfield(&context, *solid, columns, rows, low, high, cell, CELL_HEIGHT);
    for (int i = 0; ok && i < columns * rows; i++) {
        if (open[i]) ok = rcAddSpan(&context, *solid, i % columns, i / columns, 0, 1, RC_WALKABLE_AREA, 1);
    }
    ok = ok && rcBuildCompactHeightfield(&context, HEAD_ROOM_CELLS, CLIMB_CELLS, *solid, *field) &&
         rcErodeWalkableArea(&context, erosion, *field) && rcBuildDistanceField(&context, *field) &&
         rcBuildRegions(&context, *field, 0, LEAST_REGION_CELLS, MERGED_REGION_CELLS) &&
         rcBuildContours(&context, *field, EDGE_ERROR_CELLS, int(LONGEST_EDGE / cell), *contours) &&
         rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh);
    if (!ok) return nullptr;
    std::fill_n(mesh->flags, mesh->npolys, 1);
    return mesh.release();
}
