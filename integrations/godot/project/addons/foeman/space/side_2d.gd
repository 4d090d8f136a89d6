extends "space_2d.gd"
## A 2D scene that is seen from the side. A body is upright, and stands on the bottom of its shapes.

const Profile := preload("profile_2d.gd")


func ground(root: Node, _source: FoemanWorld.LevelSource) -> FoemanGround:
	var profile := Profile.new(_world.collision_mask)
	var nodes := sort_out(root)
	for node: Node in nodes.fixed:
		profile.add(node)
	var is_given := root == _world._level_root() and _world.bounds.has_area()
	var map := _world.bounds if is_given else profile.box(nodes.left_out, units_per_meter)
	profile.close_boundaries(map)
	return FoemanGround.from_side_view(map, profile.shapes)


func options() -> Dictionary:
	var layers := {
		"side_view": true,
		"one_way": _world.one_way_layers,
		"ladders": _world.ladder_layers,
		"hazards": _world.hazard_layers,
	}
	return super().merged(layers)


func sole_of(body: Node) -> Variant:
	var box := _box_of(body)
	return Vector2(box.get_center().x, box.end.y)


func radius_of(body: Node) -> float:
	return _box_of(body).size.x / 2.0


func height_of(body: Node) -> float:
	return _box_of(body).size.y


func facing_of(body: Node, forward: Variant = null) -> Variant:
	return Vector2.LEFT if super(body, forward).x < 0.0 else Vector2.RIGHT


# Godot keeps no negative scale along x, so the axes are set.
func turn(body: Node, facing: Variant, forward: Variant) -> void:
	if facing.x * body.global_transform.basis_xform(forward).x < 0.0:
		body.transform.x = -body.transform.x


func flat(vector: Variant) -> Vector2:
	return Vector2(vector.x, 0.0)


# The level is a plane, so any depth will do.
func from_above(corners: Array) -> Array:
	var box := Shapes.box_of(corners)
	var strip := Rect2(box.position.x, -units_per_meter, box.size.x, 2.0 * units_per_meter)
	return Array(Shapes.corners_of(strip))


func heights_of(_node: Node, corners: Array) -> Vector2:
	var box := Shapes.box_of(corners)
	return Vector2(-box.end.y, -box.position.y)


func door_in(corners: Array) -> Array:
	var box := Shapes.box_of(corners)
	var foot := Vector3(box.get_center().x, -box.end.y, 0.0)
	return [foot + Vector3.FORWARD * units_per_meter, foot + Vector3.BACK * units_per_meter]


func centre_of(body: Node) -> Variant:
	return _box_of(body).get_center()


func top_of(body: Node) -> Variant:
	return sole_of(body) + Vector2.UP * height_of(body)


static func _box_of(body: Node) -> Rect2:
	var upright := Transform2D(body.transform.x, body.transform.y, Vector2.ZERO)
	return Shapes.box_of(upright * Shapes.hull_of(body))
