@tool
extends RefCounted
## The colors of the gizmos and the ground, and what is drawn flat over a view.

const COLORS := {
	"ground": Color(0.2, 0.75, 1.0, 0.25),
	"ledge": Color(0.2, 0.85, 1.0),
	"jump": Color(0.4, 1.0, 0.3),
	"drop": Color(1.0, 0.55, 0.1),
	"link": Color(0.9, 0.5, 1.0),
	"body": Color(1.0, 1.0, 1.0, 0.8),
	"sight": Color(1.0, 0.95, 0.5),
	"reach": Color(1.0, 0.4, 0.35),
}
## In pixels. The others are hairlines, since they come by the hundred.
const WIDTHS := {"ledge": 3.0, "link": 2.0, "sight": 1.5, "reach": 2.0}


## Draws those of the points that are 2D.
static func draw_2d(control: Control, view: Transform2D, pens: Dictionary) -> void:
	for pen: String in pens:
		if pens[pen].is_empty() or pens[pen][0] is not Vector2:
			continue
		var points := view * PackedVector2Array(pens[pen])
		if pen == "ground":
			RenderingServer.canvas_item_add_triangle_array(
				control.get_canvas_item(), [], points, [COLORS[pen]]
			)
		else:
			control.draw_multiline(points, COLORS[pen], WIDTHS.get(pen, -1.0))


static func draw_label(control: Control, at: Vector2, text: String, pen: String) -> void:
	_write(control, at + Vector2(4, -4), text, COLORS[pen])


## Says in a corner what the colors mean.
static func draw_key(control: Control, title: String, pens: Array) -> void:
	var scale := EditorInterface.get_editor_scale()
	var at := Vector2(32.0 * scale, control.size.y - 24.0 * scale)
	at.x += _write(control, at, title + "  ", Color.WHITE)
	for pen: String in pens:
		at.x += _write(
			control, at, pen + "s  " if pen != "ground" else "ground  ", Color(COLORS[pen], 1)
		)


# Gives the width of the text.
static func _write(control: Control, at: Vector2, text: String, color: Color) -> float:
	var font := control.get_theme_default_font()
	var size := control.get_theme_default_font_size()
	var left := HORIZONTAL_ALIGNMENT_LEFT
	control.draw_string_outline(font, at, text, left, -1, size, 6, Color.BLACK)
	control.draw_string(font, at, text, left, -1, size, color)
	return font.get_string_size(text, left, -1, size).x
