extends RefCounted
## The tiles of a TileMapLayer or a TileMap, in global coordinates.


## Calls `visit(data, frame, corners)` for each tile of a node, if that is a tile map. `data` may be
## null, and `frame` places its polygons.
static func each(map: Node, visit: Callable) -> void:
	if map is TileMapLayer and map.enabled and map.tile_set != null:
		for cell: Vector2i in map.get_used_cells():
			var data: TileData = map.get_cell_tile_data(cell)
			_visit(map, cell, data, map.get_cell_alternative_tile(cell), visit)
	elif map is TileMap and map.tile_set != null:
		for layer: int in range(map.get_layers_count()).filter(map.is_layer_enabled):
			for cell: Vector2i in map.get_used_cells(layer):
				var data: TileData = map.get_cell_tile_data(layer, cell)
				_visit(map, cell, data, map.get_cell_alternative_tile(layer, cell), visit)


## A tile's collision polygons on some physics layers, each as `[corners, is_one_way]`.
static func collisions(map: Node, data: TileData, mask: int) -> Array:
	var found := []
	if data == null or map.get(&"collision_enabled") == false:
		return found
	var tile_set: TileSet = map.tile_set
	for layer in tile_set.get_physics_layers_count():
		if tile_set.get_physics_layer_collision_layer(layer) & mask:
			for index in data.get_collision_polygons_count(layer):
				var polygon := data.get_collision_polygon_points(layer, index)
				if polygon.size() >= 3:
					found.append([polygon, data.is_collision_polygon_one_way(layer, index)])
	return found


static func _visit(
	map: Node2D, cell: Vector2i, data: TileData, alternative: int, visit: Callable
) -> void:
	var place: Transform2D = map.global_transform.translated_local(map.map_to_local(cell))
	var size := Vector2(map.tile_set.tile_size)
	var corners := place * preload("shapes_2d.gd").corners_of(Rect2(-size / 2.0, size))
	visit.call(data, place * _flips(alternative), corners)


static func _flips(alternative: int) -> Transform2D:
	var frame := Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		frame = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var across := -1.0 if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H else 1.0
	var down := -1.0 if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V else 1.0
	return frame.scaled(Vector2(across, down))
