// Bakes triangles by the steps and with the settings of the solo mesh sample in Recast's demo.

#include <cmath>
#include <vector>

#include "../../src/contenders/recast.h"

constexpr float MAX_SLOPE = 45, AGENT_RADIUS = 0.6f, AGENT_HEIGHT = 2;
constexpr float DETAIL_SPACING_CELLS = 6, DETAIL_ERROR_CELLS = 1;

// The number of polygons in the Detour mesh that it made, or 0 if it failed.
extern "C" int triangles_bake(const float* vertices, int vertex_count, const int* triangles, int count, float cell) {
    rcContext context(false);
    Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    Owned<dtNavMesh> ready(dtAllocNavMesh(), dtFreeNavMesh);

    float low[3], high[3];
    int columns = 0, rows = 0;
    rcCalcBounds(vertices, vertex_count, low, high);
    rcCalcGridSize(low, high, cell, &columns, &rows);
    if (!rcCreateHeightfield(&context, *solid, columns, rows, low, high, cell, CELL_HEIGHT)) return 0;
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, MAX_SLOPE, vertices, vertex_count, triangles, count, areas.data());
    if (!rcRasterizeTriangles(&context, vertices, vertex_count, triangles, areas.data(), count, *solid, CLIMB_CELLS)) return 0;
    rcFilterLowHangingWalkableObstacles(&context, CLIMB_CELLS, *solid);
    rcFilterLedgeSpans(&context, HEAD_ROOM_CELLS, CLIMB_CELLS, *solid);
    rcFilterWalkableLowHeightSpans(&context, HEAD_ROOM_CELLS, *solid);
    if (!rcBuildCompactHeightfield(&context, HEAD_ROOM_CELLS, CLIMB_CELLS, *solid, *field)) return 0;
    solid.reset();

    const bool ok =
        rcErodeWalkableArea(&context, int(std::ceil(AGENT_RADIUS / cell)), *field) &&
        rcBuildDistanceField(&context, *field) &&
        rcBuildRegions(&context, *field, 0, LEAST_REGION_CELLS, MERGED_REGION_CELLS) &&
        rcBuildContours(&context, *field, EDGE_ERROR_CELLS, int(LONGEST_EDGE / cell), *contours) &&
        rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh) &&
        rcBuildPolyMeshDetail(&context, *mesh, *field, DETAIL_SPACING_CELLS * cell, DETAIL_ERROR_CELLS * CELL_HEIGHT, *detail);
    return ok && load(*ready, *mesh, AGENT_RADIUS, AGENT_HEIGHT) ? mesh->npolys : 0;
}
