extends "space.gd"

const Plan := preload("plan_2d.gd")
const Shapes := preload("shapes_2d.gd")

var _world: FoemanWorld2D


func _init(world: FoemanWorld2D) -> void:
	_world = world
	units_per_meter = world.pixels_per_meter
	body_class = "Node2D"


func ground(root: Node, source: FoemanWorld.LevelSource) -> FoemanGround:
	var plan := Plan.new(_world.collision_mask)
	var nodes := sort_out(root)
	for node: Node in nodes.fixed:
		plan.add(node)
	var floors := [] if source == FoemanWorld.LevelSource.COLLISION else plan.floors
	if floors.is_empty() and source == FoemanWorld.LevelSource.NAVIGATION:
		push_error(
			"foeman: %s has no baked navigation region or navigation tiles" % root.get_path()
		)
		return null
	if floors.is_empty():
		var is_given := root == _world._level_root() and _world.bounds.has_area()
		var box := _world.bounds if is_given else plan.box(nodes.left_out, units_per_meter)
		floors = [Shapes.corners_of(box)]
	plan.close_boundaries(floors)
	return FoemanGround.from_plan(floors, plan.walls, plan.pillars)


func has_physics(body: Node) -> bool:
	return body is CharacterBody2D or body is RigidBody2D


# A sprite that is seen at a slant often has its shape at its feet, off its origin.
func sole_of(body: Node) -> Variant:
	return body.transform.basis_xform(Shapes.box_of(Shapes.hull_of(body)).get_center())


func radius_of(body: Node) -> float:
	var size: Vector2 = Shapes.box_of(Shapes.hull_of(body)).size * body.scale.abs()
	return maxf(size.x, size.y) / 2.0


func height_of(body: Node) -> float:
	return body.get_meta(Plan.HEIGHT, INF)


func outline_of(node: Node) -> Array:
	if node is Path2D and node.curve != null:
		return range(node.curve.point_count).map(
			func(index: int) -> Vector2: return node.to_global(node.curve.get_point_position(index))
		)
	if node is not Node2D:
		return []
	var corners := Shapes.outline_of(node)
	return Array(node.global_transform * corners) if corners else [node.global_position]


func usual_forward() -> Variant:
	return Vector2.RIGHT


func facing_of(body: Node, forward: Variant = null) -> Variant:
	return body.global_transform.basis_xform(forward if forward else Vector2.RIGHT).normalized()


func turn(body: Node, facing: Variant, forward: Variant) -> void:
	body.global_rotation = forward.angle_to(facing)


func make_stand_in() -> Node:
	var body := Node2D.new()
	body.add_child(FoemanAgent2D.new())
	return body


func make_canvas() -> Node:
	return preload("canvas_2d.gd").new()


func _intersect(from: Variant, to: Variant, passed: Array[RID]) -> Dictionary:
	var query := PhysicsRayQueryParameters2D.create(from, to, _world.collision_mask, passed)
	return _world.get_viewport().find_world_2d().direct_space_state.intersect_ray(query)
