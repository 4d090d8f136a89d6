extends RefCounted
## Gathers the triangles of a 3D scene, in global coordinates and wound as Godot's are.

const Shapes2D := preload("shapes_2d.gd")
## Metres of an endless floor that count, round the outermost things on it.
const MARGIN := 32.0


static func is_baked_region(node: Node) -> bool:
	if node is not NavigationRegion3D or not node.enabled or node.navigation_mesh == null:
		return false
	return node.navigation_mesh.get_polygon_count() > 0


static func of_regions(regions: Array) -> PackedVector3Array:
	var faces := PackedVector3Array()
	for region: NavigationRegion3D in regions:
		var mesh := region.navigation_mesh
		var vertices := region.global_transform * mesh.vertices
		for index in mesh.get_polygon_count():
			var fan := mesh.get_polygon(index)
			for corner in range(2, fan.size()):
				faces.append_array(
					[vertices[fan[0]], vertices[fan[corner - 1]], vertices[fan[corner]]]
				)
	return faces


## Static bodies, grid maps and CSG shapes. `nodes` is what `sort_out` made of the root.
static func of_colliders(
	root: Node, nodes: Dictionary, mask: int, meter: float
) -> PackedVector3Array:
	# Godot's own parser knows every shape, but leaves out only by layer, and finds these two kinds
	# empty until the end of their first frame.
	var built: Array = nodes.fixed.filter(
		func(it: Node) -> bool: return it is CSGShape3D or it is GridMap
	)
	var layers := _hide_layers(nodes.left_out, built)
	var faces := _parse(root, mask)
	for node: Node in layers:
		node.collision_layer = layers[node]
	for node: Node3D in built:
		if node.collision_layer & mask:
			faces += node.global_transform * (_of_grid(node) if node is GridMap else _of_csg(node))
	return faces + _endless_floors(nodes, mask, faces, meter)


## Points whose hull is the shape's.
static func corners_of(shape: Shape3D) -> PackedVector3Array:
	if shape is ConvexPolygonShape3D:
		return shape.points
	if shape is ConcavePolygonShape3D:
		return shape.get_faces()
	var outline := PackedVector2Array()
	var height := 0.0
	if shape is BoxShape3D:
		var size := Vector2(shape.size.x, shape.size.z)
		outline = Shapes2D.corners_of(Rect2(-size / 2.0, size))
		height = shape.size.y
	elif "radius" in shape:
		outline = Shapes2D.grown([Vector2.ZERO], shape.radius)
		height = shape.height if "height" in shape else 2.0 * shape.radius
	var points := PackedVector3Array()
	for at in outline:
		points.append_array([Vector3(at.x, -height / 2.0, at.y), Vector3(at.x, height / 2.0, at.y)])
	return points


static func box_of(points: PackedVector3Array) -> AABB:
	var box := AABB(points[0], Vector3.ZERO) if points else AABB()
	for point in points:
		box = box.expand(point)
	return box


static func _hide_layers(branches: Array, others: Array) -> Dictionary:
	var nodes := branches + others
	for branch: Node in branches:
		nodes.append_array(branch.find_children("*", "Node3D", true, false))
	var layers := {}
	for node: Node in nodes:
		if "collision_layer" in node:
			layers[node] = node.collision_layer
			node.collision_layer = 0
	return layers


static func _of_csg(shape: CSGShape3D) -> PackedVector3Array:
	if not shape.is_root_shape() or not shape.use_collision:
		return []
	shape.call(&"_update_shape")
	var meshes := shape.get_meshes()
	return meshes[1].get_faces() if meshes else PackedVector3Array()


static func _of_grid(grid: GridMap) -> PackedVector3Array:
	var faces := PackedVector3Array()
	for item in grid.mesh_library.get_item_list() if grid.mesh_library else PackedInt32Array():
		var own := _of_item(grid, item)
		for cell in grid.get_used_cells_by_item(item):
			var basis := grid.get_cell_item_basis(cell) * grid.cell_scale
			faces.append_array(Transform3D(basis, grid.map_to_local(cell)) * own)
	return faces


# The parser takes only what is in the tree, so the item's shapes are put there for a moment.
static func _of_item(grid: GridMap, item: int) -> PackedVector3Array:
	var body := StaticBody3D.new()
	body.top_level = true
	var shapes := grid.mesh_library.get_item_shapes(item)
	for index in range(0, shapes.size(), 2):
		var part := CollisionShape3D.new()
		part.shape = shapes[index]
		part.transform = shapes[index + 1]
		body.add_child(part)
	grid.add_child(body)
	var faces := _parse(body, body.collision_layer)
	body.free()
	return faces


static func _parse(root: Node, mask: int) -> PackedVector3Array:
	var settings := NavigationMesh.new()
	settings.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	settings.geometry_collision_mask = mask
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(settings, source, root)
	var faces := FoemanGround.faces_of(source.get_vertices(), source.get_indices())
	return root.global_transform * faces if root is Node3D else faces


static func _endless_floors(
	nodes: Dictionary, mask: int, others: PackedVector3Array, meter: float
) -> PackedVector3Array:
	var faces := PackedVector3Array()
	for node: Node in nodes.fixed:
		if node is not CollisionShape3D or node.shape is not WorldBoundaryShape3D or node.disabled:
			continue
		var body := node.get_parent() as StaticBody3D
		var plane: Plane = node.global_transform * node.shape.plane
		if body == null or not body.collision_layer & mask or plane.normal.y < 0.1:
			continue
		var points := others + PackedVector3Array([node.global_position])
		for thing: Node in nodes.left_out:
			if thing is Node3D:
				points.append(thing.global_position)
		var box := box_of(points).grow(MARGIN * meter)
		var corners := Shapes2D.corners_of(
			Rect2(box.position.x, box.position.z, box.size.x, box.size.z)
		)
		for corner: int in [0, 1, 2, 0, 2, 3]:
			var at := Vector3(corners[corner].x, 0.0, corners[corner].y)
			faces.append(at - Vector3.UP * plane.distance_to(at) / plane.normal.y)
	return faces
