extends RefCounted
## Gathers the floors and walls of a 2D scene, in global coordinates.

const Shapes := preload("shapes_2d.gd")
const Tiles := preload("tiles_2d.gd")
## Metadata of a body or a tile map: the height above which sight and flyers pass.
const HEIGHT := &"foeman_height"
## Metres of ground round the outermost things of a scene that has no tile map.
const MARGIN := 16.0

## Those of navigation regions and tiles.
var floors := []
var walls := []
var pillars := []

var _mask: int
var _tiles := PackedVector2Array()
var _boundaries: Array[CollisionShape2D] = []


func _init(mask: int) -> void:
	_mask = mask


func add(node: Node) -> void:
	Tiles.each(node, _add_tile.bind(node))
	if node is StaticBody2D and node.collision_layer & _mask:
		for child in node.get_children():
			if child is Node2D and not (child.get(&"disabled") or child.get(&"one_way_collision")):
				_add_shape(child, node.get_meta(HEIGHT, INF))
	elif node is NavigationRegion2D and node.enabled and node.navigation_polygon != null:
		# Baking has kept the region off the walls, and foeman keeps each body off them again.
		var region: NavigationPolygon = node.navigation_polygon
		for polygon in _polygons_of(region):
			floors.append(Shapes.grown(node.global_transform * polygon, region.agent_radius))


## The box round all tiles, or with none, round the walls and `others` with room to spare.
func box(others: Array, meter: float) -> Rect2:
	if _tiles:
		return Shapes.box_of(_tiles)
	var points := PackedVector2Array()
	for wall: Array in walls:
		points.append_array(wall[0])
	for thing: Variant in pillars:
		points.append(thing[0])
	for node: Node in others + _boundaries:
		if node is Node2D:
			points.append(node.global_position)
	return Shapes.box_of(points).grow(MARGIN * meter)


## Makes fences of the endless boundaries, long enough to cross the floors.
func close_boundaries(ground: Array) -> void:
	for node in _boundaries:
		var foot := node.to_global(node.shape.normal * node.shape.distance)
		var along := node.global_transform.basis_xform(node.shape.normal.orthogonal()).normalized()
		var reach := 0.0
		for outline: PackedVector2Array in ground:
			for corner in outline:
				reach = maxf(reach, corner.distance_to(foot))
		walls.append([[foot - along * reach, foot + along * reach], INF])


func _add_shape(node: Node2D, height: float) -> void:
	var frame := node.global_transform
	var shape: Shape2D = node.shape if node is CollisionShape2D else null
	if shape is WorldBoundaryShape2D:
		_boundaries.append(node)
	elif shape is CircleShape2D and frame.is_conformal():
		pillars.append([frame.origin, shape.radius * frame.x.length(), height])
	else:
		for polygon in Shapes.polygons_of(node):
			if polygon.size() >= 2:
				walls.append([frame * polygon, height])


func _add_tile(data: TileData, frame: Transform2D, corners: PackedVector2Array, map: Node) -> void:
	_tiles.append_array(corners)
	for collision: Array in Tiles.collisions(map, data, _mask):
		if not collision[1]:
			walls.append([frame * collision[0], map.get_meta(HEIGHT, INF)])
	var is_navigable: bool = map.get(&"navigation_enabled") != false
	if data != null and map.tile_set.get_navigation_layers_count() > 0 and is_navigable:
		for polygon in _polygons_of(data.get_navigation_polygon(0)):
			floors.append(frame * polygon)


static func _polygons_of(region: NavigationPolygon) -> Array[PackedVector2Array]:
	var polygons: Array[PackedVector2Array] = []
	if region != null:
		var vertices := region.vertices
		for index in region.get_polygon_count():
			var corners := Array(region.get_polygon(index))
			polygons.append(
				PackedVector2Array(corners.map(func(it: int) -> Vector2: return vertices[it]))
			)
	return polygons
