extends Node2D
## Draws a world's sketch over a 2D game.

const FONT_SIZE := 12
const LABEL_WIDTH := 160.0

var _sketch := {"lines": {}, "labels": []}


func _init() -> void:
	top_level = true
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX


func show_sketch(sketch: Dictionary) -> void:
	_sketch = sketch
	queue_redraw()


func _draw() -> void:
	for color: Color in _sketch.lines:
		draw_multiline(_sketch.lines[color], color)
	for label: Array in _sketch.labels:
		if is_instance_valid(label[0]) and label[0].is_alive():
			var above := Vector2(LABEL_WIDTH / 2.0, label[0].get_state().radius + FONT_SIZE / 2.0)
			var at: Vector2 = label[0].get_feet() - above
			var font := ThemeDB.fallback_font
			draw_string(font, at, label[1], HORIZONTAL_ALIGNMENT_CENTER, LABEL_WIDTH, FONT_SIZE)
