extends RefCounted
## Gathers the floors and walls of a 2D scene, in global coordinates.

const Shapes := preload("shapes_2d.gd")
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
	if node is TileMapLayer and node.enabled and node.tile_set != null:
		for cell: Vector2i in node.get_used_cells():
			var data: TileData = node.get_cell_tile_data(cell)
			_add_tile(node, cell, data, node.get_cell_alternative_tile(cell))
	elif node is TileMap and node.tile_set != null:
		for layer: int in range(node.get_layers_count()).filter(node.is_layer_enabled):
			for cell: Vector2i in node.get_used_cells(layer):
				var data: TileData = node.get_cell_tile_data(layer, cell)
				_add_tile(node, cell, data, node.get_cell_alternative_tile(layer, cell))
	elif node is StaticBody2D and node.collision_layer & _mask:
		for child in node.get_children():
			if child is Node2D and not child.get(&"disabled"):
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


func _add_tile(map: Node2D, cell: Vector2i, data: TileData, alternative: int) -> void:
	var tile_set: TileSet = map.tile_set
	var place: Transform2D = map.global_transform.translated_local(map.map_to_local(cell))
	var size := Vector2(tile_set.tile_size)
	_tiles.append_array(place * Shapes.corners_of(Rect2(-size / 2.0, size)))
	if data == null:
		return
	var frame := place * _flips(alternative)
	for layer in tile_set.get_physics_layers_count():
		if map.get(&"collision_enabled") == false:
			break
		if tile_set.get_physics_layer_collision_layer(layer) & _mask:
			for index in data.get_collision_polygons_count(layer):
				var polygon := data.get_collision_polygon_points(layer, index)
				if polygon.size() >= 3:
					walls.append([frame * polygon, map.get_meta(HEIGHT, INF)])
	if tile_set.get_navigation_layers_count() > 0 and map.get(&"navigation_enabled") != false:
		for polygon in _polygons_of(data.get_navigation_polygon(0)):
			floors.append(frame * polygon)


static func _flips(alternative: int) -> Transform2D:
	var frame := Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		frame = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var across := -1.0 if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H else 1.0
	var down := -1.0 if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V else 1.0
	return frame.scaled(Vector2(across, down))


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
