extends RefCounted
## The outlines of 2D collision shapes.

## The corners of a circle's outline.
const ROUNDNESS := 16


static func corners_of(box: Rect2) -> PackedVector2Array:
	return [
		box.position,
		Vector2(box.end.x, box.position.y),
		box.end,
		Vector2(box.position.x, box.end.y),
	]


static func box_of(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0], Vector2.ZERO) if points else Rect2()
	for point in points:
		box = box.expand(point)
	return box


## The convex outline of all that lies within `radius` of some points.
static func grown(points: PackedVector2Array, radius: float) -> PackedVector2Array:
	var all := PackedVector2Array()
	for point in points:
		for corner in ROUNDNESS:
			all.append(point + Vector2.from_angle(TAU * corner / ROUNDNESS) * radius)
	return hull(all)


static func hull(points: PackedVector2Array) -> PackedVector2Array:
	# Godot repeats the first corner at the end.
	return Geometry2D.convex_hull(points).slice(0, -1) if points.size() > 2 else points


## The solid polygons of a CollisionShape2D or a CollisionPolygon2D, in its own frame. One of two
## corners is a fence.
static func polygons_of(node: Node) -> Array[PackedVector2Array]:
	if node is CollisionPolygon2D:
		if node.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
			return [node.polygon]
		return _fences(node.polygon, 1, -1)
	var shape: Shape2D = node.shape if node is CollisionShape2D else null
	if shape is RectangleShape2D:
		return [corners_of(shape.get_rect())]
	if shape is CircleShape2D:
		return [grown([Vector2.ZERO], shape.radius)]
	if shape is CapsuleShape2D:
		var end := Vector2(0.0, shape.height / 2.0 - shape.radius)
		return [grown([-end, end], shape.radius)]
	if shape is ConvexPolygonShape2D:
		return [shape.points]
	if shape is ConcavePolygonShape2D:
		return _fences(shape.segments, 2, 0)
	if shape is SegmentShape2D:
		return [PackedVector2Array([shape.a, shape.b])]
	return []


## The convex outline of a body's shapes, in its own frame.
static func hull_of(body: Node) -> PackedVector2Array:
	var points := PackedVector2Array()
	for child in body.get_children():
		for polygon in polygons_of(child):
			points.append_array(child.transform * polygon)
	return hull(points)


## A node's own polygon, or its only shape, or else the hull of its shapes; in its own frame.
static func outline_of(node: Node2D) -> PackedVector2Array:
	if node is Polygon2D:
		return Transform2D(0.0, node.offset) * node.polygon
	if polygons_of(node).size() == 1:
		return polygons_of(node)[0]
	var shaped := node.get_children().filter(func(it: Node) -> bool: return polygons_of(it) != [])
	if shaped.size() == 1 and polygons_of(shaped[0]).size() == 1:
		return shaped[0].transform * polygons_of(shaped[0])[0]
	return hull_of(node)


static func _fences(
	points: PackedVector2Array, stride: int, first: int
) -> Array[PackedVector2Array]:
	var fences: Array[PackedVector2Array] = []
	for index in range(first, points.size() - 1, stride):
		fences.append(PackedVector2Array([points[index], points[index + 1]]))
	return fences
