extends MeshInstance3D
## Draws a world's sketch over a 3D game.

var _labels: Array[Label3D] = []
var _materials := {}


func _init() -> void:
	top_level = true
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	mesh = ArrayMesh.new()


func show_sketch(sketch: Dictionary) -> void:
	mesh.clear_surfaces()
	for color: Color in sketch.lines:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = sketch.lines[color]
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
		mesh.surface_set_material(mesh.get_surface_count() - 1, _material(color))
	while _labels.size() > sketch.labels.size():
		_labels.pop_back().queue_free()
	while _labels.size() < sketch.labels.size():
		_labels.append(_add_label())
	for index in _labels.size():
		var agent: FoemanAgent = sketch.labels[index][0]
		var state := agent.get_state()
		_labels[index].text = sketch.labels[index][1]
		_labels[index].position = state.at + Vector3.UP * state.height * 1.2


func _add_label() -> Label3D:
	var label := Label3D.new()
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.fixed_size = true
	label.pixel_size = 0.0005
	add_child(label)
	return label


func _material(color: Color) -> Material:
	if not _materials.has(color):
		var material := StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.no_depth_test = true
		material.albedo_color = color
		_materials[color] = material
	return _materials[color]
