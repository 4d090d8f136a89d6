@tool
extends MeshInstance3D
## Draws gizmos or the ground in the 3D view. It is no part of the scene, and is never saved.

const Pens := preload("pens.gd")
## The layer of the editor's own gizmos, which a camera's preview does not show.
const GIZMO_LAYER := 1 << 26
# Drawn a little towards the eye, so that what lies on a floor shows and what is behind a wall does not.
const SHADER := """
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled, skip_vertex_transform, depth_draw_never;
uniform vec4 color : source_color;
void vertex() {
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	VERTEX = PROJECTION_MATRIX[3][3] == 0.0 ? VERTEX * 0.99 : VERTEX + vec3(0.0, 0.0, 0.1);
}
void fragment() {
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
"""

var _materials := {}


func _init() -> void:
	layers = GIZMO_LAYER
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	mesh = ArrayMesh.new()
	var shader := Shader.new()
	shader.code = SHADER
	for pen: String in Pens.COLORS:
		_materials[pen] = ShaderMaterial.new()
		_materials[pen].shader = shader
		_materials[pen].set_shader_parameter(&"color", Pens.COLORS[pen])


## Shows those of the points that are 3D.
func show_sketch(pens: Dictionary) -> void:
	mesh.clear_surfaces()
	for pen: String in pens:
		if not pens[pen].is_empty() and pens[pen][0] is Vector3:
			var arrays := []
			arrays.resize(Mesh.ARRAY_MAX)
			arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(pens[pen])
			var kind := Mesh.PRIMITIVE_TRIANGLES if pen == "ground" else Mesh.PRIMITIVE_LINES
			mesh.add_surface_from_arrays(kind, arrays)
			mesh.surface_set_material(mesh.get_surface_count() - 1, _materials[pen])
