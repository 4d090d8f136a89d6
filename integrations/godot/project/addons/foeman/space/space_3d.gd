extends "space.gd"

const Faces := preload("faces_3d.gd")
const Shapes2D := preload("shapes_2d.gd")
## How high a hop rises, as a share of its length.
const HOP_RISE := 0.2

var _world: FoemanWorld3D


func _init(world: FoemanWorld3D) -> void:
	_world = world
	units_per_meter = world.units_per_meter
	body_class = "Node3D"


func options() -> Dictionary:
	return {
		"units_per_meter": units_per_meter,
		"max_slope": _world.max_slope,
		"step": _world.max_step * units_per_meter,
		"head_room": _world.head_room * units_per_meter,
	}


func faces(root: Node, source: FoemanWorld.LevelSource) -> Variant:
	var nodes := sort_out(root)
	if source != FoemanWorld.LevelSource.COLLISION and nodes.fixed.any(Faces.is_baked_region):
		return null
	if source == FoemanWorld.LevelSource.NAVIGATION:
		return PackedVector3Array()
	return Faces.of_colliders(root, nodes, _world.collision_mask, units_per_meter)


func ground(root: Node, _source: FoemanWorld.LevelSource) -> FoemanGround:
	var nodes := sort_out(root)
	var solid := Faces.of_colliders(root, nodes, _world.collision_mask, units_per_meter)
	var regions: Array = nodes.fixed.filter(Faces.is_baked_region)
	var mesh: NavigationMesh = regions[0].navigation_mesh
	var own := {"step": mesh.agent_max_climb, "hover": 3.0 * mesh.cell_height}
	return FoemanGround.from_navmesh(
		Faces.of_regions(regions), mesh.agent_radius, solid, options().merged(own, true)
	)


func has_physics(body: Node) -> bool:
	return body is CharacterBody3D or body is RigidBody3D


func sole_of(body: Node) -> Variant:
	return Vector3(0.0, _box_of(body).position.y * body.scale.y, 0.0)


func centre_of(body: Node) -> Variant:
	return sole_of(body) + Vector3.UP * height_of(body) / 2.0


func top_of(body: Node) -> Variant:
	return sole_of(body) + Vector3.UP * height_of(body)


# Half a metre more, for a shape that rests on the floor.
func heights_of(node: Node, corners: Array) -> Vector2:
	return Vector2(corners[0].y - units_per_meter / 2.0, corners[0].y + height_of(node))


func radius_of(body: Node) -> float:
	var size: Vector3 = _box_of(body).size * body.scale
	return maxf(size.x, size.z) / 2.0


func height_of(body: Node) -> float:
	return _box_of(body).size.y * body.scale.y


func outline_of(node: Node) -> Array:
	if node is Path3D and node.curve != null:
		return range(node.curve.point_count).map(
			func(index: int) -> Vector3: return node.to_global(node.curve.get_point_position(index))
		)
	if node is not Node3D:
		return []
	var points: PackedVector3Array = node.global_transform * _points_of(node)
	if points.is_empty():
		return [node.global_position]
	var foot: float = Array(points).map(func(point: Vector3) -> float: return point.y).min()
	var hull := Shapes2D.hull(PackedVector2Array(Array(points).map(flat)))
	return Array(hull).map(func(at: Vector2) -> Vector3: return Vector3(at.x, foot, at.y))


func usual_forward() -> Variant:
	return Vector3.FORWARD


func facing_of(body: Node, forward: Variant = null) -> Variant:
	var ahead: Vector3 = body.global_basis * (forward if forward else Vector3.FORWARD)
	ahead.y = 0.0
	return Vector3.FORWARD if ahead.is_zero_approx() else ahead.normalized()


func turn(body: Node, facing: Variant, forward: Variant) -> void:
	body.global_rotation.y = flat(facing).angle_to(flat(forward))


func along_hop(from: Variant, to: Variant, share: float) -> Variant:
	var rise: float = 4.0 * share * (1.0 - share) * HOP_RISE * from.distance_to(to)
	return from.lerp(to, share) + Vector3.UP * rise


func make_stand_in() -> Node:
	var body := Node3D.new()
	body.add_child(FoemanAgent3D.new())
	return body


func make_canvas() -> Node:
	return preload("canvas_3d.gd").new()


func _intersect(from: Variant, to: Variant, passed: Array[RID]) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, _world.collision_mask, passed)
	return _world.get_viewport().find_world_3d().direct_space_state.intersect_ray(query)


# The corners of a body's collision shapes, in its own frame.
static func _points_of(body: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	for child in body.get_children():
		if child is CollisionShape3D and child.shape != null:
			points.append_array(child.transform * Faces.corners_of(child.shape))
	return points


static func _box_of(body: Node) -> AABB:
	return Faces.box_of(_points_of(body))
