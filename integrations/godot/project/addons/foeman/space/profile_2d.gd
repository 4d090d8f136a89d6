extends RefCounted
## Gathers the shapes of a 2D scene that is seen from the side, in global coordinates.

const Shapes := preload("shapes_2d.gd")
const Tiles := preload("tiles_2d.gd")
## Each is a group of nodes, and a custom data layer of tiles that holds a bool.
const MARKS := {&"foeman_ladder": "ladders", &"foeman_hazard": "hazards"}
## Metres of air round the outermost things.
const MARGIN := 16.0

var shapes := {"solids": [], "one_way": [], "ladders": [], "hazards": []}

var _mask: int
var _boundaries: Array[CollisionShape2D] = []


func _init(mask: int) -> void:
	_mask = mask


func add(node: Node) -> void:
	Tiles.each(node, _add_tile.bind(node))
	if node is StaticBody2D and node.collision_layer & _mask:
		for child in node.get_children():
			if child is Node2D and not child.get(&"disabled"):
				_add_shape(child)
	for mark: StringName in MARKS:
		if node is Node2D and node.is_in_group(mark) and Shapes.outline_of(node).size() > 2:
			shapes[MARKS[mark]].append(node.global_transform * Shapes.outline_of(node))


## The box round all shapes and `others`, with room to spare.
func box(others: Array, meter: float) -> Rect2:
	var points := PackedVector2Array()
	for outlines: Array in shapes.values():
		for outline: PackedVector2Array in outlines:
			points.append_array(outline)
	for node: Node in others + _boundaries:
		if node is Node2D:
			points.append(node.global_position)
	return Shapes.box_of(points).grow(MARGIN * meter)


## Makes solids of the endless boundaries, large enough to cross the map.
func close_boundaries(map: Rect2) -> void:
	for node in _boundaries:
		var foot := node.to_global(node.shape.normal * node.shape.distance)
		var reach := foot.distance_to(map.get_center()) + map.size.length()
		var along := node.global_transform.basis_xform(node.shape.normal.orthogonal()).normalized()
		var out := node.global_transform.basis_xform(node.shape.normal).normalized()
		var slab := Shapes.corners_of(Rect2(-reach, -reach, 2.0 * reach, reach))
		shapes.solids.append(Transform2D(along, out, foot) * slab)


func _add_shape(node: Node2D) -> void:
	if node is CollisionShape2D and node.shape is WorldBoundaryShape2D:
		_boundaries.append(node)
	for polygon in Shapes.polygons_of(node):
		if polygon.size() >= 2:
			_add_collision(node.global_transform * polygon, node.one_way_collision)


func _add_tile(data: TileData, frame: Transform2D, corners: PackedVector2Array, map: Node) -> void:
	for collision: Array in Tiles.collisions(map, data, _mask):
		_add_collision(frame * collision[0], collision[1])
	for mark: StringName in MARKS:
		var is_marked: bool = data != null and data.has_custom_data(mark) and data.get_custom_data(mark)
		if is_marked or map.is_in_group(mark):
			shapes[MARKS[mark]].append(corners)


func _add_collision(polygon: PackedVector2Array, is_one_way: bool) -> void:
	shapes["one_way" if is_one_way else "solids"].append(polygon)
