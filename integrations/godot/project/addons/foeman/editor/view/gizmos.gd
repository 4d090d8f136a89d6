@tool
extends RefCounted
## The lines that show what an agent sees and how far its weapons reach.

const Casts := preload("../casts.gd")
const Worlds := preload("../worlds.gd")
## Degrees of arc in each straight piece.
const ARC_STEP := 5.0


## Gives `lines`, the pairs of ends for each pen, and `labels`, each a place, a text and a pen.
static func of(agent: FoemanAgent) -> Dictionary:
	var sketch := {"lines": {}, "labels": []}
	var sizes: Variant = Casts.report_for(agent).sizes.get(agent.personality)
	var body := agent.get_parent()
	if sizes == null or not (body is Node2D or body is Node3D):
		return sketch
	var space := Worlds.space_for(agent)
	var at: Variant = body.global_position + space.sole_of(body)
	if body is Node2D and Worlds.is_side_view(agent):
		at += Vector2.UP * sizes.height / 2.0
	var facing: Variant = space.facing_of(body, _forward_of(agent))
	_add_sector(sketch, "body", at, facing * sizes.radius, 360.0, "")
	_add_sector(sketch, "sight", at, facing * sizes.sight, sizes.field_of_view, "sight")
	for weapon: Dictionary in sizes.weapons:
		_add_sector(sketch, "reach", at, facing * weapon.range, weapon.cone, weapon.name)
	return sketch


static func _forward_of(agent: FoemanAgent) -> Variant:
	if agent.forward_axis == FoemanActor.Forward.USUAL:
		return null
	var axis: Vector3 = FoemanActor.AXES[agent.forward_axis - 1]
	return Vector2(axis.x, axis.y) if agent.get_parent() is Node2D else axis


static func _add_sector(
	sketch: Dictionary, pen: String, at: Variant, ahead: Variant, degrees: float, label: String
) -> void:
	var ends: Array = sketch.lines.get_or_add(pen, [])
	var pieces := maxi(1, ceili(degrees / ARC_STEP))
	var rim := []
	for piece in pieces + 1:
		var angle := deg_to_rad(degrees) * (float(piece) / pieces - 0.5)
		rim.append(
			at + (ahead.rotated(angle) if at is Vector2 else ahead.rotated(Vector3.UP, angle))
		)
	if not is_equal_approx(degrees, 360.0):
		rim = [at] + rim + [at]
	for index in rim.size() - 1:
		ends.append_array([rim[index], rim[index + 1]])
	if label:
		var length := String.num(ahead.length(), 2).trim_suffix(".0")
		sketch.labels.append([at + ahead, "%s %s" % [label, length], pen])
